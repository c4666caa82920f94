//! C. The plain words in which the referee says what things do and what they cost.

mod amount;
mod consequence;
mod parsing;
mod price;
#[cfg(test)]
mod tests;

pub use amount::Amount;
pub use consequence::{Consequence, Consequences, Scale, Shift, Step, Term, Thing};
pub use price::Price;
