//! `hexreeve players`.

use super::options::{CampaignArg, Destination};
use super::outcome::Outcome;
use super::packets;
use super::terminal::heading;
use crate::base::count;
use crate::formats::Output;
use crate::referee::campaign_file::{CampaignFile, Failure};
use crate::referee::correspondence::{MailRecord, Review};
use crate::referee::next_command::NextCommand;
use crate::tables::Strictness;

#[derive(clap::Args)]
pub struct PlayersArgs {
    #[command(flatten)]
    which: CampaignArg,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &PlayersArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_locks, campaign) = (arguments.destination.lock(&arguments.which)?, arguments.which.find()?);
    outcome.problems = campaign.open_elsewhere();
    let mut opened = CampaignFile::open(&campaign.workbook, Strictness::Strict)?;
    campaign.check_name(&opened)?;
    opened.check_log();
    opened.check_players()?;
    outcome.problems.extend(opened.problems());
    let (folder, editions) = (arguments.destination.folder(&campaign), campaign.editions());
    let (workbook, record) =
        (opened.as_stored(&campaign.workbook)?, MailRecord::open(&campaign, &opened.campaign.name)?);
    let packets =
        Review::new(&opened.campaign, workbook.digest(), &editions, &record).all(opened.packets(&folder)?);
    let mut batch =
        arguments.destination.batch(Vec::new(), &folder, std::slice::from_ref(&campaign.workbook));
    // The archive has the referee's whole workbook, so none is begun in a folder that may be given to the players.
    if campaign.is_whole() || Output::is_same_place(&folder, &campaign.path) {
        editions.add(
            &opened.campaign,
            &workbook,
            packets.iter().map(|packet| &packet.mail),
            &mut batch.records,
        )?;
    }
    let packets = packets::unpack(packets, &mut batch.outputs);
    outcome.written = batch.write()?;
    outcome.next = NextCommand::in_folder(&folder);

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
