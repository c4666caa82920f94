//! Reads the month and its returns, and rehearses it, without rolling or writing anything.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::findings::Findings;
use crate::base::{Code, Failure, Problem};
use crate::game::turn::Rehearsal;
use crate::referee::campaign_file::WorkbookSource;
use crate::referee::correspondence::MonthSoFar;
use crate::referee::folder::Folder;
use crate::referee::gate::{self, Asker, HoldReason};
use crate::referee::returns::MonthReturns;
use crate::tables::Strictness;

pub struct Checked {
    pub month: MonthSoFar,
    pub rehearsal: Rehearsal,
    /// How many of the problems would hold the month.
    pub holds: usize,
}

pub fn check(
    given: Option<&Path>,
    orders: &[PathBuf],
    strictness: Strictness,
    found: &mut Findings,
) -> Result<Checked, Failure> {
    let folder = Folder::find(given)?;
    let files = folder.return_files(orders, strictness);
    let (mut opened, returns) = MonthReturns::open(WorkbookSource::Stored(&folder.workbook), &files)?;
    let rehearsal = returns.check(&mut opened)?;
    let problems = returns.problems(&opened);
    let month = MonthSoFar::new(folder, &files, (opened, returns, problems))?;
    found.problems.clone_from(&month.problems);
    if month.folder.is_campaign_folder() {
        found.problems.extend(month.roll_call.warnings(
            &month.folder,
            &month.opened.campaign,
            &month.returns,
        ));
    }
    let known: HashSet<&Problem> = month.problems.iter().collect();
    let mut holds = 0;
    for reason in gate::reasons(&month, &Asker::Referee)? {
        // A referee checks with the workbook open, and before the players have answered, so neither is counted.
        if let HoldReason::Held(hold) = reason
            && hold.code != Code::OpenElsewhere
        {
            holds += 1;
            found.problems.extend((!known.contains(&hold)).then_some(hold));
        }
    }
    Ok(Checked { month, rehearsal, holds })
}
