//! The campaign's folder: its latest month, its inbox and archive, `redo`, `join` and the menu.

mod corrections;
mod ending;
mod finding;
mod format_2;
mod format_3;
mod gate;
mod house_rules;
mod interrupted;
mod join;
mod leaving;
mod letters;
mod lines;
mod menu;
mod owners;
mod quorum;
mod receipts;
mod redo;
mod redo_losses;
mod renaming;
mod sorting;
mod struck_out;
mod table;
mod unsent;

use crate::support::{Scratch, Table};

/// Westmark, with January's forms made.
fn begun() -> Scratch {
    let scratch = Scratch::westmark();
    scratch.ok(&["players"]);
    scratch
}

fn lines(scratch: &Scratch, workbook: &str, sheet: &str, columns: &[&str]) -> Vec<String> {
    Table::read(scratch, workbook, sheet).lines(columns)
}

/// The codes of the errors that stop the command, which must then have written nothing.
#[track_caller]
fn held(scratch: &Scratch, arguments: &[&str]) -> Vec<String> {
    let before = scratch.files(".");
    let (status, document) = scratch.json(arguments);
    assert!(status == 1 && scratch.files(".") == before, "{document:#}");
    let errors = document["problems"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
    errors.map(|error| error["code"].as_str().unwrap().into()).collect()
}

/// What Avalon gave Brill in the month before that workbook's.
fn gifts(scratch: &Scratch, workbook: &str) -> Vec<String> {
    let rows = lines(scratch, workbook, "Ledger", &["Reason", "Change"]);
    rows.iter().filter_map(|row| row.strip_prefix("Sent by Avalon|").map(String::from)).collect()
}

/// Ada's form, with an order to give Brill so much gold.
fn gift(scratch: &Scratch, month: u32, gold: u32) -> Vec<u8> {
    scratch.filled(month, "ada", &[&format!("Avalon|Send||{gold}||gold to Brill")])
}
