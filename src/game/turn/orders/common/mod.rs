//! What every order is made with. The orders themselves are in [`orders`](crate::game::turn::orders).

mod bill;
mod cell_help;
mod cells;
mod clerk;
mod errands;
mod reading;
mod refusals;
mod rule;
mod tariff;
pub mod wares;

pub use bill::Bill;
pub use cell_help::{CellHelp, CellPrompt};
pub use cells::{Detail, Lexicon, Measure, OrderCell, OrderCells, Quota, Slot, texts};
pub use clerk::{Clerk, Done, Giver};
pub use errands::{PARTY, within_range};
pub use reading::{Filled, Mentioning, Reading, Spelling};
pub use refusals::CommonRefusal;
pub use rule::{Fee, GivenBy, OrderInfo, OrderRule};
pub use tariff::{Applies, Per, Tariff};
