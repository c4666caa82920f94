//! A month's mail: what has come, what is to go, and whether the month is ready.

mod fetching;
mod mail_record;
mod outbox;
mod schedule;
mod sending;
mod so_far;

pub use fetching::fetch;
pub use mail_record::{Kind, MailRecord, Standing};
pub use outbox::Outgoing;
pub use schedule::{Schedule, Wait};
pub use sending::Sending;
pub use so_far::MonthSoFar;
