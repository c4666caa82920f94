//! The mail commands, `login`, `fetch`, `reply`, `send` and `run`, and what is printed about mail.

use std::io::{self, IsTerminal};

use serde_json::{Value, json};

use super::ask;
use super::options::{CampaignArg, name};
use super::outcome::Outcome;
use super::terminal::{TextTable, printable};
use crate::base::{Failure, Name, Problem, capitalised, count, joined, shortened};
use crate::mail::MailAccount;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::commands::{self, mail};
use crate::referee::correspondence::{Envelope, FetchResult, MailState, MonthSoFar, Outgoing, Schedule};
use crate::referee::folder::Folder;
use crate::referee::next_command::NextCommand;

pub fn login(campaign: &CampaignArg, outcome: &mut Outcome) -> Result<(), Failure> {
    let header = CampaignFile::open_header(&Folder::find(campaign.given())?.workbook)?;
    let mut client = mail::client(&header, typed_or_piped_password)?;
    let account = client.account().clone();
    mail::send_test(&header, &mut client)?;

    let unstored = client.store_password();
    let fetch = account.fetch.as_ref().ok().map(ToString::to_string);
    let servers = fetch
        .as_ref()
        .map_or(format!("{} works", account.send), |fetch| format!("{} and {fetch} both work", account.send));
    outcome.say(printable(&format!("{servers}, and a test mail has gone to {}.", account.address)));
    outcome.say(if unstored.is_none() { "The password is in this computer's credential store." } else { "" });
    outcome.field("campaign", &*header.campaign.name);
    outcome.field("send_server", account.send.to_string());
    outcome.field("fetch_server", fetch);
    outcome.field("stored", unstored.is_none());
    outcome.found.problems.extend(account.fetch.err().map(Problem::into_warning).into_iter().chain(unstored));
    outcome.found.next = NextCommand::in_folder(&Folder::around(campaign.given()));
    Ok(())
}

/// Asks for the password on a terminal, and otherwise reads a line, so that a password manager may pipe it in.
fn typed_or_piped_password(account: &MailAccount) -> Option<String> {
    if io::stdin().is_terminal() {
        ask::password(account)
    } else {
        io::stdin().lines().next()?.ok().filter(|it| !it.is_empty())
    }
}

pub fn fetch(campaign: &CampaignArg, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, mut month) = mail::open_locked(campaign.given())?;
    let mut client = mail::client(&month.opened, ask::password)?;
    if mail::fetch(&mut month, &mut client, outcome)? {
        outcome.found.next = NextCommand::after(&month);
    }
    outcome.name_month(&month.opened.campaign);
    Ok(())
}

#[derive(clap::Args)]
pub struct ReplyArgs {
    #[command(flatten)]
    campaign: CampaignArg,
    /// Also draft a reminder, with their form, for each player who hasn't been heard from
    #[arg(long)]
    remind: bool,
}

pub fn reply(arguments: &ReplyArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, month) = mail::open_locked(arguments.campaign.given())?;
    let replies = mail::draft_replies(&month, arguments.remind, &mut outcome.found)?;
    outcome.say(if replies.is_empty() { "There is nothing new to answer.".into() } else { table(&replies) });
    outcome.list("drafts", replies.iter().map(|mail| json(&mail.envelope)));
    outcome.name_month(&month.opened.campaign);
    outcome.found.next = NextCommand::after(&month);
    Ok(())
}

#[derive(clap::Args)]
pub struct SendArgs {
    #[command(flatten)]
    campaign: CampaignArg,
    /// Send them without asking
    #[arg(long, short)]
    yes: bool,
    /// Send nothing, and record that you have sent the drafts by hand
    #[arg(long, conflicts_with = "again")]
    mark_sent: bool,
    /// Send this player their report even if it has gone before; repeatable
    #[arg(long, value_name = "PLAYER", value_parser = name)]
    again: Vec<Name>,
}

