//! `hexreeve login`.

use std::io::{self, IsTerminal};

use jiff::Timestamp;

use super::options::CampaignArg;
use super::outcome::Outcome;
use super::terminal::printable;
use super::{ask, mails};
use crate::mail::MailAccount;
use crate::referee::campaign_file::{CampaignFile, Failure};
use crate::referee::correspondence::{MailKind, Outgoing};
use crate::referee::next_command::NextCommand;

pub fn run(which: &CampaignArg, outcome: &mut Outcome) -> Result<(), Failure> {
    let header = CampaignFile::open_header(&which.find()?.workbook)?;
    let mut client = mails::client(&header, password)?;
    let account = client.account().clone();
    client.sign_in_afresh().map_err(|problem| vec![problem])?;

    let (now, month) = (Timestamp::now(), header.campaign.state.month);
    let text = format!("hexreeve can send mail as you, by way of {}.\n", account.send);
    let test = Outgoing::to_referee(&header, &account, (month, MailKind::Resolved), "a test", text);
    // A mailbox would drop a second test that had the first one's id.
    let bytes = test.mail.as_sent(now, now.as_second().unsigned_abs() as usize);
    client.send(&test.mail.to, &bytes, &mut || true).map_err(|trouble| {
        vec![
            trouble
                .of_one_mail("the test mail", test.address)
                .unwrap_or_else(|| trouble.of_sending(&account)),
        ]
    })?;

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
    outcome.problems.extend(account.fetch.err().map(|problem| problem.excused()).into_iter().chain(unstored));
    outcome.next = NextCommand::in_folder(&which.around());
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
