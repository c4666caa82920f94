//! These types hold input that lasts for one month only: dice thrown at the table, and rows that could not be read.

use super::letter::Letter;
use crate::base::{Owner, RowId, Text};
use crate::game::dice::{RollName, subject_key};

/// A row of the Dice sheet, on which the referee fixes the result of a roll.
#[derive(Clone, Debug, Default)]
pub struct EnteredRoll {
    pub row: RowId,
    pub name: RollName,
    pub owner: Option<Owner>,
    pub subject: Text,
    pub result: i64,
}

impl EnteredRoll {
    /// Returns the name, owner and subject of the rolls that this row fixes. A part that is `None` matches any roll.
    pub fn key(&self) -> (RollName, Option<Owner>, Option<String>) {
        (self.name, self.owner, (!self.subject.is_empty()).then(|| subject_key(&self.subject)))
    }

    /// Returns whether the row's owner never makes its roll. Corporations roll for purchases, and realms for the rest.
    pub fn has_the_wrong_owner(&self) -> bool {
        self.owner
            .is_some_and(|owner| matches!(owner, Owner::Corporation(_)) != (self.name == RollName::Purchase))
    }
}

/// An order or purchase row that could not be understood, and is refused in a lenient run, or else a line of a mail
/// that is not carried out.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub row: RowId,
    pub owner: Option<Owner>,
    pub is_purchase: bool,
    pub is_a_line: bool,
    pub in_full: Transcript,
    /// The row without the referee's own cells. It is `None` for a possible Ruling, or for a purchase with no owner.
    pub for_owner: Option<Transcript>,
    /// The note that the player wrote on the row, which goes to the referee although the row is unreadable (L2).
    pub letter: Option<Letter>,
}

impl Unreadable {
    /// Returns whether the row is a Message, which is left with the referee instead of being refused.
    pub fn is_a_letter(&self) -> bool {
        self.letter.as_ref().is_some_and(|letter| letter.about.is_empty())
    }
}

/// What was typed in an unreadable row and what is wrong with it, both kept as text for the Log.
#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub typed: String,
    pub causes: Vec<String>,
}
