//! Writes the program's mails: reports, reminders and receipts.

pub mod message;
pub mod receipt;
pub mod reports;
