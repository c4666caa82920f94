//! A workbook of format 2 opens whole in every release, and plays on as it would have. No fixture is ever regenerated.

use serde_json::Value;

use super::recording::{SheetRow, answers, assert_holds, assert_same_rows, replayed};
use crate::support::{Scratch, Table};

/// The realm and the corporation of Ada, who alone has no steward.
const ADAS: [&str; 2] = ["Larchland", "Lantern League"];

/// Returns whether a row is one that today's stewards can't have changed: a rule, a record of the months before the
/// fixture's own, or something of Ada's. The roll for a raid has moved to a later phase (X11), so it is left out.
fn is_beyond_the_stewards(sheet: &str, row: &SheetRow) -> bool {
    let number = |column| row.get(column).and_then(|cell: &String| cell.parse::<i64>().ok());
    let is_past = number("Year").zip(number("Month")).is_some_and(|month| month < (1252, 3));
    let owner = ["Realm", "Corporation", "Seen by"].iter().find_map(|&column| row.get(column));
    let is_adas = owner.is_some_and(|owner| ADAS.contains(&owner.as_str()));
    let is_of_the_map = ["Hexes", "Features", "Buildings", "Log", "Chronicle", "Told"].contains(&sheet);
    let is_a_raid = row.get("Roll").is_some_and(|roll| sheet == "Log" && roll == "Raid");
    is_past || is_adas && !is_a_raid || owner.is_none() && !is_of_the_map
}

/// Leaves only Ada's realm in a command's answer, and only the first twelve months.
fn keep_adas_year(answer: &mut Value) {
    if let Some(Value::Array(realms)) = answer.get_mut("realms") {
        realms.retain(|realm| realm["realm"] == ADAS[0]);
        assert_eq!(realms.len(), 1);
    }
    if let Some(Value::Array(months)) = answer.get_mut("months") {
        months.truncate(12);
        months.iter_mut().for_each(keep_adas_year);
    }
}

/// The stewards play better than the release's did, and in the second year one clears a threat that used to raid Ada.
fn plays_on(name: &str) {
    let months = ["01", "12"].map(String::from);
    let scratch = replayed([name, &format!("{name}.xlsx")], &months);
    for month in months {
        assert_same_rows(&scratch, &month, |row| vec![row], is_beyond_the_stewards);
    }
    for command in ["check", "turn", "verify"] {
        let mut both = answers(&scratch, command);
        both.iter_mut().for_each(keep_adas_year);
        assert_holds(&both[0], &both[1], command);
    }
}

#[test]
fn with_its_rule_sheets_and_a_form_that_was_out_it_gives_a_player_the_same_year() {
    plays_on("format-2/with-rules");
}

#[test]
fn without_rule_sheets_it_does_too() {
    plays_on("format-2/without-rules");
}

/// The fixture as `old.xlsx`, after some Python has changed it.
fn edited(changes: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-2/with-rules.xlsx", "old.xlsx");
    scratch.edit_workbook("old.xlsx", changes);
    scratch
}

fn setting(scratch: &Scratch, name: &str) -> String {
    Table::read(scratch, "new", "Campaign").find("Setting", name)["Value"].clone()
}

#[test]
fn it_keeps_the_defaults_that_it_had_even_with_its_format_cleared() {
    for (format, defaults, kept) in [("2", "1", "1"), ("2", "None", "2"), ("None", "2", "2")] {
        let scratch = edited(&format!(
            "cell('Campaign', 'Format', 'Value').value = {format}\ncell('Campaign', 'Defaults', 'Value').value = {defaults}"
        ));
        let (status, document) = scratch.json(&["convert", "old.xlsx", "new"]);
        assert_eq!((status, &document["upgraded"]), (0, &serde_json::json!({ "from": 2, "to": 3 })));
        let written = ["Format", "Defaults", "Shared addresses"].map(|name| setting(&scratch, name));
        assert_eq!(written, ["3", kept, "no"]);
    }
}

#[test]
fn a_column_that_it_always_filled_is_missed_when_it_is_gone() {
    let scratch = edited("book['Realms'].delete_cols(headers('Realms').index('Gold') + 1)");
    assert_eq!(scratch.codes(&["check", "old.xlsx"]), (1, vec!["missing-column".into()]));
}

#[test]
fn a_row_of_the_referees_gives_up_a_name_that_format_3_takes() {
    let scratch = edited("book['Campaign'].append(['Shared addresses', 'yes'])");
    assert!(scratch.codes(&["convert", "old.xlsx", "new"]).1.contains(&"renamed".into()));
    assert_eq!(
        ["Your Shared addresses", "Shared addresses"].map(|name| setting(&scratch, name)),
        ["yes", "no"]
    );
}
