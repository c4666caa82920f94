//! What is printed about mail that has been drafted, sent or fetched.

use serde_json::{Value, json};

use super::outcome::Outcome;
use super::terminal::{TextTable, printable};
use crate::base::{joined, shortened};
use crate::referee::correspondence::{Fetching, MailState, Outgoing};

pub fn json(Outgoing { key, mail, standing, files, .. }: &Outgoing) -> Value {
    json!({
        "kind": key.kind,
        "month": key.month.to_string(),
        "player": Some(key.player.as_str()).filter(|player| !player.is_empty()),
        "email": mail.to,
        "subject": mail.subject,
        "draft": files.last().map(|draft| draft.path.to_string_lossy()),
        "in_doubt": *standing == MailState::InDoubt,
    })
}

pub fn table<'a>(mails: impl IntoIterator<Item = &'a Outgoing>) -> String {
    let mut table = TextTable::new(&["To", "Address", "Subject"]);
    for Outgoing { mail, .. } in mails {
        let address = if mail.to.is_empty() { "(none)".into() } else { mail.to.join(", ") };
        table.row([mail.addressee.to_string(), address, mail.subject.clone()]);
    }
    table.text()
}

pub fn tell_sent(sent: &[&Outgoing], outcome: &mut Outcome) {
    if !sent.is_empty() {
        outcome.say(printable(&format!("Sent {}.", joined(sent.iter().map(|mail| mail.in_words()), "and"))));
    }
    outcome.list("sent", sent.iter().copied().map(json));
}

pub fn tell_fetched(fetching: &Fetching, outcome: &mut Outcome) {
    let mut table = TextTable::new(&["Mail from", "Subject"]);
    let mut list = Vec::new();
    for (path, postmark) in &fetching.saved {
        table.row([postmark.sender.clone().unwrap_or_default(), shortened(&postmark.subject, 70)]);
        list.push(
            json!({ "file": path.to_string_lossy(), "from": postmark.sender, "subject": postmark.subject }),
        );
    }
    outcome.list("fetched", list);
    if !fetching.saved.is_empty() {
        outcome.say(table.text());
    } else if fetching.is_whole() {
        outcome.say("There is no new mail.");
    }
}
