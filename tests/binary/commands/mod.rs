//! The commands, as a referee and players use them.

mod collect;
mod drafts;
mod example;
mod forecast;
mod forms;
#[cfg(unix)]
mod manual;
mod new;
mod players;
mod returns;
mod secrecy;
mod three_months;
mod turn;
mod verify;

use serde_json::Value;

use crate::support::Scratch;

/// The example in March 1247, as the CSV folder `saltmarch`. Ada holds Avalon, Bo Brackwater, and
/// Zoë the Gannet Company.
fn saltmarch() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/saltmarch", "saltmarch");
    scratch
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
