//! One month, resolved in place. Rule numbers in comments are those of `docs/rules.md`.

mod agenda;
mod arrivals;
mod consequences;
mod dispatch;
mod events;
mod expeditions;
mod families;
mod gathered;
mod growth;
mod levies;
mod log;
mod morale;
mod new_events;
pub mod ordering;
pub mod orders;
mod orders_phase;
mod phases;
mod power;
mod production;
mod projects;
mod quote;
mod record;
mod rehearsal;
mod roller;
mod rolls;
mod submission;
#[cfg(test)]
pub mod tests;
mod timers;
mod under_way;
mod upkeep;
mod warnings;

pub use agenda::Accounts;
pub use log::amount_of;
pub use orders::{Action, OrderKind};
pub use phases::advance_unrecorded;
pub use quote::quote;
pub use record::{Resolved, resolve};
pub use rehearsal::{Rehearsal, rehearse};
pub use roller::{Chance, dice_of};
pub use submission::{Order, OrderForm, Submission};
pub use warnings::{Concern, Remark, cannot_show};
