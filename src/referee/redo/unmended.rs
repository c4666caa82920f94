//! Replays a month that an older release resolved just as it was, to see whether this release plays it the same.

use std::path::Path;

use super::steps::RedoStep;
use crate::base::{Code, Place, Problem, first_few, joined, shortened};
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::referee::folder::Archive;
use crate::referee::returns::{MonthReturns, ReturnFiles};
use crate::tables::Strictness;
use crate::tables::differences::{CellChange, Difference, differences};

/// Returns an error if this release plays an older release's month differently, even with nothing mended.
pub fn difference(step: &RedoStep, archive: &Archive) -> Option<Problem> {
    if step.made.round > 0 || !step.record.is_from_an_older_release() {
        return None;
    }
    let (found, is_sure) = match &step.record.input_snapshot {
        Some(snapshot) => (replayed(&archive.editions().locate(snapshot), step, archive)?, true),
        None => without_a_snapshot(step, archive)?,
    };
    let how = if is_sure {
        "this one makes it differently even without your mend"
    } else {
        "kept no copy by which to tell this release's changes from your mend's. These may be either"
    };
    let examples = joined(first_few(found.clone().into_iter(), 5), "and");
    let cause = format!("an older release made this month, and {how}: {examples}");
    let cure = "add --anyway to take this release's result; or redo from a later month, or make your change in the latest";
    let error = Problem::error(Code::ReplaysDifferently, Place::file(step.made.path.display()), cause, cure);
    (!found.is_empty()).then_some(error)
}

/// Formats 1 and 2 kept no copy of a workbook as it was resolved. If it may have been mended since, then only a
/// difference that shows both with the referee's edits and without them is the release's.
fn without_a_snapshot(step: &RedoStep, archive: &Archive) -> Option<(Vec<String>, bool)> {
    let mut found = replayed(&step.input, step, archive)?;
    let saved = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
    let is_unmended = archive.is_edited(&step.input) == Some(false)
        || saved(&step.input) <= saved(&archive.record_path(&step.made.path));
    if !found.is_empty() && !is_unmended {
        // A campaign's first month has no copy at all, so none of its differences can be ruled out.
        let unedited = replayed(&archive.copy_of(&step.input), step, archive);
        found.retain(|difference| unedited.as_ref().is_none_or(|unedited| unedited.contains(difference)));
    }
    Some((found, is_unmended))
}

/// Replays the step from `input`, and lists how the result differs. Returns `None` if a workbook can't be read.
fn replayed(input: &Path, step: &RedoStep, archive: &Archive) -> Option<Vec<String>> {
    let files = archive.replay(&step.record, &archive.history_of(&step.input));
    let files = ReturnFiles { outrank_collected: true, strictness: Strictness::Lenient, ..files };
    let (mut opened, returns) = MonthReturns::open(WorkbookSource::Stored(input), &files).ok()?;
    step.record.set_up(&mut opened);
    returns.resolve(&mut opened).ok()?;
    let mut written = CampaignFile::open(&archive.copy_of(&step.made.path), Strictness::Lenient).ok()?;
    // This release keeps more of a mail's words, such as its signature, and that changes no result.
    for file in [&mut written, &mut opened] {
        file.campaign.state.letters.retain(|letter| letter.about.is_empty());
    }
    let found = differences(&written.book().ok()?, &opened.book().ok()?, written.format);
    Some(found.into_iter().map(in_words).collect())
}

fn in_words(Difference { sheet, row, change, .. }: Difference) -> String {
    let row = shortened(&row, 60);
    match change {
        CellChange::Cell { column, expected, found } => {
            let [expected, found] = [expected, found].map(|value| shortened(&value, 40));
            format!("{column} of \"{row}\" on {sheet} is \"{found}\" in place of \"{expected}\"")
        }
        CellChange::Added => format!("{sheet} gains \"{row}\""),
        CellChange::Removed => format!("{sheet} loses \"{row}\""),
        CellChange::Moved => format!("\"{row}\" moves on {sheet}"),
    }
}
