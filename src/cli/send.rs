//! `hexreeve send`.

use super::options::{CampaignArg, name};
use super::outcome::Outcome;
use super::terminal::printable;
use super::{ask, mails};
use crate::base::{Failure, Name, capitalised, count, joined};
use crate::referee::commands::mail;
use crate::referee::correspondence::{MailState, MonthSoFar, Outgoing, Schedule};
use crate::referee::next_command::NextCommand;

#[derive(clap::Args)]
pub struct SendArgs {
    #[command(flatten)]
    which: CampaignArg,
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

pub fn run(arguments: &SendArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, mut month) = mail::open_locked(arguments.which.given())?;
    mail::check_names(&arguments.again, &month)?;
    let unsent = month.unsent(&arguments.again)?;
    outcome.list("sent", []);
    if unsent.is_empty() {
        outcome.say("There is nothing to send.");
    } else if arguments.mark_sent {
        let drafted = mail::mark_drafts_sent(&unsent, &mut month)?;
        outcome.say(match joined(drafted.iter().map(|mail| mail.in_words()), "and") {
            marked if marked.is_empty() => "There are no new drafts, so none can have been sent.".into(),
            marked => printable(&format!("Recorded as sent by hand: {marked}.")),
        });
        outcome.list("marked", drafted.into_iter().map(mails::json));
    } else {
        send(unsent, arguments, &mut month, outcome)?;
    }
    outcome.name_month(&month.opened.campaign);
    if !outcome.found.has_failed {
        outcome.found.next = NextCommand::in_folder(&month.folder.path);
    }
    Ok(())
}

fn send(
    mut unsent: Vec<Outgoing>,
    arguments: &SendArgs,
    month: &mut MonthSoFar,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let mut client = mail::client(&month.opened, ask::password)?;
    Schedule::now().mark_overdue(&mut unsent, &month.opened.campaign);
    outcome.found.written.extend(month.draft(&unsent)?);
    let mut to_go = Vec::new();
    for mail in unsent {
        let is_in_doubt = mail.standing == MailState::InDoubt && !arguments.again.contains(&mail.key.player);
        let question = format!("{} may or may not have gone. Send it again?", capitalised(&mail.in_words()));
        let answer = if is_in_doubt { ask::yes_or_no(&question) } else { Some(true) };
        match answer {
            Some(true) => to_go.push(mail),
            Some(false) => month.mark_sent(&[&mail])?,
            None => outcome.found.problems.push(mail.may_not_have_gone()),
        }
    }
    if to_go.is_empty() {
        return Ok(());
    } else if arguments.yes {
        outcome.say(mails::table(&to_go));
    } else {
        ask::tell(&mails::table(&to_go));
        if ask::yes_or_no(&format!("Send {}?", count(to_go.len() as i64, "mail", "mails"))) != Some(true) {
            outcome.say("Nothing was sent. To send without being asked, add --yes.");
            return Ok(());
        }
    }
    mail::send(&to_go, &mut client, &mut month.record, outcome);
    Ok(())
}
