//! `hexreeve collect`.

use super::options::{CampaignArg, DestinationArgs, ReturnPaths, wrong_usage};
use super::outcome::Outcome;
use super::packets;
use super::terminal::heading;
use crate::base::{Failure, count};
use crate::referee::commands::collect::collect;
use crate::referee::folder::Folder;

#[derive(clap::Args)]
pub struct CollectArgs {
    #[command(flatten)]
    pub campaign: CampaignArg,
    #[command(flatten)]
    pub returns: ReturnPaths,
    #[command(flatten)]
    destination: DestinationArgs,
    /// Let a player's order take the place of a row of yours that it contradicts
    #[arg(long)]
    anyway: bool,
}

impl CollectArgs {
    pub fn check(&self) -> Result<(), clap::Error> {
        let has_returns = Folder::is_given(self.campaign.given()) || !self.returns.orders.is_empty();
        if has_returns { Ok(()) } else { Err(wrong_usage("say where the orders are, with --orders <PATH>")) }
    }
}

pub fn run(arguments: &CollectArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let CollectArgs { campaign, returns: ReturnPaths { orders }, destination, anyway } = arguments;
    let (opened, returns) =
        &collect(campaign.given(), orders, &destination.get(), *anyway, &mut outcome.found)?;
    let name = &opened.campaign.name;
    let counted = count(returns.sorted.heard_from().len() as i64, "player", "players");
    outcome.say(heading(&format!(
        "{name}, {}: the orders of {counted} are collected",
        opened.campaign.state.month_in_words()
    )));
    packets::tell_returns(returns, outcome);
    outcome.tell_of_upgrade(opened.format);
    outcome.name_month(&opened.campaign);
    Ok(())
}
