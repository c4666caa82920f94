//! `hexreeve reply`.

use super::mails;
use super::options::CampaignArg;
use super::outcome::Outcome;
use crate::referee::campaign_file::Failure;
use crate::referee::correspondence::Outgoing;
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
    let (_lock, month) = arguments.which.month_so_far()?;
    let mut replies = month.receipts()?;
    if arguments.remind {
        replies.extend(month.reminders()?);
    }
    replies.retain(Outgoing::is_new);
    outcome.written.extend(month.draft(&replies)?);
    outcome.say(if replies.is_empty() {
        "There is nothing new to answer.".into()
    } else {
        mails::table(&replies)
    });
    outcome.list("drafts", replies.iter().map(mails::json));
    mails::tell_month(&month, outcome);
    outcome.next = NextCommand::in_folder(&month.folder.path);
    Ok(())
}
