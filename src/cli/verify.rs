//! `hexreeve verify`.

use std::path::PathBuf;

use serde::Serialize;

use super::options::{Leniency, ReturnPaths};
use super::outcome::Outcome;
use super::terminal::{TextTable, heading};
use crate::base::{count, shortened};
use crate::campaign_file::returns::Intake;
use crate::campaign_file::{CampaignFile, Failure};
use crate::sheets::differences::{Change, Difference, differences};

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign as it was before the month was resolved
    before: PathBuf,
    /// The campaign of the month after, as it is now
    after: PathBuf,
    #[command(flatten)]
    returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
}

/// Only a changed cell has a column and two values.
#[derive(Serialize)]
struct DifferenceJson {
    sheet: String,
    cell: Option<String>,
    row: String,
    change: &'static str,
    column: Option<&'static str>,
    expected: Option<String>,
    found: Option<String>,
}

impl From<Difference> for DifferenceJson {
    fn from(Difference { sheet, cell, row, change }: Difference) -> Self {
        let (change, column, expected, found) = match change {
            Change::Cell { column, expected, found } => {
                ("changed", Some(column), Some(expected), Some(found))
            }
            Change::Added => ("added", None, None, None),
            Change::Removed => ("removed", None, None, None),
            Change::Moved => ("moved", None, None, None),
        };
        Self { sheet, cell: cell.map(|cell| cell.to_string()), row, change, column, expected, found }
    }
}

pub fn run(arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let strictness = arguments.leniency.strictness();
    let both = (
        Intake::open(&arguments.before, &arguments.returns.orders, strictness),
        CampaignFile::open(&arguments.after, strictness),
    );
    let ((mut replayed, intake), mut after) = match both {
        (Ok(before), Ok(after)) => (before, after),
        (before, after) => return Err(before.err().into_iter().chain(after.err()).flatten().collect()),
    };
    let resolved = replayed.campaign.state.month.in_words();
    // The month's own warnings were heard when it was first resolved.
    outcome.problems = intake.problems(&replayed);
    intake.resolve(&mut replayed)?;
    let found: Vec<DifferenceJson> =
        differences(&replayed.book()?, &after.book()?, after.format).into_iter().map(Into::into).collect();

    let mut table = TextTable::new(&["Cell", "Row", "Column", "The turn gives", "The file has"]);
    for DifferenceJson { sheet, cell, row, change, column, expected, found } in &found {
        let shown = |value: &String| if value.is_empty() { "(blank)".into() } else { shortened(value, 40) };
        let [expected, found] = match (*change, expected, found) {
            (_, Some(expected), Some(found)) => [expected, found].map(shown),
            ("added", ..) => ["no such row", "this row"].map(String::from),
            ("removed", ..) => ["this row", "no such row"].map(String::from),
            _ => ["this row higher up", "it here"].map(String::from),
        };
        let place = cell.as_ref().map_or(sheet.clone(), |cell| format!("{sheet}!{cell}"));
        table.row([place, shortened(row, 40), column.unwrap_or_default().into(), expected, found]);
    }
    let file = arguments.after.display();
    outcome.say(heading(&match found.len() {
        0 => format!("{file} is just what {resolved} resolves to"),
        number => format!(
            "{file} differs in {} from what {resolved} resolves to",
            count(number as i64, "place", "places")
        ),
    }));
    outcome.say(table.text());
    if after.campaign.state.month != replayed.campaign.state.month {
        outcome.say("The second campaign is not of the month after the first. Are these the right two, in that order?");
    } else if !found.is_empty() && arguments.returns.orders.is_empty() {
        outcome.say("If the month was resolved with --orders, give the same here.");
    }
    outcome.has_failed = !found.is_empty();
    outcome.field("campaign", &*replayed.campaign.name);
    outcome.field("month", replayed.campaign.state.month.to_string());
    outcome.field("differences", found);
    Ok(())
}
