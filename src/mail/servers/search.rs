//! A search of the referee's mailbox, and the mails that it finds.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::mail::Postmark;

/// The highest UID that has been looked at in each folder, by that folder's name and UIDVALIDITY.
pub type Bookmarks = BTreeMap<String, u32>;

/// A search for mail. The server is asked only for dates, since some servers refuse any search that is not ASCII.
pub struct Search<'a> {
    pub since: Timestamp,
    pub bookmarks: Bookmarks,
    /// The test of whether a mail is worth downloading whole, given its headers.
    pub wants: &'a dyn Fn(&MailHeaders) -> bool,
}

/// What is known of a mail before it is downloaded.
pub struct MailHeaders {
    pub postmark: Postmark,
    /// Whether the mail is in Archive or All Mail.
    pub is_archived: bool,
    /// Whether the mail's content type and size allow that it has a workbook attached.
    pub may_have_a_file: bool,
}

pub struct FoundMail {
    /// The mail's folder, UIDVALIDITY and UID, which identify it for as long as it stays in that folder.
    pub id: String,
    pub postmark: Postmark,
    /// The whole mail. It is None if the mail is larger than the limit for a file.
    pub bytes: Option<Vec<u8>>,
}
