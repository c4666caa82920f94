//! `hexreeve redo`.

use std::path::PathBuf;

use serde_json::json;

use super::differences::{DifferenceJson, table};
use super::next::Next;
use super::options::{Leniency, ReturnPaths, month};
use super::outcome::Outcome;
use super::terminal::{TextTable, heading, printable};
use crate::base::{Month, Name, count, joined, thousands};
use crate::campaign_file::Failure;
use crate::files;
use crate::folder::redo::{Redone, Remade, Request, redo};
use crate::folder::{Folder, Job, Lock};
use crate::sheets::retyping::Fate;

/// Of edits and of differences. The JSON has them all.
const MOST_LISTED: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign's folder [default: this one]
    folder: Option<PathBuf>,
    /// The month whose workbook you have mended [default: the one last resolved]
    #[arg(long, value_name = "1247-04", value_parser = month)]
    from: Option<Month>,
    #[command(flatten)]
    returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
    /// Leave out whatever you typed in a later month that no longer fits
    #[arg(long)]
    anyway: bool,
    /// Tell what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(arguments: &Arguments, outcome: &mut Outcome) -> Result<(), Failure> {
    let folder = &Folder::around(arguments.folder.as_deref());
    let _lock = Lock::on(folder)?;
    if Job::unfinished(folder) == Some(Job::Redo) && !arguments.dry_run {
        outcome.written = Job::Redo.finish(folder, || Ok(()))?;
        outcome.say("The last redo had not been finished. Now it has.");
        outcome.next = Next::in_folder(folder);
        return Ok(());
    }
    Job::refuse_if_unfinished(folder)?;
    let Arguments { from, anyway, .. } = *arguments;
    let request =
        Request { from, late: &arguments.returns.orders, is_lenient: arguments.leniency.lenient, anyway };
    let mut redone = redo(folder, &request)?;
    outcome.problems = std::mem::take(&mut redone.problems);
    tell(&mut redone, outcome);
    if arguments.dry_run {
        outcome.say("This was a dry run, so nothing was written.");
        return Ok(());
    }
    if !redone.batch.outputs.is_empty() || !redone.batch.records.is_empty() {
        outcome.written = Job::Redo.write(&redone.batch, || Ok(()))?;
        outcome.is_brief = true;
    }
    redone.retired.iter().try_for_each(|path| outcome.written.retire(path, folder))?;
    Folder::in_inbox(folder, &redone.spent).iter().try_for_each(|path| files::remove(path))?;
    outcome.next = Next::in_folder(folder);
    Ok(())
}

fn tell(redone: &mut Redone, outcome: &mut Outcome) {
    let Redone { campaign, workbooks, changed_players, .. } = &*redone;
    let from = workbooks.first().map(|remade| remade.month).unwrap_or_default();
    let is_changed = workbooks.iter().any(|remade| remade.is_changed);
    outcome.say(heading(&match is_changed {
        true => format!("{campaign} is redone from {}", from.in_words()),
        false => format!("{campaign}, redone from {}, comes out as it was", from.in_words()),
    }));
    tell_workbooks(workbooks, outcome);
    outcome.field("campaign", campaign);
    outcome.field("from", from.to_string());
    outcome.field("changed_players", changed_players.iter().map(Name::as_str).collect::<Vec<_>>());
    let mail = match joined(changed_players, "and") {
        _ if !is_changed => {
            "If you have mended something, check that you saved it, and that --from is its month.".into()
        }
        players if players.is_empty() => "No player's files have changed.".into(),
        players => printable(&format!("A new mail is needed for {players}.")),
    };

    let found: Vec<DifferenceJson> = redone.differences.drain(..).map(Into::into).collect();
    if is_changed {
        let (listed, more) = found.split_at(found.len().min(MOST_LISTED));
        outcome.say(format!(
            "The latest month now differs in {}.",
            count(found.len() as i64, "place", "places")
        ));
        outcome.say(table(listed, ["It had", "It has now"]) + &and_more(more.len()));
    }
    outcome.say(mail);
    outcome.field("differences", found);
}

fn and_more(more: usize) -> String {
    if more == 0 {
        String::new()
    } else {
        format!("\nand {} more, which --json lists", thousands(more as i64))
    }
}

fn tell_workbooks(workbooks: &[Remade], outcome: &mut Outcome) {
    let mut made = TextTable::new(&["Workbook", "From", ">Returns", "Comes out"]);
    let (mut typed, mut edits_told) = (TextTable::new(&["Typed again in", "Cell", "What"]), 0);
    for Remade { input, workbook, returns, is_changed, edits, .. } in workbooks {
        let result = if *is_changed { "differently" } else { "the same" };
        made.row([workbook.clone(), input.clone(), returns.to_string(), result.into()]);
        let mut list = Vec::new();
        for edit in edits.iter().filter(|edit| !matches!(edit.fate, Fate::Misfit(_))) {
            let cell = edit.cell.map(|cell| cell.to_string());
            edits_told += 1;
            if edits_told <= MOST_LISTED {
                let place = cell.as_ref().map_or(edit.sheet.clone(), |cell| format!("{}!{cell}", edit.sheet));
                typed.row([workbook.clone(), place, edit.what.clone()]);
            }
            list.push(json!({ "sheet": edit.sheet, "cell": cell, "what": edit.what }));
        }
        outcome.list("workbooks", [json!({ "workbook": workbook, "input": input, "returns": returns, "changed": is_changed, "edits": list })]);
    }
    outcome.say(made.text());
    outcome.say(typed.text() + &and_more(edits_told.saturating_sub(MOST_LISTED)));
}
