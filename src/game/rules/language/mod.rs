//! The referee writes consequences, conditions and prices in a small language of plain words (section C of the rules).

mod amount;
mod condition;
mod condition_parsing;
mod condition_rewording;
#[cfg(test)]
mod condition_tests;
mod condition_words;
mod consequence;
pub mod everyday;
mod parsing;
mod price;
#[cfg(test)]
mod tests;
mod thing;

pub use amount::Amount;
pub use condition::{Alternatives, Condition, Conditions, HexTest, Test};
pub use consequence::{Consequence, Consequences, Scale, Shift, Step, Term};
pub(super) use parsing::split_if;
pub use price::Price;
pub use thing::Thing;
