//! The parts that every order is built from. The orders themselves are in [`orders`](crate::game::turn::orders).

mod cell_help;
mod cells;
mod clause;
mod clerk;
mod errands;
mod fee;
mod line_speller;
mod pieces;
mod reading;
mod refusals;
mod rule;
mod tariff;
pub mod wares;

pub use cell_help::{CellHelp, CellPrompt};
pub use cells::{Detail, Lexicon, Measure, OrderCell, OrderCells, Quota, Slot, to_strings};
pub(crate) use clause::pick;
pub use clause::{ANY_LINK, Clause, only};
pub use clerk::{Clerk, Giver, OrderResult, Settlers, most_lots};
pub use errands::{PARTY, cost_of_an_errand, within_range};
pub use fee::{Bill, Fee, Payer, Per};
pub use line_speller::{LineSpeller, in_quotes, optional};
pub use pieces::{Closeness, Link, Meaning, Piece, Sense, Verb, VerbForm, WordRole};
pub use reading::{FilledCells, MentionFinder, OrderReader, OrderSpeller};
pub use refusals::CommonRefusal;
pub use rule::{GivenBy, OrderInfo, OrderRule, conditions_in_words};
pub use tariff::{Applies, Tariff};
