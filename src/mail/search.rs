//! What is looked for in the referee's mailbox, and what is found.

use jiff::Timestamp;

use crate::base::normalise;
use crate::files::{Author, Postmark};

/// Mail since then that is from one of the addresses, or has the words in its subject.
pub struct Search {
    pub since: Timestamp,
    pub addresses: Vec<String>,
    pub subject: String,
    /// The ids of those that have been looked at before.
    pub seen: Vec<String>,
}

impl Search {
    /// A server matches parts of addresses, and whole days. What else it finds is none of our business.
    pub(super) fn wants(&self, postmark: &Postmark, received: Timestamp) -> bool {
        let is_about_the_game = normalise(&postmark.subject).contains(&normalise(&self.subject));
        received >= self.since
            && postmark.author != Author::Ourselves
            && (postmark.is_from(&self.addresses) || is_about_the_game)
    }
}

pub struct Found {
    /// The server's own, which holds for as long as the mail stays in that folder.
    pub id: String,
    pub postmark: Postmark,
    /// None if it is past the limit for a file.
    pub bytes: Option<Vec<u8>>,
}