pub fn send(arguments: &SendArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, mut month) = mail::open_locked(arguments.campaign.given())?;
    mail::check_names(&arguments.again, &month)?;
    let unsent = month.make(&month.unsent(&arguments.again)?)?;
    outcome.list("sent", []);
    if unsent.is_empty() {
        outcome.say("There is nothing to send.");
    } else if arguments.mark_sent {
        let drafted = mail::mark_drafts_sent(&unsent, &mut month)?;
        outcome.say(match joined(drafted.iter().map(|mail| mail.envelope.in_words()), "and") {
            marked if marked.is_empty() => "There are no new drafts, so none can have been sent.".into(),
            marked => printable(&format!("Recorded as sent by hand: {marked}.")),
        });
        outcome.list("marked", drafted.iter().map(|mail| json(&mail.envelope)));
    } else {
        confirm_and_send(unsent, arguments, &mut month, outcome)?;
    }
    outcome.name_month(&month.opened.campaign);
    if !outcome.found.has_failed {
        outcome.found.next = NextCommand::after(&month);
    }
    Ok(())
}

fn confirm_and_send(
    mut unsent: Vec<Outgoing>,
    arguments: &SendArgs,
    month: &mut MonthSoFar,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let mut client = mail::client(&month.opened, ask::password)?;
    outcome.found.written.extend(month.draft_to_send(&mut unsent, &Schedule::now())?);
    let mut to_go = Vec::new();
    for mail in unsent {
        let envelope = &mail.envelope;
        let is_in_doubt =
            envelope.state == MailState::InDoubt && !arguments.again.contains(&envelope.key.player);
        let question =
            format!("{} may or may not have gone. Send it again?", capitalised(&envelope.in_words()));
        let answer = if is_in_doubt { ask::yes_or_no(&question) } else { Some(true) };
        match answer {
            Some(true) => to_go.push(mail),
            Some(false) => month.mark_sent(&[&mail])?,
            None => outcome.found.problems.push(envelope.may_not_have_gone()),
        }
    }
    if to_go.is_empty() {
        return Ok(());
    } else if arguments.yes {
        outcome.say(table(&to_go));
    } else {
        ask::tell(&table(&to_go));
        if ask::yes_or_no(&format!("Send {}?", count(to_go.len() as i64, "mail", "mails"))) != Some(true) {
            outcome.say("Nothing was sent. To send without being asked, add --yes.");
            return Ok(());
        }
    }
    mail::send(&to_go, &mut client, &mut month.record, outcome);
    Ok(())
}

/// Runs `hexreeve run`. It asks for the password only from the menu, since nobody watches a scheduled run.
pub fn run(campaign: &CampaignArg, is_from_menu: bool, outcome: &mut Outcome) -> Result<(), Failure> {
    outcome.field("resolved", false);
    ["sent", "fetched", "waiting"].into_iter().for_each(|name| outcome.list(name, []));
    let ask_password = if is_from_menu { ask::password } else { |_: &_| None };
    commands::run::run(&Folder::around(campaign.given()), ask_password, outcome)
}

pub fn json(Envelope { key, state, to, subject, draft, .. }: &Envelope) -> Value {
    json!({
        "kind": key.kind,
        "month": key.month.to_string(),
        "player": Some(key.player.as_str()).filter(|player| !player.is_empty()),
        "email": to,
        "subject": subject,
        "draft": draft.as_ref().map(|draft| draft.to_string_lossy()),
        "in_doubt": *state == MailState::InDoubt,
    })
}

fn table<'a>(mails: impl IntoIterator<Item = &'a Outgoing>) -> String {
    let mut table = TextTable::new(&["To", "Address", "Subject"]);
    for Outgoing { mail, .. } in mails {
        let address = if mail.to.is_empty() { "(none)".into() } else { mail.to.join(", ") };
        table.row([mail.addressee.to_string(), address, mail.subject.clone()]);
    }
    table.text()
}

pub fn tell_sent(sent: &[&Envelope], outcome: &mut Outcome) {
    if !sent.is_empty() {
        outcome.say(printable(&format!("Sent {}.", joined(sent.iter().map(|mail| mail.in_words()), "and"))));
    }
    outcome.list("sent", sent.iter().copied().map(json));
}

pub fn tell_fetched(fetched: &FetchResult, outcome: &mut Outcome) {
    let mut table = TextTable::new(&["Mail from", "Subject"]);
    let mut list = Vec::new();
    for (path, postmark) in &fetched.saved {
        table.row([postmark.sender.clone().unwrap_or_default(), shortened(&postmark.subject, 70)]);
        let file = path.to_string_lossy();
        list.push(json!({ "file": file, "from": postmark.sender, "subject": postmark.subject }));
    }
    outcome.list("fetched", list);
    if !fetched.saved.is_empty() {
        outcome.say(table.text());
    } else if fetched.is_complete() {
        outcome.say("There is no new mail.");
    }
}
