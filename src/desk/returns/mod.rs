//! A campaign's month with the players' returns in it.

mod collecting;
mod sorting;

pub use sorting::Returned;

use std::path::{Path, PathBuf};

use super::{Desk, Failure};
use crate::base::{List, RealmId};
use crate::campaign::Source;
use crate::files::{self, inbox};
use crate::grid::{Grid, Place, Problem};
use crate::sheets::Strictness;
use crate::sheets::player::{self, Merged};
use crate::turn::{Accounts, Rehearsal};

/// What came from the players. Problems pass through here, to point at the cells as they were typed.
#[derive(Default)]
pub struct Post {
    pub returns: Vec<Returned>,
    /// The campaign and every file of the inbox.
    pub inputs: Vec<PathBuf>,
    merged: Merged,
    /// With whole returns.
    problems: Vec<Problem>,
}

impl Post {
    /// The campaign, with the returns at `orders` in place of its rows for those players.
    pub fn open(
        campaign: &Path,
        orders: &[PathBuf],
        strictness: Strictness,
    ) -> Result<(Desk, Self), Failure> {
        let (grid, post) = Self::merge(campaign, orders)?;
        let mut desk = Desk::read(grid, strictness).map_err(|problems| post.trace(problems))?;
        desk.check_players().map_err(|problems| post.trace(problems))?;
        let problems = post.problems(&desk);
        if problems.iter().any(Problem::is_error) { Err(problems) } else { Ok((desk, post)) }
    }

    fn merge(campaign: &Path, orders: &[PathBuf]) -> Result<(Grid, Self), Failure> {
        let mut grid = files::open(campaign).map_err(|problem| vec![problem])?;
        let mut post = Self { inputs: vec![campaign.into()], ..Self::default() };
        if orders.is_empty() {
            return Ok((grid, post));
        }
        let mut inbox = inbox::read(orders);
        post.inputs.append(&mut inbox.paths);
        // A faulty row may be about to be replaced. Any other fault is found again by the caller,
        // and until it is mended no stamp can be checked.
        let Ok(desk) = Desk::read(grid.clone(), Strictness::Lenient) else {
            post.problems = inbox.arrivals.into_iter().filter_map(|arrival| arrival.workbook.err()).collect();
            return Ok((grid, post));
        };
        (post.returns, post.problems) = sorting::sort(inbox, &desk.campaign);
        let forms: Vec<_> = post.returns.iter().map(|returned| (&returned.player, &returned.form)).collect();
        post.merged = player::merge(&mut grid, &desk.campaign, &forms);
        Ok((grid, post))
    }

    /// All that has been noticed so far: the campaign's problems, and then each return's.
    pub fn problems(&self, desk: &Desk) -> Vec<Problem> {
        self.trace(desk.problems())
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

    pub fn check(&self, desk: &mut Desk) -> Result<Rehearsal, Failure> {
        desk.check().map_err(|problems| self.trace(problems))
    }

    /// The Log's Source is the cell that an order was typed in, in whichever file.
    pub fn resolve(&self, desk: &mut Desk) -> Result<List<RealmId, Accounts>, Failure> {
        let accounts = desk.resolve().map_err(|problems| self.trace(problems))?;
        let sources = desk.campaign.log.iter_mut().filter_map(|row| row.source.as_mut());
        for source in sources.filter(|_| !self.returns.is_empty()) {
            let Source::Row(row) = *source else { continue };
            if let Some((place, is_returned)) =
                self.merged.origin(&desk.layout.place(row, &["Order", "Type"]))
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
