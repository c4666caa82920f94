//! `hexreeve collect`.

use std::path::{Path, PathBuf};

use super::options::{Destination, Inbox};
use super::outcome::Outcome;
use super::post;
use super::terminal::heading;
use crate::base::count;
use crate::desk::Failure;
use crate::desk::returns::Post;
use crate::files::Output;

#[derive(clap::Args)]
#[command(mut_arg("orders", |orders| orders.required(true)))]
pub struct Arguments {
    /// The campaign: a workbook, or a folder of CSV files
    campaign: PathBuf,
    #[command(flatten)]
    inbox: Inbox,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let collected = Post::collect(&arguments.campaign, &arguments.inbox.orders)?;
    outcome.problems = collected.problems;
    let folder = arguments.destination.folder(&arguments.campaign);
    let path = folder.join(next_name(&collected.desk.stem(), &arguments.campaign));
    let outputs = [Output { path, bytes: collected.workbook }];
    outcome.written = arguments.destination.write(&outputs, &folder, &collected.post.inputs)?;

    let (name, month) = (&collected.desk.campaign.name, collected.desk.campaign.state.month);
    let returns = count(collected.post.returns.len() as i64, "return", "returns");
    outcome.say(heading(&format!("{name}, {}: {returns} collected", month.in_words())));
    post::tell_returns(&collected.post, outcome);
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
