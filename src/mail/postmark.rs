//! Reads who sent a mail, and when, from its headers.

use std::cmp::Ordering;
use std::path::Path;

use mail_parser::{DateTime, Message, MimeHeaders};

use super::compose::message::{OUR_HOST, SENT_HEADER};
use crate::base::{file_slug, normalise};
use crate::player::view::Stamp;

/// The starts of the addresses that bounces come from.
const DAEMONS: [&str; 2] = ["mailer-daemon@", "postmaster@"];

/// The starts of the subjects of the notices of delay from Gmail, Exchange, Postfix, Exim and Sendmail.
const DELAY_SUBJECTS: [&str; 5] = [
    "delivery status notification (delay)",
    "delivery delayed",
    "delayed mail",
    "warning: message",
    "warning: could not send",
];

/// The words that mail programs put before a colon in the subject of an automatic reply.
const AUTOMATIC_SUBJECTS: [&str; 21] = [
    "auto",
    "auto reply",
    "auto-reply",
    "autoreply",
    "auto response",
    "auto-response",
    "autoresponse",
    "automatic reply",
    "out of office",
    "out of the office",
    "out of office reply",
    "out of office autoreply",
    "abwesenheitsnotiz",
    "automatische antwort",
    "automatisch antwoord",
    "autosvar",
    "automatiskt svar",
    "réponse automatique",
    "resposta automática",
    "respuesta automática",
    "risposta automatica",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Person,
    /// A server sent the mail, to say that another mail didn't arrive.
    Bounce,
    /// A server sent the mail, to say that another mail is late but is still being tried.
    Delay,
    /// The mail is an out-of-office reply, or some other automatic mail.
    Machine,
    Ourselves,
}

/// What a mail's headers tell of who sent it, and when.
#[derive(Clone, Debug)]
pub struct Postmark {
    pub sender: Option<String>,
    pub subject: String,
    pub author: Author,
    /// Whether the mail went to a list or in bulk, so that no program should answer it unasked.
    pub is_bulk: bool,
    /// The Message-IDs of the mails that this mail answers.
    pub answers: Vec<String>,
    /// Whether the server that took the mail in found that it truly came from its sender's domain.
    pub passes_dmarc: bool,
    /// The signs of when the mail came, surest first: the last server's time stamp, the mail's number among those
    /// fetched, and the sender's own clock.
    times: [Option<i64>; 3],
}

/// The properties that a .msg file keeps beside its headers. It has no headers if the mail never left Exchange.
pub(super) struct MsgProperties {
    pub sender: Option<String>,
    pub subject: String,
    /// Outlook's message class, such as "IPM.Note".
    pub class: String,
    pub id: String,
    pub received: Option<i64>,
    pub sent: Option<i64>,
}

impl Postmark {
    pub fn from_message(mail: &Message) -> Self {
        let sender = mail.from().and_then(|from| from.first()?.address()).map(String::from);
        let received = mail.received_all().next().and_then(|stamp| stamp.date);
        let seconds =
            |date: Option<&DateTime>| date.filter(|date| date.is_valid()).map(DateTime::to_timestamp);
        let precedence = mail.header_raw("Precedence").map(|value| value.trim().to_lowercase());
        let ids = [mail.in_reply_to(), mail.references()];
        let answered = ids.into_iter().flat_map(|ids| ids.as_text_list().unwrap_or_default());
        Self {
            author: author(mail, sender.as_deref().unwrap_or_default()),
            passes_dmarc: passes_dmarc(mail, sender.as_deref().unwrap_or_default()),
            sender,
            subject: mail.subject().unwrap_or_default().into(),
            is_bulk: mail.header("List-Id").is_some()
                || matches!(precedence.as_deref(), Some("bulk" | "list" | "junk")),
            answers: answered.map(ToString::to_string).collect(),
            times: [seconds(received.as_ref()), None, seconds(mail.date())],
        }
    }

    pub(super) fn from_msg(filed: MsgProperties, headers: Option<&Message>) -> Self {
        let class = filed.class.to_lowercase();
        let stated = headers.map(Self::from_message);
        let sender = stated.as_ref().and_then(|it| it.sender.clone()).or(filed.sender);
        let author = match stated.as_ref().map_or(Author::Person, |it| it.author) {
            _ if is_our_id(filed.id.trim_end_matches('>')) => Author::Ourselves,
            _ if class.starts_with("report.") && class.ends_with(".ndr") => Author::Bounce,
            _ if class.starts_with("report.") && class.ends_with(".delayed.dr") => Author::Delay,
            Author::Person if has_automatic_subject(&filed.subject) => Author::Machine,
            Author::Person if sender.as_deref().is_some_and(is_daemon) => Author::Bounce,
            Author::Person if class.starts_with("report.") || class.starts_with("ipm.note.rules.") => {
                Author::Machine
            }
            author => author,
        };
        let [received, _, sent] = stated.as_ref().map_or([None; 3], |it| it.times);
        Self {
            sender,
            subject: filed.subject,
            author,
            is_bulk: stated.as_ref().is_some_and(|it| it.is_bulk),
            passes_dmarc: stated.as_ref().is_some_and(|it| it.passes_dmarc),
            answers: stated.map(|it| it.answers).unwrap_or_default(),
            times: [received.or(filed.received), None, sent.or(filed.sent)],
        }
    }

