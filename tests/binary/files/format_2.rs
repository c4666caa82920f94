//! A workbook of format 2 opens whole in every release, and plays on as it would have. No fixture is ever regenerated.

use super::recording::plays_on_as_it_would_have;
use crate::support::{Scratch, Table};

fn plays_on(name: &str) {
    let months = ["01", "12", "24"].map(String::from);
    plays_on_as_it_would_have([name, &format!("{name}.xlsx")], &months, |row| vec![row]);
}

#[test]
fn with_its_rule_sheets_and_a_form_that_was_out_it_gives_the_same_24_months() {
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
