//! The referee writes consequences and prices in a small language of plain words (section C of the rules).

mod amount;
mod consequence;
pub mod everyday;
mod parsing;
mod price;
#[cfg(test)]
mod tests;

pub use amount::Amount;
pub use consequence::{Consequence, Consequences, Scale, Shift, Step, Term, Thing};
pub use price::Price;
