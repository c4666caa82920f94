//! The steps of the mail commands: `login`, `fetch`, `reply` and `send`. `run` uses some of them too.

use std::path::Path;

use jiff::Timestamp;

use super::findings::Findings;
use super::observer::{CommandEvent, Observer};
use crate::base::{Failure, Name, Place, Problem};
use crate::game::campaign::Player;
use crate::mail::{MailAccount, MailClient};
use crate::referee::campaign_file::{CampaignFile, MailKind};
use crate::referee::correspondence::{self, FetchResult, MailRecord, MailState, MonthSoFar, Outgoing};
use crate::referee::folder::{Folder, Lock};

/// Opens the month and locks its folder, even if a workbook was named, since the folder has the one record of mail.
pub fn open_locked(given: Option<&Path>) -> Result<(Lock, MonthSoFar), Failure> {
    Ok((Lock::on(&Folder::around(given))?, MonthSoFar::open(Folder::find(given)?)?))
}

pub fn client(
    opened: &CampaignFile,
    ask_password: fn(&MailAccount) -> Option<String>,
) -> Result<MailClient, Failure> {
    Ok(MailClient::new(opened.mail_account()?, ask_password)?)
}

/// Signs in afresh, and sends the referee a test mail.
pub fn send_test(header: &CampaignFile, client: &mut MailClient) -> Result<(), Problem> {
    let account = client.account().clone();
    client.sign_in_afresh()?;
    let now = Timestamp::now();
    let text = format!("hexreeve can send mail as you, by way of {}.\n", account.send);
    let kind = (header.campaign.state.month, MailKind::Resolved);
    let test = Outgoing::to_referee(header, &account, kind, "a test", text);
    // A mailbox would drop a second test that had the first one's id.
    let bytes = test.mail.as_sent(now, now.as_second().unsigned_abs() as usize);
    client.send(&test.mail.to, &bytes, &mut || true).map_err(|error| {
        error
            .mail_problem("the test mail", test.envelope.address)
            .unwrap_or_else(|| error.server_problem(&account))
    })
}

/// Saves the players' mail in the inbox, and opens the month again if any came. Returns whether all was fetched.
pub fn fetch(
    month: &mut MonthSoFar,
    client: &mut MailClient,
    observer: &mut impl Observer,
) -> Result<bool, Failure> {
    let fetched = correspondence::fetch(&month.folder, &month.opened.campaign, &mut month.record, client);
    let is_complete = fetched.is_complete();
    let has_come = !fetched.saved.is_empty();
    report_fetched(fetched, observer);
    if is_complete && has_come {
        *month = MonthSoFar::open(month.folder.clone())?;
    }
    Ok(is_complete)
}

pub fn report_fetched(fetched: FetchResult, observer: &mut impl Observer) {
    observer.tell(CommandEvent::Fetched(&fetched));
    observer.findings().written.paths.extend(fetched.saved.into_iter().map(|(path, _)| path));
    observer.findings().report(fetched.problems);
}

/// Drafts each receipt that has something new to say, and each such reminder if `remind` is set.
pub fn draft_replies(
    month: &MonthSoFar,
    remind: bool,
    found: &mut Findings,
) -> Result<Vec<Outgoing>, Failure> {
    let mut replies = month.receipts(|_, state| state.is_new())?;
    let mut reminders = month.reminders(|_| remind);
    reminders.retain(|reminder| reminder.state.is_new());
    replies.extend(month.make(&reminders)?);
    found.written.extend(month.draft(&replies)?);
    Ok(replies)
}

/// Sends the mails, and returns whether the server lasted to the end.
pub fn send(
    mails: &[Outgoing],
    client: &mut MailClient,
    record: &mut MailRecord,
    observer: &mut impl Observer,
) -> bool {
    let correspondence::SendResult { sent, problems, was_stopped } =
        correspondence::send(mails, client, record);
    observer.tell(CommandEvent::Sent(&sent));
    observer.findings().report(problems);
    !was_stopped
}

/// Refuses a name that is no player's.
pub fn check_names(typed: &[Name], month: &MonthSoFar) -> Result<(), Problem> {
    let state = &month.opened.campaign.state;
    typed
        .iter()
        .try_for_each(|name| Player::called(name, state).map(drop))
        .map_err(|fault| Problem::at(Place::default(), fault))
}

/// Records that the referee has sent each unsent mail that has a draft, and returns those mails.
pub fn mark_drafts_sent<'a>(
    unsent: &'a [Outgoing],
    month: &mut MonthSoFar,
) -> Result<Vec<&'a Outgoing>, Failure> {
    // A draft that is out of date may be what went first, but it is no correction.
    let is_drafted = |mail: &&Outgoing| {
        mail.files.last().is_some_and(|draft| {
            draft.is_on_disk() || mail.envelope.state != MailState::Changed && draft.path.exists()
        })
    };
    let drafted: Vec<&Outgoing> = unsent.iter().filter(is_drafted).collect();
    month.mark_sent(&drafted)?;
    Ok(drafted)
}
