//! What is typed for one month only: dice thrown at the table, and rows that made no sense.

use super::letter::Letter;
use crate::base::{Owner, RowId, Text};
use crate::game::dice::{RollName, subject_key};

/// A row of the Dice sheet.
#[derive(Clone, Debug, Default)]
pub struct EnteredRoll {
    pub row: RowId,
    pub name: RollName,
    pub owner: Option<Owner>,
    pub subject: Text,
    pub result: i64,
}

impl EnteredRoll {
    /// Which rolls the row fixes; a blank part matches any.
    pub fn key(&self) -> (RollName, Option<Owner>, Option<String>) {
        (self.name, self.owner, (!self.subject.is_empty()).then(|| subject_key(&self.subject)))
    }
}

/// An order or purchase row that could not be understood, and is refused in a lenient run.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub row: RowId,
    pub owner: Option<Owner>,
    pub is_purchase: bool,
    pub in_full: Transcript,
    /// Less the referee's own cells. None if it may be a Ruling, or is nobody's.
    pub for_owner: Option<Transcript>,
    /// What its player wrote on it, which goes to the referee all the same (L2).
    pub letter: Option<Letter>,
}

impl Unreadable {
    /// It is a Message, which is left with the referee and not refused.
    pub fn is_a_letter(&self) -> bool {
        self.letter.as_ref().is_some_and(|letter| letter.about.is_empty())
    }
}

/// A row's cells, so that the Log keeps what was typed, and what is wrong with them.
#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub typed: String,
    pub causes: Vec<String>,
}
