//! `hexreeve collect`.

use std::path::{Path, PathBuf};

use super::correspondence;
use super::options::{Destination, ReturnPaths};
use super::outcome::Outcome;
use super::terminal::heading;
use crate::base::count;
use crate::campaign_file::Failure;
use crate::campaign_file::returns::Intake;
use crate::files::Output;

#[derive(clap::Args)]
#[command(mut_arg("orders", |orders| orders.required(true)))]
pub struct Arguments {
    /// The campaign: a workbook, or a folder of CSV files
    campaign: PathBuf,
    #[command(flatten)]
    returns: ReturnPaths,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let collected = Intake::collect(&arguments.campaign, &arguments.returns.orders)?;
    outcome.problems = collected.problems;
    let folder = arguments.destination.folder(&arguments.campaign);
    let path = folder.join(next_name(&collected.opened.stem(), &arguments.campaign));
    let outputs = [Output { path, bytes: collected.workbook }];
    outcome.written = arguments.destination.write(&outputs, &folder, &collected.intake.inputs)?;

    let (name, month) = (&collected.opened.campaign.name, collected.opened.campaign.state.month);
    let returns = count(collected.intake.returns.len() as i64, "return", "returns");
    outcome.say(heading(&format!("{name}, {}: {returns} collected", month.in_words())));
    correspondence::tell_returns(&collected.intake, outcome);
    outcome.tell_of_upgrade(collected.opened.format);
    outcome.field("campaign", &**name);
    outcome.field("month", month.to_string());
    Ok(())
}

/// `-orders`, and from that `-orders-2`, and so on.
fn next_name(stem: &str, input: &Path) -> String {
    let input = input.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let rounds_before = input.strip_prefix(&format!("{stem}-orders")).and_then(|rest| match rest {
        "" => Some(1),
        _ => rest.strip_prefix('-')?.parse::<u32>().ok(),
    });
    match rounds_before {
        None => format!("{stem}-orders.xlsx"),
        Some(rounds) => format!("{stem}-orders-{}.xlsx", u64::from(rounds) + 1),
    }
}
