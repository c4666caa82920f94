//! `hexreeve book`.

use super::options::{CampaignArg, DestinationArgs, name};
use super::outcome::Outcome;
use super::progress;
use super::terminal::{heading, printable};
use crate::base::{Failure, Name};
use crate::referee::commands::book::{book, draft_for_players};

#[derive(clap::Args)]
pub struct BookArgs {
    #[command(flatten)]
    campaign: CampaignArg,
    /// Make one player's own book, from only what they knew in each month
    #[arg(long = "for", value_name = "PLAYER", value_parser = name)]
    reader: Option<Name>,
    /// Also draft a mail to each player with the book, which shows them every realm's land and battles
    #[arg(long, conflicts_with = "reader")]
    to_players: bool,
    #[command(flatten)]
    destination: DestinationArgs,
}

pub fn run(arguments: &BookArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    const OPEN_IT: &str = "Open it in a browser.";
    let BookArgs { campaign, reader, to_players, destination } = arguments;
    let (opened, maps) = book(
        campaign.given(),
        reader.as_ref(),
        &destination.get(),
        progress::bar("months"),
        &mut outcome.found,
    )?;
    outcome.say(heading(&format!("The book of {}", opened.campaign.name)));
    outcome.say(printable(&match reader {
        Some(player) => {
            format!("It has only what {player} has known, so they may have it at any time. {OPEN_IT}")
        }
        None => format!(
            "It shows every realm's land and battles, so give it to the players only when you \
                     choose. {OPEN_IT}"
        ),
    }));
    outcome.name_month(&opened.campaign);
    outcome
        .field("book", outcome.found.written.paths.first().map(|path| path.to_string_lossy().into_owned()));
    outcome.field("maps", maps);
    if *to_players {
        draft_for_players(campaign.given(), &mut outcome.found)?;
    }
    Ok(())
}
