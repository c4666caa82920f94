//! `hexreeve players`.

use std::path::PathBuf;

use super::correspondence;
use super::options::Destination;
use super::outcome::Outcome;
use super::terminal::heading;
use crate::base::count;
use crate::campaign_file::{CampaignFile, Failure};
use crate::sheets::Strictness;

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign: a workbook, or a folder of CSV files
    campaign: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let mut opened = CampaignFile::open(&arguments.campaign, Strictness::Strict)?;
    opened.check_log();
    opened.check_players()?;
    outcome.problems = opened.problems();
    let (folder, mut outputs) = (arguments.destination.folder(&arguments.campaign), Vec::new());
    let packets = correspondence::unpack(opened.packets(&folder)?, &mut outputs);
    outcome.written =
        arguments.destination.write(&outputs, &folder, std::slice::from_ref(&arguments.campaign))?;

    let (name, month) = (&opened.campaign.name, opened.campaign.state.month);
    outcome.say(match packets.len() {
        0 => "No realm or corporation has a Player, so there is nothing to send.".into(),
        number => heading(&format!(
            "{name}, {}: reports for {}",
            month.in_words(),
            count(number as i64, "player", "players")
        )),
    });
    correspondence::tell_packets(&packets, outcome);
    outcome.field("campaign", &**name);
    outcome.field("month", month.to_string());
    Ok(())
}
