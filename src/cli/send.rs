//! `hexreeve send`.

use super::options::{CampaignArg, name};
use super::outcome::Outcome;
use super::terminal::printable;
use super::{ask, mails};
use crate::base::{Code, Name, Place, Problem, capitalised, count, joined, suggest};
use crate::referee::campaign_file::Failure;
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
    let (_lock, mut month) = arguments.which.month_so_far()?;
    check_names(&arguments.again, &month)?;
    let unsent = month.unsent(&arguments.again)?;
    outcome.list("sent", []);
    if unsent.is_empty() {
        outcome.say("There is nothing to send.");
    } else if arguments.mark_sent {
        mark_sent(&unsent, &mut month, outcome)?;
    } else {
        send(unsent, arguments, &mut month, outcome)?;
    }
    mails::tell_month(&month, outcome);
    outcome.next = NextCommand::in_folder(&month.folder.path).filter(|_| !outcome.has_failed);
    Ok(())
}

fn check_names(typed: &[Name], month: &MonthSoFar) -> Result<(), Failure> {
    let players: Vec<&Name> = month.roll_call.players.iter().map(|(player, _)| &player.name).collect();
    let Some(unknown) = typed.iter().find(|name| !players.contains(name)) else { return Ok(()) };
    let names: Vec<&str> = players.iter().map(|name| name.as_str()).collect();
    let cure = suggest(unknown.as_str(), &names, "use a name from the Player column of Realms");
    Err(vec![Problem::error(
        Code::UnknownName,
        Place::default(),
        format!("\"{unknown}\" is not a player"),
        cure,
    )])
}

fn mark_sent(unsent: &[Outgoing], month: &mut MonthSoFar, outcome: &mut Outcome) -> Result<(), Failure> {
    // A draft that is out of date may be what went first, but it is no correction.
    let is_drafted = |mail: &&Outgoing| {
        mail.files.last().is_some_and(|draft| {
            draft.is_on_disk() || mail.standing != MailState::Changed && draft.path.exists()
        })
    };
    let drafted: Vec<&Outgoing> = unsent.iter().filter(is_drafted).collect();
    month.mark_sent(&drafted)?;
    outcome.say(match joined(drafted.iter().map(|mail| mail.in_words()), "and") {
        marked if marked.is_empty() => "There are no new drafts, so none can have been sent.".into(),
        marked => printable(&format!("Recorded as sent by hand: {marked}.")),
    });
    outcome.list("marked", drafted.into_iter().map(mails::json));
    Ok(())
}

fn send(
    mut unsent: Vec<Outgoing>,
    arguments: &SendArgs,
    month: &mut MonthSoFar,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    let mut client = mails::client(&month.opened, ask::password)?;
    Schedule::now().mark_overdue(&mut unsent, &month.opened.campaign);
    outcome.written.extend(month.draft(&unsent)?);
    let mut to_go = Vec::new();
    for mail in unsent {
        let is_in_doubt = mail.standing == MailState::InDoubt && !arguments.again.contains(&mail.key.player);
        let question = format!("{} may or may not have gone. Send it again?", capitalised(&mail.in_words()));
        match if is_in_doubt { ask::yes_or_no(&question) } else { Some(true) } {
            Some(true) => to_go.push(mail),
            Some(false) => month.mark_sent(&[&mail])?,
            None => outcome.problems.push(mail.may_not_have_gone()),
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
    mails::send(&to_go, &mut client, &mut month.record, outcome);
    Ok(())
}
