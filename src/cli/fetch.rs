//! `hexreeve fetch`.

use super::options::CampaignArg;
use super::outcome::Outcome;
use super::{ask, mails};
use crate::referee::campaign_file::Failure;
use crate::referee::next_command::NextCommand;

pub fn run(which: &CampaignArg, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, mut month) = which.month_so_far()?;
    let mut client = mails::client(&month.opened, ask::password)?;
    if mails::fetch(&mut month, &mut client, outcome) {
        outcome.next = NextCommand::in_folder(&month.folder.path);
    }
    mails::tell_month(&month, outcome);
    Ok(())
}
