//! This module has dice expressions, the names of rolls, and the rolls themselves, which depend only on their key (G4).

mod expression;
mod keyed;
mod names;
#[cfg(test)]
mod tests;

pub use expression::{Dice, DiceError};
pub use keyed::{DiceStream, KeyDigest, MonthDice, Purpose};
pub use names::{RollName, subject_key};
