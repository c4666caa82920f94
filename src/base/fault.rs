//! What is wrong with something typed, wherever it was typed: its code, cause and cure.

use std::fmt::Display;

use super::{Code, joined, nearest, shortened, tidy};

/// What is wrong with a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub code: Code,
    pub cause: String,
    pub cure: String,
    /// Its cause has been reported at another cell.
    pub is_echo: bool,
    /// It is of a realm's name that is like none of those known, which a player may have had from a friend.
    pub may_be_a_stranger: bool,
}

impl Fault {
    pub fn new(code: Code, cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { code, cause: cause.into(), cure: cure.into(), is_echo: false, may_be_a_stranger: false }
    }

    /// `"2k" is not a number`.
    pub fn about_value(code: Code, typed: impl Display, complaint: &str, cure: impl Into<String>) -> Self {
        Self::new(code, format!("{} {complaint}", quoted(typed)), cure)
    }
}

pub fn quoted(typed: impl Display) -> String {
    format!("\"{}\"", shortened(&tidy(&typed.to_string()), 60))
}

pub const DID_YOU_MEAN: &str = "did you mean";

/// A "did you mean", or else the choices if they are few, or else `otherwise`.
pub fn suggest(typed: &str, choices: &[&str], otherwise: &str) -> String {
    match nearest(typed, choices.iter().copied()) {
        Some(near) => format!("{DID_YOU_MEAN} \"{near}\"?"),
        None if choices.is_empty() || choices.len() > 20 => otherwise.into(),
        None => format!("use {}", joined(choices, "or")),
    }
}
