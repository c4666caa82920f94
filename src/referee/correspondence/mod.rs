//! A month's mail: fetching the replies, and making, sending and recording the mails that go out.

mod corrections;
mod fetching;
pub mod last_fetch;
mod mail_filter;
mod mail_record;
mod outbox;
mod schedule;
mod sending;
mod so_far;

pub use corrections::{ReportChange, Review, Telling};
pub use fetching::{Fetching, fetch};
pub use mail_record::{MailKind, MailRecord, MailState};
pub use outbox::{Doubt, Outgoing};
pub use schedule::Schedule;
pub use sending::{Sending, send};
pub use so_far::MonthSoFar;
