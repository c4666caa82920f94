//! One month, resolved in place. Rule numbers in comments are those of `docs/rules.md`.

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

pub use context::agenda::Accounts;
pub use context::roller::{Chance, dice_of};
pub use foresight::march_plans::{MarchPlan, plans};
pub use foresight::rehearsal::{Rehearsal, rehearse};
pub use foresight::remarks::{Concern, Remark};
pub use foresight::warnings::cannot_show;
#[cfg(test)]
pub use log::Happening;
pub use log::{StandingIn, addressed, amount_of, months, times, wares_in_words};
pub use mechanics::quote::quote;
pub use orders::{Action, OrderKind};
#[cfg(test)]
pub use phases::sequence::advance;
pub use phases::sequence::advance_unrecorded;
pub use resolve::{Resolved, resolve};
pub use submission::{ALL_REALMS, Order, OrderRow, Submission};
pub use war::routing::Aim;
