//! A campaign's month with the players' returns in it.

mod collecting;
mod judging;
mod lapses;
mod said;
mod screening;
mod silence;
mod sorting;
mod unread;
mod writings;

pub use judging::Lack;
pub use lapses::Lapsed;
pub use silence::no_return;
pub use sorting::{ReturnFiles, Returned, Sorted};

use std::path::{Path, PathBuf};

use super::opened::{CampaignFile, Failure, Source};
use crate::base::{List, RealmId};
use crate::files::{Wanted, inbox, name_of};
use crate::forms;
use crate::forms::Merged;
use crate::problem::{Place, Problem};
use crate::sheets::{Strictness, Upgraded};
use crate::state;
use crate::turn::{Accounts, Rehearsal, letters};

/// What came from the players. Problems pass through here, to point at the cells as they were typed.
#[derive(Default)]
pub struct Intake {
    pub sorted: Sorted,
    /// The campaign and every file of the inbox.
    pub inputs: Vec<PathBuf>,
    merged: Merged,
}

/// A month as it stands, whatever is wrong with its returns.
pub struct Survey {
    /// Without them.
    pub opened: CampaignFile,
    pub intake: Intake,
    /// What `check` would list.
    pub problems: Vec<Problem>,
}

impl Intake {
    /// The campaign, with the returns in place of its rows for those players.
    pub fn open(campaign: Source, files: &ReturnFiles) -> Result<(CampaignFile, Self), Failure> {
        let (upgraded, intake) = Self::merge(campaign.grid()?, campaign.path(), files);
        let opened = intake.read(upgraded, files.strictness)?;
        let problems = intake.problems(&opened);
        if problems.iter().any(Problem::is_error) { Err(problems) } else { Ok((opened, intake)) }
    }

    pub fn survey(campaign: &Path, files: &ReturnFiles) -> Result<Survey, Failure> {
        let upgraded = Source::Stored(campaign).grid()?;
        let mut opened = CampaignFile::read(upgraded.clone(), Strictness::Lenient)?;
        opened.check_players()?;
        let (upgraded, intake) = Self::merge(upgraded, campaign, files);
        let checked = intake.read(upgraded, Strictness::Strict).and_then(|mut merged| {
            intake.check(&mut merged)?;
            Ok(intake.problems(&merged))
        });
        Ok(Survey { opened, problems: checked.unwrap_or_else(|problems| problems), intake })
    }

    fn read(&self, merged: Upgraded, strictness: Strictness) -> Result<CampaignFile, Failure> {
        let mut opened = CampaignFile::read(merged, strictness).map_err(|problems| self.trace(problems))?;
        opened.check_players().map_err(|problems| self.trace(problems))?;
        self.post_letters(&mut opened);
        opened.campaign.submission.returned =
            self.returns().iter().map(|it| it.player.name.clone()).collect();
        Ok(opened)
    }

    fn post_letters(&self, opened: &mut CampaignFile) {
        let written = writings::letters(self.returns(), &self.sorted.said, &opened.campaign);
        if !written.is_empty() {
            letters::add(&mut opened.changing().state, written);
        }
    }

    fn merge(mut upgraded: Upgraded, campaign: &Path, files: &ReturnFiles) -> (Upgraded, Self) {
        let mut intake = Self { inputs: vec![campaign.into()], ..Self::default() };
        let paths = [&files.paths[..], &files.late].concat();
        if paths.is_empty() && files.letters.is_empty() {
            return (upgraded, intake);
        }
        let mut inbox = inbox::read(&paths, campaign, Wanted::Sheets(forms::is_read_back));
        intake.inputs.append(&mut inbox.paths);
        // A faulty row may be about to be replaced. Any other fault is found again by the caller,
        // and until it is mended no stamp can be checked.
        let Ok(opened) = CampaignFile::read(upgraded.clone(), Strictness::Lenient) else {
            let arrivals = inbox.deliveries.into_iter().flat_map(|delivery| delivery.arrivals);
            intake.sorted.problems = arrivals.filter_map(|arrival| arrival.workbook.err()).collect();
            return (upgraded, intake);
        };
        intake.sorted = sorting::sort(inbox, &opened.campaign, files);
        let letters = inbox::read(&files.letters, campaign, Wanted::Sheets(forms::is_read_back));
        intake.sorted.hear(letters, &opened.campaign);
        let names: Vec<_> =
            intake.returns().iter().map(|it| opened.campaign.acquaintance_of(&it.player)).collect();
        let forms: Vec<_> =
            intake.returns().iter().zip(&names).map(|(it, names)| (&it.player, &it.form, names)).collect();
        intake.merged = forms::merge(&mut upgraded.grid, &opened.campaign, &forms);
        (upgraded, intake)
    }

    /// Those that count.
    pub fn returns(&self) -> &[Returned] {
        &self.sorted.returns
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
            let returned =
                self.returns().iter().position(|returned| problem.file() == Some(&returned.form.file))?;
            Some((returned, problem.place.sheet.clone(), problem.place.cell))
        };
        problems.sort_by_cached_key(in_return);
        problems.extend(self.sorted.problems.iter().cloned());
        problems
    }

    pub fn check(&self, opened: &mut CampaignFile) -> Result<Rehearsal, Failure> {
        opened.check().map_err(|problems| self.trace(problems))
    }

    /// The Log's Source is the cell that an order was typed in, in whichever file.
    pub fn resolve(&self, opened: &mut CampaignFile) -> Result<List<RealmId, Accounts>, Failure> {
        let accounts = opened.resolve().map_err(|problems| self.trace(problems))?;
        let sources = opened.campaign.log.iter_mut().filter_map(|row| row.source.as_mut());
        for source in sources.filter(|_| !self.returns().is_empty()) {
            let state::Source::Row(row) = *source else { continue };
            if let Some((place, is_returned)) =
                self.merged.origin(&opened.layout.place(row, &["Order", "Type"]))
            {
                let file = place.file.as_deref().filter(|_| is_returned).map(name_of);
                *source = state::Source::Cell(Place { file, ..place }.to_string().into());
            }
        }
        Ok(accounts)
    }
}
