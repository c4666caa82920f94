//! Commands that meet each other, a spreadsheet or an odd disk; and slips that could pass unseen.

mod changed_players;
mod cures;
mod encodings;
mod locks;
mod long_runs;
mod misreadings;
mod open_inputs;
mod paths;

use serde_json::Value;

use crate::support::{Scratch, month};

/// Westmark, with January also as the folder of CSV files `sheets`.
fn with_sheets() -> Scratch {
    let scratch = Scratch::westmark();
    scratch.ok(&["convert", &month(1), "sheets"]);
    scratch
}

/// A command's exit status, and its problems that have one code.
fn found(scratch: &Scratch, arguments: &[&str], code: &str) -> (i32, Vec<Value>) {
    let (status, document) = scratch.json(arguments);
    let problems = document["problems"].as_array().unwrap().iter();
    (status, problems.filter(|problem| problem["code"] == code).cloned().collect())
}

#[track_caller]
fn assert_says(field: &Value, words: &str) {
    assert!(field.as_str().is_some_and(|text| text.contains(words)), "{field} lacks {words}");
}
