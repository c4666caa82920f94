//! Resolves a month again in memory, and compares the result with the workbook that followed it.

use std::path::{Path, PathBuf};

use super::findings::Findings;
use crate::base::Failure;
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::referee::folder::Archive;
use crate::referee::returns::{MonthReturns, ReturnFiles};
use crate::tables::Strictness;
use crate::tables::differences::{Difference, differences};

pub struct Verified {
    /// The name of the month that was resolved again.
    pub resolved: String,
    pub replayed: CampaignFile,
    /// Whether the second workbook is of the month that follows the first.
    pub is_the_next_month: bool,
    pub differences: Vec<Difference>,
}

pub fn verify(
    before: &Path,
    after: &Path,
    orders: &[PathBuf],
    strictness: Strictness,
    found: &mut Findings,
) -> Result<Verified, Failure> {
    let archive = |workbook: &Path| Archive::in_folder(workbook.parent().unwrap_or(Path::new("")));
    let files = ReturnFiles { paths: orders.into(), strictness, ..archive(before).history_of(before) };
    // The turn's own record, if it is at hand, has the day that it was resolved and the words that it took in.
    let record =
        [after, before].into_iter().find_map(|beside| archive(beside).record_of(after).ok().flatten());
    let files = record.iter().fold(files, |files, record| record.with_its_words(files));
    let first = MonthReturns::open(WorkbookSource::Stored(before), &files);
    let ((mut replayed, returns), mut second) = match (first, CampaignFile::open(after, strictness)) {
        (Ok(first), Ok(second)) => (first, second),
        (first, second) => return Err(first.err().into_iter().chain(second.err()).flatten().collect()),
    };
    let resolved = replayed.campaign.state.month_in_words();
    // The warnings from resolving the month are left out, since they were given when it was first resolved.
    found.problems = returns.problems(&replayed);
    let record = record.or_else(|| archive(before).record_of_turn(&replayed));
    if let Some(record) = record {
        record.set_up(&mut replayed);
    }
    returns.resolve(&mut replayed)?;
    let differences = differences(&replayed.book()?, &second.book()?, second.format);
    let is_the_next_month = second.campaign.state.month == replayed.campaign.state.month;
    Ok(Verified { resolved, replayed, is_the_next_month, differences })
}
