//! A player's sheets: out as a [`Book`](crate::sheets::Book), and their choices back into the campaign.

mod book;
mod choices;
mod discreet;
mod form;
mod guide;
mod merge;
mod splice;
mod stamp;
mod tables;
mod understanding;
mod vetting;

pub use book::book;
pub use form::Form;
pub use merge::{Merged, merge};
pub use stamp::stamp_of;
pub use tables::{CHOICES, GUIDE, HELP};
pub use understanding::Understanding;
