//! What is looked for in the referee's mailbox, and what is found.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::mail::Postmark;

/// The highest UID that has been looked at in each folder, by that folder's name and UIDVALIDITY.
pub type Bookmarks = BTreeMap<String, u32>;

/// The server is asked only for dates, since some refuse any search that is not in ASCII.
pub struct Search<'a> {
    pub since: Timestamp,
    pub bookmarks: Bookmarks,
    /// Whether a mail is worth reading whole.
    pub wants: &'a dyn Fn(&MailHeaders) -> bool,
}

/// What is known of a mail before it is read.
pub struct MailHeaders {
    pub postmark: Postmark,
    /// It is in Archive or All Mail.
    pub is_archived: bool,
    /// By its type and its size, it may have a workbook attached.
    pub may_have_a_file: bool,
}

pub struct FoundMail {
    /// The server's own, which holds for as long as the mail stays in that folder.
    pub id: String,
    pub postmark: Postmark,
    /// None if it is past the limit for a file.
    pub bytes: Option<Vec<u8>>,
}
