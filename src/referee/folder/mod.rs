//! The campaign's folder: its months, its inbox and its archive.

mod archive;
mod journal;
mod last_run;
mod locate;
mod lock;
mod months;
mod other_copies;
mod roll_call;
mod twin_copies;

pub use archive::{Archive, ArchiveRecord, TurnInputs, Unattended};
pub use journal::JournaledCommand;
pub use last_run::LastRun;
pub use locate::{Folder, INBOX, open_elsewhere};
pub use lock::Lock;
pub use months::{MonthFile, Months};
pub use other_copies::{ResolvedMonths, conflicted_copies, edited_twins, edits_to_earlier_months};
pub use roll_call::{ArchivedCopy, Heard, RollCall};
