//! `hexreeve verify`.

use std::path::{Path, PathBuf};

use super::differences::{DifferenceJson, table};
use super::options::{Leniency, ReturnPaths};
use super::outcome::Outcome;
use super::terminal::heading;
use crate::base::count;
use crate::referee::campaign_file::{CampaignFile, Failure, WorkbookSource};
use crate::referee::folder::Archive;
use crate::referee::returns::{MonthReturns, ReturnFiles};
use crate::tables::differences::differences;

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
    let strictness = arguments.leniency.strictness();
    let archive = |workbook: &Path| Archive::in_folder(workbook.parent().unwrap_or(Path::new("")));
    let history = archive(&arguments.before).history_of(&arguments.before);
    let files = ReturnFiles { paths: arguments.returns.orders.clone(), strictness, ..history };
    // The turn's own record, if it is at hand, has the day that it was resolved and the words that it took in.
    let record =
        [&arguments.after, &arguments.before].map(|beside| archive(beside).record_of(&arguments.after));
    let record = record.into_iter().find_map(|record| record.ok().flatten());
    let files = record.iter().fold(files, |files, record| record.with_its_words(files));
    let both = (
        MonthReturns::open(WorkbookSource::Stored(&arguments.before), &files),
        CampaignFile::open(&arguments.after, strictness),
    );
    let ((mut replayed, intake), mut after) = match both {
        (Ok(before), Ok(after)) => (before, after),
        (before, after) => return Err(before.err().into_iter().chain(after.err()).flatten().collect()),
    };
    let resolved = replayed.campaign.state.month_in_words();
    // The month's own warnings were heard when it was first resolved.
    outcome.problems = intake.problems(&replayed);
    let record = record.or_else(|| archive(&arguments.before).record_of_turn(&replayed));
    replayed.campaign.mailing.count_deadline_from(record.and_then(|record| record.resolved_on()));
    intake.resolve(&mut replayed)?;
    let found: Vec<DifferenceJson> =
        differences(&replayed.book()?, &after.book()?, after.format).into_iter().map(Into::into).collect();

    let file = arguments.after.display();
    outcome.say(heading(&match found.len() {
        0 => format!("{file} is just what {resolved} resolves to"),
        number => format!(
            "{file} differs in {} from what {resolved} resolves to",
            count(number as i64, "place", "places")
        ),
    }));
    outcome.say(table(&found, ["The turn gives", "The file has"]));
    if after.campaign.state.month != replayed.campaign.state.month {
        outcome.say("The second campaign is not of the month after the first. Are these the right two, in that order?");
    } else if !found.is_empty() && arguments.returns.orders.is_empty() {
        outcome.say("If the month had returns, give them with --orders. The archive has them, in that month's folder.");
    }
    outcome.has_failed = !found.is_empty();
    outcome.field("campaign", &*replayed.campaign.name);
    outcome.field("month", replayed.campaign.state.month.to_string());
    outcome.field("differences", found);
    Ok(())
}
