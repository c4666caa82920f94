//! The steps that the commands of mail share, and what is said of them.

use serde_json::{Value, json};

use super::outcome::Outcome;
use super::terminal::{TextTable, printable};
use crate::base::{joined, shortened};
use crate::mail::{MailAccount, MailClient};
use crate::referee::campaign_file::{CampaignFile, Failure};
use crate::referee::correspondence::{self, Fetching, MailRecord, MailState, MonthSoFar, Outgoing, Sending};
use crate::tables::schema::column;

pub fn client(opened: &CampaignFile, ask: fn(&MailAccount) -> Option<String>) -> Result<MailClient, Failure> {
    opened.mail_account().and_then(|account| MailClient::new(account, ask)).map_err(|problem| vec![problem])
}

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
    let mut table = TextTable::new(&[column::TO, "Address", column::SUBJECT]);
    for Outgoing { mail, .. } in mails {
        let address = if mail.to.is_empty() { "(none)".into() } else { mail.to.join(", ") };
        table.row([mail.addressee.to_string(), address, mail.subject.clone()]);
    }
    table.text()
}

/// Whether the server lasted to the end.
pub fn send(
    mails: &[Outgoing],
    client: &mut MailClient,
    record: &mut MailRecord,
    outcome: &mut Outcome,
) -> bool {
    let Sending { sent, problems, was_stopped } = Sending::send_all(mails, client, record);
    if !sent.is_empty() {
        outcome.say(printable(&format!("Sent {}.", joined(sent.iter().map(|mail| mail.in_words()), "and"))));
    }
    outcome.list("sent", sent.into_iter().map(json));
    outcome.report(problems);
    !was_stopped
}

/// Whether all that there is has been fetched.
pub fn fetch(month: &mut MonthSoFar, client: &mut MailClient, outcome: &mut Outcome) -> bool {
    tell_fetched(
        correspondence::fetch(&month.folder, &month.opened.campaign, &mut month.record, client),
        outcome,
    )
}

/// Whether all that there is has been fetched.
pub fn tell_fetched(fetching: Fetching, outcome: &mut Outcome) -> bool {
    let is_whole = !fetching.problems.iter().any(|problem| problem.is_error());
    let mut table = TextTable::new(&["Mail from", column::SUBJECT]);
    outcome.list("fetched", []);
    for (path, postmark) in &fetching.saved {
        table.row([postmark.sender.clone().unwrap_or_default(), shortened(&postmark.subject, 70)]);
        outcome.list(
            "fetched",
            [json!({ "file": path.to_string_lossy(), "from": postmark.sender, "subject": postmark.subject })],
        );
        outcome.written.paths.push(path.clone());
    }
    if is_whole || !fetching.saved.is_empty() {
        outcome.say(if fetching.saved.is_empty() { "There is no new mail.".into() } else { table.text() });
    }
    outcome.report(fetching.problems);
    is_whole
}

pub fn tell_month(month: &MonthSoFar, outcome: &mut Outcome) {
    outcome.field("campaign", &*month.opened.campaign.name);
    outcome.field("month", month.opened.campaign.state.month.to_string());
}
