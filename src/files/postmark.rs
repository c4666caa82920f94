//! What a mail's headers tell of who sent it, and when.

use std::cmp::Ordering;
use std::path::Path;

use mail_parser::{DateTime, Message, MimeHeaders};

use crate::base::file_slug;
use crate::workbooks::mail::{OUR_HOST, SENT_HEADER};

/// How the addresses that bounces come from begin.
pub const DAEMONS: [&str; 2] = ["mailer-daemon@", "postmaster@"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Person,
    /// A server, to say that a mail didn't arrive.
    Bounce,
    /// An out-of-office reply, or the like.
    Machine,
    Ourselves,
}

#[derive(Clone, Debug)]
pub struct Postmark {
    pub sender: Option<String>,
    pub subject: String,
    pub author: Author,
    /// When it came, by the surest sign first: the last server's stamp, its number among those fetched, and
    /// the sender's own clock.
    times: [Option<i64>; 3],
}

impl Postmark {
    #[cfg(feature = "mail")]
    pub fn read(bytes: &[u8]) -> Option<Self> {
        mail_parser::MessageParser::default().parse_headers(bytes).map(|mail| Self::of(&mail, Path::new("")))
    }

    pub(super) fn of(mail: &Message, file: &Path) -> Self {
        let sender = mail.from().and_then(|from| from.first()?.address()).map(String::from);
        let received = mail.received_all().next().and_then(|stamp| stamp.date);
        let seconds =
            |date: Option<&DateTime>| date.filter(|date| date.is_valid()).map(DateTime::to_timestamp);
        let number = || file.file_name()?.to_str()?.strip_prefix("mail-")?.split_once('-')?.0.parse().ok();
        Self {
            author: author(mail, sender.as_deref().unwrap_or_default()),
            sender,
            subject: mail.subject().unwrap_or_default().into(),
            times: [seconds(received.as_ref()), number(), seconds(mail.date())],
        }
    }

    /// For the mail with that number among those fetched. The Log cites it, so it holds no date.
    pub fn file_name(number: usize, sender: &str) -> String {
        format!("mail-{number:04}-{}.eml", file_slug(sender))
    }

    pub fn is_from(&self, addresses: &[String]) -> bool {
        self.sender
            .as_ref()
            .is_some_and(|sender| addresses.iter().any(|own| own.eq_ignore_ascii_case(sender)))
    }

    pub fn is_later_than(&self, other: &Self) -> bool {
        let mut orders =
            self.times.iter().zip(other.times).filter_map(|(own, other)| Some((*own)?.cmp(&other?)));
        orders.find(|order| order.is_ne()) == Some(Ordering::Greater)
    }
}

pub(super) fn is_ours(mail: &Message) -> bool {
    mail.header(SENT_HEADER).is_some()
        || mail.message_id().is_some_and(|id| id.ends_with(&format!("@{OUR_HOST}")))
}

/// By RFC 3464 and RFC 3834, and by the headers that were in use before them.
fn author(mail: &Message, sender: &str) -> Author {
    let header = |name: &'static str| mail.header_raw(name).map(|value| value.trim().to_lowercase());
    let report = mail.content_type().and_then(|kind| kind.attribute("report-type"));
    let is_daemon = DAEMONS.iter().any(|name| sender.to_lowercase().starts_with(name));
    let is_automatic = header("Auto-Submitted").is_some_and(|value| !value.starts_with("no"))
        || header("X-Autoreply").or(header("X-Autorespond")).is_some()
        || header("Precedence").is_some_and(|value| value == "auto_reply")
        || header("Return-Path").is_some_and(|value| value == "<>");
    if is_ours(mail) {
        Author::Ourselves
    } else if is_daemon || report.is_some_and(|kind| kind.eq_ignore_ascii_case("delivery-status")) {
        Author::Bounce
    } else if is_automatic || report.is_some() {
        Author::Machine
    } else {
        Author::Person
    }
}
