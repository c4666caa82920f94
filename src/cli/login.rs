//! `hexreeve login`.

use std::io::{self, IsTerminal};

use super::ask;
use super::options::CampaignArg;
use super::outcome::Outcome;
use super::terminal::printable;
use crate::base::Failure;
use crate::mail::MailAccount;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::commands::mail;
use crate::referee::folder::Folder;
use crate::referee::next_command::NextCommand;

pub fn run(which: &CampaignArg, outcome: &mut Outcome) -> Result<(), Failure> {
    let header = CampaignFile::open_header(&Folder::find(which.given())?.workbook)?;
    let mut client = mail::client(&header, password)?;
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
    outcome
        .found
        .problems
        .extend(account.fetch.err().map(|problem| problem.excused()).into_iter().chain(unstored));
    outcome.found.next = NextCommand::in_folder(&Folder::around(which.given()));
    Ok(())
}

/// A password manager may pipe it in.
fn password(account: &MailAccount) -> Option<String> {
    if io::stdin().is_terminal() {
        ask::password(account)
    } else {
        io::stdin().lines().next()?.ok().filter(|it| !it.is_empty())
    }
}
