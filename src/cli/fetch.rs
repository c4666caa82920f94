//! `hexreeve fetch`.

use super::ask;
use super::options::CampaignArg;
use super::outcome::Outcome;
use crate::base::Failure;
use crate::referee::commands::mail;
use crate::referee::next_command::NextCommand;

pub fn run(which: &CampaignArg, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, mut month) = mail::open_locked(which.given())?;
    let mut client = mail::client(&month.opened, ask::password)?;
    if mail::fetch(&mut month, &mut client, outcome) {
        outcome.found.next = NextCommand::in_folder(&month.folder.path);
    }
    outcome.name_month(&month.opened.campaign);
    Ok(())
}
