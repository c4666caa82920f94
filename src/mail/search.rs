//! What is looked for in the referee's mailbox, and what is found.

use jiff::Timestamp;

use crate::base::normalise;
use crate::files::{Author, Postmark};
use crate::workbooks::mail::SENT_HEADER;

/// Mail since then that is from one of the addresses, has the words in its subject, or is a bounce of ours.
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
        received >= self.since
            && postmark.author != Author::Ourselves
            && (postmark.author == Author::Bounce || self.is_for_the_game(postmark))
    }

    /// A bounce seldom has the subject of the mail that failed, but it quotes that mail's headers.
    pub(super) fn keeps(&self, postmark: &Postmark, mail: &[u8]) -> bool {
        let has =
            |text: &str| mail.windows(text.len()).any(|part| part.eq_ignore_ascii_case(text.as_bytes()));
        self.is_for_the_game(postmark)
            || has(SENT_HEADER) && self.addresses.iter().any(|address| has(address))
    }

    fn is_for_the_game(&self, postmark: &Postmark) -> bool {
        postmark.is_from(&self.addresses) || normalise(&postmark.subject).contains(&normalise(&self.subject))
    }
}

pub struct Found {
    /// The server's own, which holds for as long as the mail stays in that folder.
    pub id: String,
    pub postmark: Postmark,
    /// None if it is past the limit for a file.
    pub bytes: Option<Vec<u8>>,
}
