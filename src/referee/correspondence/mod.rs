//! A month's mail: fetching the replies, and making, sending and recording the mails that go out.

mod corrections;
mod drafts_on_disk;
mod envelope;
mod fetching;
pub mod last_fetch;
mod mail_filter;
mod mail_record;
mod month_so_far;
mod outbox;
mod receipts;
mod schedule;
mod sending;
mod written;

pub use corrections::{CorrectionCheck, ReportChange, ReportSource};
pub use drafts_on_disk::DraftsOnDisk;
pub use envelope::Envelope;
pub use fetching::{FetchResult, fetch};
pub use mail_record::{MailRecord, MailState};
pub use month_so_far::MonthSoFar;
pub use outbox::Outgoing;
pub use receipts::Doubt;
pub use schedule::Schedule;
pub use sending::{SendResult, send};
pub use written::WrittenLine;
