//! Whole months, from `tests/cases/`. Each is a campaign in which every roll is entered.
//! Its `working.txt` works the month out from the rules, and names rows that the new workbook must
//! have. Its `log.txt` is the whole Log.

use std::fs;

use crate::support::{Scratch, Table, assert_current, in_repository};

const APRIL: &str = "case-1247-04.xlsx";

fn resolves_as_worked_out(case: &str) {
    let (scratch, case) = (Scratch::new(), format!("tests/cases/{case}"));
    scratch.copy(&case, "march");
    let (status, document) = scratch.json(&["turn", "march"]);
    assert!(
        status == 0 && document["problems"].as_array().unwrap().iter().all(|it| it["code"] != "roll-unused")
    );

    let working = fs::read_to_string(in_repository(&format!("{case}/working.txt"))).unwrap();
    for line in working.lines().filter(|line| !line.starts_with('#')) {
        let (sheet, cells) = line.split_once(": ").unwrap();
        let (columns, values): (Vec<_>, Vec<_>) =
            cells.split('|').map(|cell| cell.split_once('=').unwrap()).unzip();
        let rows = Table::read(&scratch, APRIL, sheet).lines(&columns);
        assert!(rows.contains(&values.join("|")), "{line} is not among {rows:#?}");
    }

    let mut log = String::new();
    for row in Table::read(&scratch, APRIL, "Log").rows {
        let secret = if row["Secret"].is_empty() { "" } else { " (secret)" };
        log += &format!("{}{secret}: {}\n", row["Phase"], row["What happened"]);
        if !row["Roll"].is_empty() {
            assert!(row["Dice"].ends_with("(entered)"), "{row:?}");
            let cells = ["Roll", "Subject", "Dice", "Result", "Target"].map(|column| &*row[column]);
            log += &format!("    {}\n", cells.join(" | ").trim_end_matches([' ', '|']));
        }
    }
    assert_current(&format!("{case}/log.txt"), log);
}

#[test]
fn seven_hexes() {
    resolves_as_worked_out("seven-hexes");
}

#[test]
fn founding_a_colony() {
    resolves_as_worked_out("founding-a-colony");
}

#[test]
fn expeditions() {
    resolves_as_worked_out("expeditions");
}

#[test]
fn famine_and_rebellion() {
    resolves_as_worked_out("famine-and-rebellion");
}

#[test]
fn works_and_claims() {
    resolves_as_worked_out("works-and-claims");
}
