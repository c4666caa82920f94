//! `hexreeve players`.

use super::next::Next;
use super::options::{Destination, Which};
use super::outcome::Outcome;
use super::packets;
use super::terminal::heading;
use crate::base::count;
use crate::campaign_file::{CampaignFile, Failure};
use crate::sheets::Strictness;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_locks, campaign) = (arguments.destination.lock(&arguments.which)?, arguments.which.find()?);
    outcome.problems = campaign.open_elsewhere();
    let mut opened = CampaignFile::open(&campaign.workbook, Strictness::Strict)?;
    campaign.check_name(&opened)?;
    opened.check_log();
    opened.check_players()?;
    outcome.problems.extend(opened.problems());
    let (folder, mut outputs) = (arguments.destination.folder(&campaign), Vec::new());
    let packets = packets::unpack(campaign.packets(&opened, &folder)?, &mut outputs);
    outcome.written = arguments.destination.batch(outputs, &folder, &[campaign.workbook]).write()?;
    outcome.next = Next::in_folder(&folder);

    let (name, month) = (&opened.campaign.name, opened.campaign.state.month);
    outcome.say(match packets.len() {
        0 => "No realm or corporation has a Player, so there is nothing to send.".into(),
        number => heading(&format!(
            "{name}, {}: reports for {}",
            opened.campaign.state.month_in_words(),
            count(number as i64, "player", "players")
        )),
    });
    packets::tell_packets(&packets, outcome);
    outcome.field("campaign", &**name);
    outcome.field("month", month.to_string());
    Ok(())
}
