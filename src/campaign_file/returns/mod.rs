//! A campaign's month with the players' returns in it.

mod collecting;
mod sorting;

pub use sorting::Returned;

use std::path::{Path, PathBuf};

use super::opened::{CampaignFile, Failure};
use crate::base::{List, RealmId};
use crate::files::inbox;
use crate::forms;
use crate::forms::Merged;
use crate::problem::{Place, Problem};
use crate::sheets::{Strictness, Upgraded};
use crate::state::Source;
use crate::turn::{Accounts, Rehearsal};

/// What came from the players. Problems pass through here, to point at the cells as they were typed.
#[derive(Default)]
pub struct Intake {
    pub returns: Vec<Returned>,
    /// The campaign and every file of the inbox.
    pub inputs: Vec<PathBuf>,
    merged: Merged,
    /// With whole returns.
    problems: Vec<Problem>,
}

impl Intake {
    /// The campaign, with the returns at `orders` in place of its rows for those players.
    pub fn open(
        campaign: &Path,
        orders: &[PathBuf],
        strictness: Strictness,
    ) -> Result<(CampaignFile, Self), Failure> {
        let (upgraded, intake) = Self::merge(campaign, orders)?;
        let mut opened =
            CampaignFile::read(upgraded, strictness).map_err(|problems| intake.trace(problems))?;
        opened.check_players().map_err(|problems| intake.trace(problems))?;
        let problems = intake.problems(&opened);
        if problems.iter().any(Problem::is_error) { Err(problems) } else { Ok((opened, intake)) }
    }

    fn merge(campaign: &Path, orders: &[PathBuf]) -> Result<(Upgraded, Self), Failure> {
        let mut upgraded = CampaignFile::grid_at(campaign)?;
        let mut intake = Self { inputs: vec![campaign.into()], ..Self::default() };
        if orders.is_empty() {
            return Ok((upgraded, intake));
        }
        let mut inbox = inbox::read(orders);
        intake.inputs.append(&mut inbox.paths);
        // A faulty row may be about to be replaced. Any other fault is found again by the caller,
        // and until it is mended no stamp can be checked.
        let Ok(opened) = CampaignFile::read(upgraded.clone(), Strictness::Lenient) else {
            intake.problems =
                inbox.arrivals.into_iter().filter_map(|arrival| arrival.workbook.err()).collect();
            return Ok((upgraded, intake));
        };
        (intake.returns, intake.problems) = sorting::sort(inbox, &opened.campaign);
        let forms: Vec<_> =
            intake.returns.iter().map(|returned| (&returned.player, &returned.form)).collect();
        intake.merged = forms::merge(&mut upgraded.grid, &opened.campaign, &forms);
        Ok((upgraded, intake))
    }

    /// All that has been noticed so far: the campaign's problems, and then each return's.
    pub fn problems(&self, opened: &CampaignFile) -> Vec<Problem> {
        self.trace(opened.problems())
    }

    fn trace(&self, problems: Vec<Problem>) -> Vec<Problem> {
        let traced = problems.into_iter().map(|problem| self.merged.trace(problem));
        self.in_order(traced.collect())
    }

    fn in_order(&self, mut problems: Vec<Problem>) -> Vec<Problem> {
        problems.extend(self.merged.warnings.iter().cloned());
        let in_return = |problem: &Problem| {
            let returned = self.returns.iter().position(|returned| problem.file() == Some(&returned.file))?;
            Some((returned, problem.place.sheet.clone(), problem.place.cell))
        };
        problems.sort_by_cached_key(in_return);
        problems.extend(self.problems.iter().cloned());
        problems
    }

    pub fn check(&self, opened: &mut CampaignFile) -> Result<Rehearsal, Failure> {
        opened.check().map_err(|problems| self.trace(problems))
    }

    /// The Log's Source is the cell that an order was typed in, in whichever file.
    pub fn resolve(&self, opened: &mut CampaignFile) -> Result<List<RealmId, Accounts>, Failure> {
        let accounts = opened.resolve().map_err(|problems| self.trace(problems))?;
        let sources = opened.campaign.log.iter_mut().filter_map(|row| row.source.as_mut());
        for source in sources.filter(|_| !self.returns.is_empty()) {
            let Source::Row(row) = *source else { continue };
            if let Some((place, is_returned)) =
                self.merged.origin(&opened.layout.place(row, &["Order", "Type"]))
            {
                let file = place.file.as_deref().filter(|_| is_returned).map(bare_name);
                *source = Source::Cell(Place { file, ..place }.to_string().into());
            }
        }
        Ok(accounts)
    }
}

/// A workbook keeps no folder's name, which would differ from one machine to the next.
fn bare_name(file: &str) -> String {
    Path::new(file).file_name().unwrap_or_default().to_string_lossy().into()
}
