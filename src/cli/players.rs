//! `hexreeve players`.

use super::options::{CampaignArg, DestinationArgs};
use super::outcome::Outcome;
use super::packets;
use super::terminal::{heading, printable};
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
        0 => "No realm or corporation has a Player, so there are no reports.".into(),
        number => heading(&format!("{name}, {when}: reports for {}", count(number, "player", "players"))),
    });
    packets::tell_drafts(&drafts, outcome);
    if let Some(folder) = outcome.found.written.paths.first().and_then(|path| path.parent())
        && !drafts.is_by_mail
    {
        let folder = printable(&folder.to_string_lossy());
        outcome.files_in_words =
            Some(format!("Wrote the reports in {folder}. To print one, open its .html file."));
    }
    outcome.name_month(&opened.campaign);
    Ok(())
}