    /// Tells a bounce from a notice of delay by the Action of each recipient in its `body` (RFC 3464), if it gives any.
    pub(super) fn with_actions_in(self, body: &[u8]) -> Self {
        if ![Author::Bounce, Author::Delay].contains(&self.author) {
            return self;
        }
        let body = String::from_utf8_lossy(body).to_lowercase();
        // The mail that is returned comes after the report, and may itself have such a line.
        let report = body.split_once("message/delivery-status").map_or("", |(_, rest)| rest);
        let report = report.split("\n--").next().unwrap_or_default();
        let actions: Vec<&str> =
            report.lines().filter_map(|line| line.strip_prefix("action:")).map(str::trim).collect();
        let has = |action: &str| actions.iter().any(|it| it.starts_with(action));
        let author = if has("failed") {
            Author::Bounce
        } else if has("delayed") {
            Author::Delay
        } else if actions.is_empty() {
            self.author
        } else {
            Author::Machine
        };
        Self { author, ..self }
    }

    /// Records the mail's number among those fetched, if `fetch` put one in the name of its file.
    pub(super) fn saved_as(mut self, file: &Path) -> Self {
        let name = file.file_name().and_then(|name| name.to_str()?.strip_prefix("mail-"));
        self.times[1] = name.and_then(|name| name.split_once('-')?.0.parse().ok());
        self
    }

    /// Returns the file name for the fetched mail with the given number. The Log cites the name, so it holds no date.
    pub fn file_name(number: usize, sender: &str) -> String {
        format!("mail-{number:04}-{}.eml", file_slug(sender))
    }

    pub fn is_from(&self, addresses: &[String]) -> bool {
        let Some(sender) = &self.sender else { return false };
        addresses.iter().any(|own| own.eq_ignore_ascii_case(sender))
    }

    /// Whether `fetch` saved the mail, and not the referee by hand.
    pub fn is_fetched(&self) -> bool {
        self.times[1].is_some()
    }

    /// Returns when the last server took the mail in, in seconds from 1970.
    pub fn received(&self) -> Option<i64> {
        self.times[0]
    }

    /// Returns when the mail came, by the last server's clock or else by its sender's.
    pub fn time(&self) -> Option<i64> {
        self.received().or(self.times[2])
    }

    /// Returns the codes in the subject, and then those in the Message-IDs of the mails that this mail answers.
    pub fn codes(&self) -> impl Iterator<Item = String> {
        let in_ids = self.answers.iter().filter_map(|id| id.split('@').next()).flat_map(codes_in);
        codes_in(&self.subject).chain(in_ids)
    }

    pub fn is_later_than(&self, other: &Self) -> bool {
        let mut orders =
            self.times.iter().zip(other.times).filter_map(|(own, other)| Some((*own)?.cmp(&other?)));
        orders.find(|order| order.is_ne()) == Some(Ordering::Greater)
    }
}

/// Returns each word of a text that is spelt like a Stamp's code, in capitals.
pub fn codes_in(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|sign: char| !sign.is_alphanumeric()).map(str::to_ascii_uppercase);
    words.filter(|word| Stamp::may_be_a_code(word))
}

/// Whether Authentication-Results (RFC 8601) says that DMARC passed for the sender's domain. A forger can add such a
/// header but can't remove the server's own, so every result must be a pass.
fn passes_dmarc(mail: &Message, sender: &str) -> bool {
    let domain = sender.rsplit('@').next().unwrap_or_default().to_lowercase();
    let headers = mail.headers_raw().filter(|(name, _)| name.eq_ignore_ascii_case("Authentication-Results"));
    let results: Vec<String> = headers.flat_map(|(_, value)| value.split(';')).map(normalise).collect();
    let mut results = results.iter().filter(|result| result.starts_with("dmarc=")).peekable();
    let is_a_pass = |result: &String| {
        let mut checked = result.split(' ').filter_map(|word| word.strip_prefix("header.from="));
        result.starts_with("dmarc=pass") && checked.all(|checked| checked == domain)
    };
    results.peek().is_some() && results.all(is_a_pass)
}

fn is_our_id(id: &str) -> bool {
    id.ends_with(&format!("@{OUR_HOST}"))
}

fn is_daemon(sender: &str) -> bool {
    DAEMONS.iter().any(|name| sender.to_lowercase().starts_with(name))
}

/// Whether a subject is marked as an automatic reply's. A person's, such as "Out of office next week", has no such mark.
fn has_automatic_subject(subject: &str) -> bool {
    let subject = normalise(subject);
    let marked = subject.trim_start_matches('[').split_once([':', ']']);
    marked.is_some_and(|(mark, _)| AUTOMATIC_SUBJECTS.contains(&mark.trim().trim_end_matches(" re")))
}

/// Works out what kind of author a mail has, by RFC 3464 and RFC 3834, and by the headers in use before them.
fn author(mail: &Message, sender: &str) -> Author {
    let header = |name: &'static str| mail.header_raw(name).map(|value| value.trim().to_lowercase());
    let report = mail.content_type().and_then(|kind| kind.attribute("report-type"));
    let is_automatic = header("Auto-Submitted").is_some_and(|value| !value.starts_with("no"))
        || header("X-Autoreply").or(header("X-Autorespond")).is_some()
        || header("Precedence").is_some_and(|value| value == "auto_reply")
        || header("Return-Path").is_some_and(|value| value == "<>")
        || has_automatic_subject(mail.subject().unwrap_or_default());
    if mail.header(SENT_HEADER).is_some() || mail.message_id().is_some_and(is_our_id) {
        Author::Ourselves
    } else if is_daemon(sender) || report.is_some_and(|kind| kind.eq_ignore_ascii_case("delivery-status")) {
        let subject = normalise(mail.subject().unwrap_or_default());
        if DELAY_SUBJECTS.iter().any(|start| subject.starts_with(start)) {
            Author::Delay
        } else {
            Author::Bounce
        }
    } else if is_automatic || report.is_some() {
        Author::Machine
    } else {
        Author::Person
    }
}
