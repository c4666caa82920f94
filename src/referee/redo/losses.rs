//! Checks that each return which counted in a month still counts when that month is redone.

use std::path::PathBuf;

use crate::base::{Code, Place, Problem};
use crate::referee::campaign_file::CampaignFile;
use crate::referee::folder::{Archive, ArchiveRecord};
use crate::referee::returns::MonthReturns;

/// Returns an error for each recorded return that no longer counts, unless a late one has taken its place.
pub fn lost_returns(record: &ArchiveRecord, archive: &Archive, returns: &MonthReturns) -> Vec<Problem> {
    let sorted = &returns.sorted;
    let mut problems = Vec::new();
    let mut accounted: Vec<_> = sorted.counting().map(|it| (&it.path, it.form.digest())).collect();
    accounted.extend(sorted.outranked.iter().map(|(path, digest)| (path, digest.as_str())));
    for name in &record.returns {
        let path = archive.path(name);
        let counted: Vec<_> = record.counted.iter().filter(|counted| counted.file == *name).collect();
        let lost = counted.iter().filter(|it| accounted.iter().all(|&(_, digest)| digest != it.digest));
        let mut whose: Vec<String> = lost.map(|counted| format!("{}'s return", counted.player)).collect();
        // A record of format 1 or 2 names only the file.
        if counted.is_empty() && accounted.iter().all(|&(file, _)| *file != path) {
            whose.push("this return".into());
        }
        let file = path.display().to_string();
        let fault =
            sorted.problems.iter().find(|problem| problem.file().is_some_and(|it| it.starts_with(&file)));
        let why = fault.map_or("it is no longer in this file", |problem| &problem.facts.cause);
        let why = if path.exists() { why } else { "its file is gone" };
        let cure = "put the file back from your backup, or undo what you have changed of its player or the Seed; \
                    or add --anyway to go on without it";
        let error = |whose| {
            let cause = format!("{whose} counted when the month was resolved, and would not now: {why}");
            Problem::error(Code::ReturnLost, Place::file(&file), cause, cure)
        };
        problems.extend(whose.into_iter().map(error));
    }
    problems
}

/// Returns an error for each row of the recorded returns that was understood then, and is not now.
pub fn lost_rows(
    record: &ArchiveRecord,
    archive: &Archive,
    returns: &MonthReturns,
    opened: &CampaignFile,
) -> Vec<Problem> {
    let is_archived =
        |row: &Place| row.file.as_ref().is_some_and(|file| PathBuf::from(file).starts_with(archive.path("")));
    let rows = returns
        .unreadable_rows(opened)
        .into_iter()
        .filter(|row| is_archived(row) && !record.has_refused(row));
    let cause = "this row was understood when the month was resolved, and would now be refused";
    let cure = "put back whatever it names; or add --lenient to have it refused";
    rows.map(|row| Problem::error(Code::ReturnLost, row, cause, cure)).collect()
}
