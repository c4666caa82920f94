//! Slips that look right on the sheet, and so must be pointed out.

use std::fs;

use super::{assert_says, found, with_sheets};
use crate::support::{Scratch, Table, month};

#[test]
fn topics_that_require_themselves_or_each_other_get_one_warning_to_a_circle() {
    let scratch = with_sheets();
    let topics = [("A", "A"), ("B", "C"), ("C", "D"), ("D", "E; B"), ("E", ""), ("F", "B; E"), ("G", "E; F")];
    Table::edit(&scratch, "sheets", "Topics", |table| {
        table.rows.clear();
        for (topic, needs) in topics {
            table.add(&[("Topic", topic), ("Field", "Offence"), ("Cost", "100"), ("Prerequisites", needs)]);
        }
    });
    let (status, warnings) = found(&scratch, &["check", "sheets"], "contradiction");
    assert_eq!(
        (status, warnings.iter().map(|it| it["cell"].as_str().unwrap()).collect()),
        (0, vec!["E2", "E5"])
    );
    assert_says(&warnings[0]["message"], "A requires itself");
    assert_says(&warnings[1]["message"], "D requires B");
}

#[test]
fn a_renamed_history_is_known_by_its_columns_and_goes_on() {
    let scratch = Scratch::westmark();
    scratch.ok(&["turn", "--anyway"]);
    scratch.edit_workbook(&month(2), "book['History'].title = 'Annals'");
    let (status, warnings) = found(&scratch, &["turn", "--anyway"], "fresh-history");
    assert!(status == 0 && warnings.len() == 1 && warnings[0]["sheet"] == "Annals", "{warnings:?}");
    assert_eq!(found(&scratch, &["check"], "fresh-history"), (0, vec![]));
    assert_eq!(Table::read(&scratch, &month(3), "History").lines(&["Month"]), ["1", "1", "1", "2", "2", "2"]);
}

#[test]
fn any_other_renamed_sheet_is_an_error_since_its_rows_would_go_unread() {
    let scratch = Scratch::new();
    scratch.copy("examples/saltmarch", "march");
    scratch.ok(&["turn", "march"]);
    scratch.ok(&["convert", "saltmarch-1247-04.xlsx", "sheets"]);
    for sheet in ["Orders", "Knowledge", "Units", "Buildings", "Rules", "Terrain", "Event tables"] {
        let (from, to) = (scratch.path(&format!("sheets/{sheet}.csv")), scratch.path("sheets/Put by.csv"));
        fs::rename(&from, &to).unwrap();
        let (status, errors) = found(&scratch, &["check", "sheets"], "misspelt-sheet");
        assert!(status == 1 && errors.len() == 1, "{sheet}: {errors:?}");
        assert_says(&errors[0]["help"], &format!("call it {sheet} again"));
        fs::rename(&to, &from).unwrap();
    }
}

#[test]
fn but_not_a_copy_or_a_sheet_that_only_shares_some_headers() {
    let scratch = with_sheets();
    for sheet in ["History", "Log", "Ledger", "Stores", "Dice", "Effects"] {
        fs::remove_file(scratch.path(&format!("sheets/{sheet}.csv"))).unwrap();
    }
    for sheet in ["Realms", "Hexes", "Units"] {
        scratch.write(&format!("sheets/Old {sheet}.csv"), scratch.bytes(&format!("sheets/{sheet}.csv")));
    }
    scratch.write("sheets/Diary.csv", "Year,Month,Realm,Hex,Rumour\n1247,1,Avalon,0101,Wolves\n");
    let (status, codes) = scratch.codes(&["check", "sheets"]);
    assert!(status == 0 && !codes.iter().any(|code| code == "fresh-history" || code == "misspelt-sheet"));
}

#[test]
fn a_header_that_is_renamed_stops_the_month_at_that_cell_until_the_column_is_there_again() {
    let scratch = Scratch::westmark();
    scratch.edit_workbook(&month(1), "cell('Realms', 'Realm', 'Gold').value = 'Treasury'");
    let (status, errors) = found(&scratch, &["turn", "--anyway"], "missing-column");
    assert_eq!((status, &errors[0]["cell"], scratch.path(&month(2)).exists()), (1, &"E1".into(), false));
    scratch.edit_workbook(&month(1), "book['Realms']['Z1'] = 'Gold'");
    scratch.ok(&["check"]);
}

#[test]
fn an_address_with_a_comma_in_it_is_nobodys() {
    let scratch = with_sheets();
    Table::edit(&scratch, "sheets", "Realms", |table| {
        table.set(("Player", "Ada"), "Email", "ada@example,org")
    });
    Table::edit(&scratch, "sheets", "Corporations", |table| table.set(("Player", "Ada"), "Email", ""));
    let (_, document) = scratch.json(&["players", "sheets"]);
    assert_eq!(document["players"][0]["email"], serde_json::json!([]));
    assert_eq!(document["problems"][0]["code"], "no-email");
    assert_eq!(scratch.run(&["new", "East", "--referee", "ref@example,org"]).status, Some(2));
}

#[test]
fn no_text_can_turn_the_terminals_writing_round() {
    let scratch = Scratch::westmark();
    scratch.ok(&["players"]);
    let rows = ["Avalon|Invest||1||||left\u{202e}right\u{2067}over", "Avalon|Explore|0101||Gu\u{202e}ard"];
    scratch.write("inbox/ada\u{202e}.xlsx", scratch.filled(1, "ada", &rows));
    let run = scratch.ok(&["turn", "--anyway", "--dry-run"]);
    assert!(run.out.contains("left right over"), "{}", run.out);
    let json = scratch.ok(&["turn", "--anyway", "--json"]).out;
    assert!(![run.out, run.errors, json.clone()].concat().contains(['\u{202e}', '\u{2067}']));
    let document: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_says(&document["returns"][0]["file"], "ada\u{202e}.xlsx");
}
