//! Resolves one month of a campaign, changing its state in place.
//!
//! [`resolve()`] plays a [`Submission`], which holds the month's orders, and returns the rows of the Log and Ledger.
//! [`rehearse`] plays it on dice that give nothing away. To follow a month, start at `phases/sequence.rs`.
//!
//! - `phases/` has the phases of a month, one to a file.
//! - `orders/` has the orders, one to a file, each with its cells, price, news and refusals.
//! - `war/` is the war phase: marches, battles, sacks, conquests and supply.
//! - `mechanics/` has rules that are not tied to one phase or order, such as consequences, deals and letters.
//! - `context/` has `Turn`, the month under way, with its dice and what each phase leaves for later ones.
//! - `log/` has the news of a month as data, who is told each piece, and the sentences that tell it.
//! - `foresight/` rehearses the coming month, and turns what goes wrong in a month into warnings.
//! - `tests/` tests the rules, mostly in files named for a rule's letter.
//!
//! A rule number in a comment, such as W12, refers to `docs/rules.md`.

mod context;
mod foresight;
mod log;
pub mod mechanics;
pub mod orders;
mod phases;
mod resolve;
mod submission;
#[cfg(test)]
pub mod tests;
mod war;

pub use context::agenda::{Accounts, Odds, Opponent};
pub use context::roller::{DiceSource, dice_of};
pub use foresight::march_plans::{MarchPlan, plans};
pub use foresight::rehearsal::{Rehearsal, rehearse};
pub use foresight::remarks::{Concern, Remark};
pub use foresight::warnings::cannot_show;
#[cfg(test)]
pub use log::Happening;
pub use log::{StandingIn, addressed, amount_of, months, split_title, times, wares_in_words};
pub use mechanics::quote::quote;
pub use orders::{Action, OrderKind};
#[cfg(test)]
pub use phases::sequence::advance;
pub use phases::sequence::advance_unrecorded;
pub use resolve::{Resolved, resolve};
pub use submission::{ALL_REALMS, Order, OrderRow, Submission, would_pass_to_another};
pub use war::routing::Aim;
