//! `hexreeve verify`.

use std::path::PathBuf;

use super::differences::{DifferenceJson, table};
use super::options::{Leniency, ReturnPaths};
use super::outcome::Outcome;
use super::terminal::heading;
use crate::base::{Failure, count};
use crate::referee::commands::verify::{Verified, verify};

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// The campaign as it was before the month was resolved
    before: PathBuf,
    /// The campaign of the month after, as it is now
    after: PathBuf,
    #[command(flatten)]
    returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
}

pub fn run(arguments: &VerifyArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let VerifyArgs { before, after, returns, leniency } = arguments;
    let Verified { resolved, replayed, is_the_next_month, differences } =
        verify(before, after, &returns.orders, leniency.strictness(), &mut outcome.found)?;
    let found: Vec<DifferenceJson> = differences.into_iter().map(Into::into).collect();
    let file = arguments.after.display();
    outcome.say(heading(&match found.len() as i64 {
        0 => format!("{file} is just what {resolved} resolves to"),
        n => format!("{file} differs in {} from what {resolved} resolves to", count(n, "place", "places")),
    }));
    outcome.say(table(&found, ["The turn gives", "The file has"]));
    if !is_the_next_month {
        outcome.say("The second campaign is not of the month after the first. Are these the right two, in that order?");
    } else if !found.is_empty() && arguments.returns.orders.is_empty() {
        outcome.say("If the month had returns, give them with --orders. The archive has them, in that month's folder.");
    }
    outcome.found.has_failed = !found.is_empty();
    outcome.name_month(&replayed.campaign);
    outcome.field("differences", found);
    Ok(())
}
