//! Mail: composing it, unpacking what arrives, and talking to SMTP and IMAP servers.
//!
//! It imports the rooms up to `render`. Which mails a month calls for is decided in `referee`.

pub mod compose;
mod postmark;
mod servers;
pub mod unpack;

pub use postmark::{Author, Postmark, codes_in};
pub use servers::{Bookmarks, FoundMail, MailAccount, MailClient, MailError, MailHeaders, Search};
