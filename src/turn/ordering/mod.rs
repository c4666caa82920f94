//! What every order is made with. The orders themselves are in [`orders`](super::orders).

mod asking;
mod bill;
mod cells;
mod clerk;
mod errands;
mod lack;
mod reading;
mod rule;
mod tariff;
pub mod things;

pub use asking::{Asked, Asking};
pub use bill::Bill;
pub use cells::{Detail, Lexicon, Measure, OrderCell, OrderCells, Quota, Slot, texts};
pub use clerk::{Clerk, Done, Giver};
pub use errands::{PARTY, within_range};
pub use lack::Lack;
pub use reading::{Filled, Mentioning, Reading, Spelling};
pub use rule::{Fee, GivenBy, OrderRule};
pub use tariff::{Applies, Per, Tariff};
