//! The campaign's folder: its months, its inbox and its archive.

mod altered_terms;
mod archive;
mod journal;
mod lock;
mod months;
mod place;
pub mod redo;
mod roll_call;
mod steps;

pub use archive::{Archive, Making, Unattended, as_json, read_json};
pub use journal::Job;
pub use lock::Lock;
pub use months::{MonthFile, Months};
pub use place::{Folder, INBOX, digest_of};
pub use roll_call::{Heard, RollCall};
