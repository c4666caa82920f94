//! `hexreeve turn`.

use super::ask;
use super::options::{CampaignArg, DestinationArgs, Leniency, ReturnPaths};
use super::outcome::Outcome;
use super::progress;
use crate::base::Failure;
use crate::referee::commands::turn::{TurnOptions, turn};

#[derive(clap::Args)]
pub struct TurnArgs {
    #[command(flatten)]
    pub campaign: CampaignArg,
    #[command(flatten)]
    pub returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
    /// Resolve this many months, the later ones with no word from the players, and write each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1200))]
    months: u16,
    /// End the game with this month, so that the reports give the final standings
    #[arg(long)]
    last: bool,
    /// Resolve the month even if it is held, as when too few players have been heard from
    #[arg(long)]
    anyway: bool,
    /// Resolve and report, but write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    destination: DestinationArgs,
}

pub fn run(arguments: &TurnArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let TurnArgs { campaign, returns, leniency, .. } = arguments;
    let options = TurnOptions {
        later_months: arguments.months - 1,
        is_last: arguments.last,
        anyway: arguments.anyway,
        is_dry: arguments.dry_run,
        destination: arguments.destination.get(),
        unattended: None,
        progress: progress::bar("months"),
    };
    turn(campaign.given(), &returns.orders, leniency.strictness(), &options, ask::password, outcome)
}
