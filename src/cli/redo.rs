//! `hexreeve redo`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::differences::{DifferenceJson, table};
use super::options::{Leniency, ReturnPaths};
use super::outcome::Outcome;
use super::progress;
use super::terminal::{TextTable, heading, printable};
use crate::base::{Failure, Month, Name, count, joined, thousands};
use crate::formats;
use crate::referee::commands::redo::redo_and_write;
use crate::referee::redo::{RedoOptions, Redone, RedoneWorkbook};
use crate::tables::reapply_edits::{Edit, EditOutcome};

/// The most differences that are printed. The JSON has them all.
const MOST_LISTED: usize = 40;
/// The most edits that are printed for one sheet. The JSON has them all.
const MOST_TO_A_SHEET: usize = 4;

#[derive(clap::Args)]
pub struct RedoArgs {
    /// The campaign's folder [default: this one]
    #[arg(value_parser = super::options::path())]
    pub folder: Option<PathBuf>,
    /// The month whose workbook you have mended, in numbers or by name [default: the one last resolved]
    #[arg(long, value_name = "1247-04", value_parser = some_month)]
    from: Option<String>,
    #[command(flatten)]
    pub returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
    /// Leave out any edit or order that no longer fits, and take this release's result for an older one's
    #[arg(long)]
    anyway: bool,
    /// Tell what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(arguments: &RedoArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let options = RedoOptions {
        from: arguments.from.as_deref(),
        late: &arguments.returns.orders,
        is_lenient: arguments.leniency.lenient,
        anyway: arguments.anyway,
        is_dry: arguments.dry_run,
        progress: progress::bar("workbooks"),
    };
    let Some(mut redone) = redo_and_write(arguments.folder.as_deref(), &options, &mut outcome.found)? else {
        outcome.say("The last redo had not been finished. Now it has.");
        return Ok(());
    };
    tell(&mut redone, options.is_dry, outcome);
    if options.is_dry {
        outcome.say("This was a dry run, so nothing was written.");
        return Ok(());
    }
    outcome.is_brief = !redone.batch.is_empty();
    for path in &redone.retired {
        outcome.say(printable(&format!("{} is now an xlsx workbook.", formats::name_of(path))));
    }
    Ok(())
}

/// Checks that `--from` looks like a month. Only the campaign's own calendar can say whether a name is a month's.
fn some_month(text: &str) -> Result<String, &'static str> {
    let is_named =
        text.contains(char::is_alphabetic) && text.contains(|letter: char| letter.is_ascii_digit());
    (is_named || Month::parse(text).is_some())
        .then(|| text.into())
        .ok_or("write it like 1247-03 or \"March 1247\"")
}

fn tell(redone: &mut Redone, is_dry: bool, outcome: &mut Outcome) {
    let Redone { campaign, calendar, workbooks, changed_players, .. } = &*redone;
    let from = workbooks.first().map(|remade| remade.month).unwrap_or_default();
    let is_changed = workbooks.iter().any(|remade| remade.is_changed);
    let when = calendar.in_words(from);
    outcome.say(heading(&if is_changed {
        format!("{campaign} {} redone from {when}", if is_dry { "can be" } else { "is" })
    } else {
        format!("{campaign}, redone from {when}, comes out as it was")
    }));
    tell_workbooks(workbooks, outcome);
    outcome.field("campaign", campaign);
    outcome.field("from", from.to_string());
    outcome.field("changed_players", changed_players.iter().map(Name::as_str).collect::<Vec<_>>());
    let mail = match joined(changed_players, "and") {
        _ if !is_changed => {
            "If you have mended something, check that you saved it, and that --from is its month.".into()
        }
        players if players.is_empty() => "No player's report has changed.".into(),
        players => printable(&format!("The report has changed for {players}.")),
    };

    let found: Vec<DifferenceJson> = redone.differences.drain(..).map(Into::into).collect();
    if is_changed {
        let (listed, more) = found.split_at(found.len().min(MOST_LISTED));
        outcome.say(match found.len() as i64 {
            0 => "The latest month's tables come out the same.".into(),
            places => format!("The latest month now differs in {}.", count(places, "place", "places")),
        });
        let mut text = table(listed, ["It had", "It has now"]);
        if !more.is_empty() {
            text += &format!("\nand {} more, which --json lists", thousands(more.len() as i64));
        }
        outcome.say(text);
    }
    outcome.say(mail);
    outcome.field("differences", found);
}

fn tell_workbooks(workbooks: &[RedoneWorkbook], outcome: &mut Outcome) {
    let mut made = TextTable::new(&["Workbook", "From", ">Returns", "Comes out"]);
    let mut typed = TextTable::new(&["Typed again in", "Cell", "What"]);
    for remade @ RedoneWorkbook { input, workbook, returns, is_changed, edits, .. } in workbooks {
        let result = if *is_changed { "differently" } else { "the same" };
        made.row([workbook.clone(), input.clone(), returns.to_string(), result.into()]);
        let edits: Vec<&Edit> =
            edits.iter().filter(|edit| !matches!(edit.outcome, EditOutcome::Rejected(_))).collect();
        for on_a_sheet in edits.chunk_by(|one, next| one.sheet == next.sheet) {
            for Edit { sheet, cell, what, .. } in on_a_sheet.iter().take(MOST_TO_A_SHEET) {
                let place = cell.map_or(sheet.clone(), |cell| format!("{sheet}!{cell}"));
                typed.row([workbook.clone(), place, what.clone()]);
            }
            if let Some(more @ [first, ..]) = on_a_sheet.get(MOST_TO_A_SHEET..) {
                let more = format!("and {} more", thousands(more.len() as i64));
                typed.row([workbook.clone(), first.sheet.clone(), more]);
            }
        }
        outcome.list("workbooks", [as_json(remade, &edits)]);
    }
    outcome.say(made.text());
    outcome.say(typed.text());
}

fn as_json(
    RedoneWorkbook { input, workbook, returns, is_changed, .. }: &RedoneWorkbook,
    edits: &[&Edit],
) -> Value {
    let edit = |Edit { sheet, cell, what, .. }: &&Edit| json!({ "sheet": sheet, "cell": cell.map(|cell| cell.to_string()), "what": what });
    let edits: Vec<Value> = edits.iter().map(edit).collect();
    json!({ "workbook": workbook, "input": input, "returns": returns, "changed": is_changed, "edits": edits })
}
