//! `hexreeve players`.

use super::options::{CampaignArg, DestinationArgs};
use super::outcome::Outcome;
use super::packets;
use super::terminal::heading;
use crate::base::{Failure, count};
use crate::referee::commands::players::write_reports;

#[derive(clap::Args)]
pub struct PlayersArgs {
    #[command(flatten)]
    campaign: CampaignArg,
    #[command(flatten)]
    destination: DestinationArgs,
}

pub fn run(arguments: &PlayersArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (opened, drafts) =
        write_reports(arguments.campaign.given(), &arguments.destination.get(), &mut outcome.found)?;
    let name = &opened.campaign.name;
    let when = opened.campaign.state.month_in_words();
    outcome.say(match drafts.packets.len() as i64 {
        0 => "No realm or corporation has a Player, so there is nothing to send.".into(),
        number => heading(&format!("{name}, {when}: reports for {}", count(number, "player", "players"))),
    });
    packets::tell_drafts(&drafts, outcome);
    outcome.name_month(&opened.campaign);
    Ok(())
}
