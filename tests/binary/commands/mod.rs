//! The commands, as a referee and players use them.

mod collect;
mod drafts;
mod example;
mod forecast;
pub mod forms;
#[cfg(unix)]
mod library;
mod manual;
mod maps;
mod new;
mod notes;
mod players;
mod returns;
mod secrecy;
mod stewards;
mod three_months;
mod turn;
mod unread;
mod untouched;
mod verify;
mod whole_lines;
mod wrapped;
pub mod wrappings;

use serde_json::Value;

use crate::support::Scratch;
use forms::Form;

/// The example in March 1247, as the CSV folder `saltmarch`. Ada holds Avalon, Bo Brackwater, and
/// Zoë the Gannet Company.
fn saltmarch() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/saltmarch", "saltmarch");
    scratch
}

/// The example, with the forms for March sent out.
fn sent() -> Scratch {
    let scratch = saltmarch();
    scratch.ok(&["players", "saltmarch"]);
    scratch
}

fn form(scratch: &Scratch, player: &str) -> Form {
    Form::of(scratch, "1247-03", player)
}

fn check(scratch: &Scratch) -> (i32, Value) {
    scratch.json(&["check", "saltmarch", "--orders", "inbox"])
}

/// The problems of one code, in a `--json` document.
fn with_code<'a>(document: &'a Value, code: &str) -> Vec<&'a Value> {
    document["problems"].as_array().unwrap().iter().filter(|problem| problem["code"] == code).collect()
}

/// The only problem of that code.
fn the<'a>(document: &'a Value, code: &str) -> &'a Value {
    match with_code(document, code)[..] {
        [problem] => problem,
        _ => panic!("not exactly one {code} in {:#}", document["problems"]),
    }
}

fn says(text: &Value, words: &str) -> bool {
    text.as_str().unwrap().contains(words)
}
