//! Dice expressions, the names of rolls, and rolls that depend only on their key (G4).

mod expression;
mod keyed;
mod names;
#[cfg(test)]
mod tests;

pub use expression::{Dice, DiceError};
pub use keyed::{Occasion, Purpose, Stream};
pub use names::{RollName, subject_key};
