//! `hexreeve reply`.

use super::mails;
use super::options::CampaignArg;
use super::outcome::Outcome;
use crate::base::Failure;
use crate::referee::commands::mail;
use crate::referee::next_command::NextCommand;

#[derive(clap::Args)]
pub struct ReplyArgs {
    #[command(flatten)]
    which: CampaignArg,
    /// Also draft a reminder, with their form, for each player who hasn't been heard from
    #[arg(long)]
    remind: bool,
}

pub fn run(arguments: &ReplyArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, month) = mail::open_locked(arguments.which.given())?;
    let replies = mail::draft_replies(&month, arguments.remind, &mut outcome.found)?;
    outcome.say(if replies.is_empty() {
        "There is nothing new to answer.".into()
    } else {
        mails::table(&replies)
    });
    outcome.list("drafts", replies.iter().map(mails::json));
    outcome.name_month(&month.opened.campaign);
    outcome.found.next = NextCommand::in_folder(&month.folder.path);
    Ok(())
}
