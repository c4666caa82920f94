//! `hexreeve run`.

use super::ask;
use super::options::CampaignArg;
use super::outcome::Outcome;
use crate::base::Failure;
use crate::referee::commands;
use crate::referee::folder::Folder;

/// Runs the command. It asks for the password only from the menu, since nobody watches a scheduled run.
pub fn run(campaign: &CampaignArg, is_from_menu: bool, outcome: &mut Outcome) -> Result<(), Failure> {
    outcome.field("resolved", false);
    ["sent", "fetched", "waiting"].into_iter().for_each(|name| outcome.list(name, []));
    let ask_password = if is_from_menu { ask::password } else { |_: &_| None };
    commands::run::run(&Folder::around(campaign.given()), ask_password, outcome)
}
