//! A fault says what is wrong with a typed value and how to mend it, without saying where the value was typed.

use std::fmt::{self, Display};

use super::{Code, joined, nearest, shortened, tidy};

/// What is wrong with the value in a cell. [`Problem::at`](super::Problem::at) adds the cell's place to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub code: Code,
    /// The text that was typed, if the fault is about that text.
    pub subject: Option<Box<str>>,
    pub cause: String,
    pub cure: Cure,
    /// Whether the same cause has already been reported at another cell.
    pub is_echo: bool,
    /// Whether the subject is a realm's name that is like none of those known. A player may have had it from a friend.
    pub may_be_a_stranger: bool,
}

impl Fault {
    pub fn new(code: Code, cause: impl Into<String>, cure: impl Into<Cure>) -> Self {
        let cause = cause.into();
        Self { code, subject: None, cause, cure: cure.into(), is_echo: false, may_be_a_stranger: false }
    }

    /// Makes a fault that quotes what was typed, such as `"lots" is not a number`.
    pub fn about_value(code: Code, typed: impl Display, complaint: &str, cure: impl Into<Cure>) -> Self {
        let cause = format!("{} {complaint}", quoted(&typed));
        Self { subject: Some(typed.to_string().into()), ..Self::new(code, cause, cure) }
    }

    /// Makes the fault of a loosely typed name that has several meanings.
    pub fn ambiguous_name(typed: impl Display, meanings: impl Iterator<Item = String>) -> Self {
        let complaint = format!("could mean {}", joined(meanings, "or"));
        Self::about_value(Code::AmbiguousName, typed, &complaint, "type the one that is meant, in full")
    }
}

/// What to do about a fault: a guess at what was meant, some advice, or both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cure {
    pub suggestion: Option<Box<str>>,
    pub advice: String,
}

impl Cure {
    pub fn did_you_mean(suggestion: impl Into<Box<str>>) -> Self {
        Self { suggestion: Some(suggestion.into()), advice: String::new() }
    }

    /// Adds a sentence of advice after the suggestion.
    pub fn then(self, advice: impl Into<String>) -> Self {
        Self { advice: advice.into(), ..self }
    }
}

impl<T: Into<String>> From<T> for Cure {
    fn from(advice: T) -> Self {
        Self::default().then(advice)
    }
}

impl Display for Cure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.suggestion {
            None => f.write_str(&self.advice),
            Some(meant) if self.advice.is_empty() => write!(f, "did you mean \"{meant}\"?"),
            Some(meant) => write!(f, "did you mean \"{meant}\"? {}", self.advice),
        }
    }
}

/// Cuts what someone typed to one short line, so that it fits in a message.
pub fn excerpt(typed: impl Display) -> String {
    shortened(&tidy(&typed.to_string()), 60)
}

pub fn quoted(typed: impl Display) -> String {
    format!("\"{}\"", excerpt(typed))
}

/// Suggests the choice nearest to `typed`. Failing that, it lists the choices if they are few, or gives `otherwise`.
pub fn suggest(typed: &str, choices: &[&str], otherwise: &str) -> Cure {
    match nearest(typed, choices.iter().copied()) {
        Some(near) => Cure::did_you_mean(near),
        None if choices.is_empty() || choices.len() > 20 => otherwise.into(),
        None => format!("use {}", joined(choices, "or")).into(),
    }
}
