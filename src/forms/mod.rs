//! A player's sheets: out as a [`Book`](crate::sheets::Book), and their choices back into the campaign.

mod as_sent;
mod book;
mod choices;
pub mod costs;
mod discreet;
mod form;
mod guide;
mod margins;
mod merge;
mod notes;
mod other_sheets;
pub mod purses;
mod splice;
mod stamp;
mod tables;
mod typed;
mod understanding;
mod vetting;
mod war;

pub use book::book;
pub use form::Form;
pub use merge::{Merged, merge};
pub use notes::both_notes;
pub use other_sheets::is_read_back;
pub use stamp::stamp_of;
pub use tables::{CHOICE, CHOICES, GUIDE, HELP, HOLDINGS, LIST, PRICES, PURSES, REPORT, RULEBOOK};
pub use typed::UNCALCULATED;
pub use understanding::Understanding;
