//! `hexreeve players`.

use std::path::PathBuf;

use super::options::Destination;
use super::outcome::Outcome;
use super::post;
use super::terminal::heading;
use crate::base::count;
use crate::desk::{Desk, Failure};
use crate::sheets::Strictness;

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign: a workbook, or a folder of CSV files
    campaign: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let mut desk = Desk::open(&arguments.campaign, Strictness::Strict)?;
    desk.check_log();
    desk.check_players()?;
    outcome.problems = desk.problems();
    let (folder, mut outputs) = (arguments.destination.folder(&arguments.campaign), Vec::new());
    let packets = post::unpack(desk.packets(&folder)?, &mut outputs);
    outcome.written =
        arguments.destination.write(&outputs, &folder, std::slice::from_ref(&arguments.campaign))?;

    let (name, month) = (&desk.campaign.name, desk.campaign.state.month);
    outcome.say(match packets.len() {
        0 => "No realm or corporation has a Player, so there is nothing to send.".into(),
        number => heading(&format!(
            "{name}, {}: reports for {}",
            month.in_words(),
            count(number as i64, "player", "players")
        )),
    });
    post::tell_packets(&packets, outcome);
    outcome.field("campaign", &**name);
    outcome.field("month", month.to_string());
    Ok(())
}
