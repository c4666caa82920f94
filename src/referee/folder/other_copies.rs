//! Finds edits that the month would pass over: those in an earlier month, in a copy of another format, and in a sync
//! program's copy.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::archive::Archive;
use super::locate::Folder;
use super::months::{MonthFile, Months, workbook_stem};
use super::twin_copies::{self, EditedTwin};
use crate::base::{Awaits, Code, Failure, Format, Place, Problem, count};

use crate::formats::{self, Output, as_json, name_of, read_json};
use crate::referee::campaign_file::{Snapshot, WorkbookSource};
use crate::referee::returns::digest_of;
use crate::tables::differences::differences;
use crate::tables::reapply_edits::are_alike;

/// The archive's snapshot of each workbook as it was resolved, or as it was when `--anyway` passed a later edit.
pub struct ResolvedMonths {
    archive: Archive,
    /// The snapshots, by the names of their workbooks without the extension.
    snapshots: BTreeMap<String, Snapshot>,
}

impl ResolvedMonths {
    const FILE: &str = "resolved.json";

    pub fn open(archive: &Archive) -> Result<Self, Failure> {
        let snapshots = read_json(&archive.path(Self::FILE))?.unwrap_or_default();
        Ok(Self { archive: archive.clone(), snapshots })
    }

    pub fn get(&self, workbook: &Path) -> Option<&Snapshot> {
        self.snapshots.get(&*workbook.file_stem()?.to_string_lossy())
    }

    /// Takes a snapshot of a workbook, unless it is not one of this folder's months.
    pub fn add(&mut self, workbook: &Output, pending: &mut Vec<Output>) {
        let folder = workbook.path.parent().unwrap_or(Path::new(""));
        let is_here = Output::is_same_place(folder, &self.archive.editions().folder);
        if is_here && MonthFile::parse(&workbook.path).is_some() {
            let snapshot = self.archive.editions().keep(workbook, pending);
            self.snapshots.insert(snapshot.name.clone(), snapshot);
        }
    }

    pub fn add_stored(&mut self, path: &Path, pending: &mut Vec<Output>) {
        if let Ok(bytes) = formats::bytes_of(path) {
            self.add(&Output { path: path.into(), bytes }, pending);
        }
    }

    /// Lists the folder's workbooks that have no snapshot, or whose bytes differ from their snapshots.
    pub fn unaccounted<'a>(&self, folder: &'a Folder) -> &'a [PathBuf] {
        let editions = self.archive.editions();
        // Ten years of workbooks take longer to hash than a month takes to resolve, so their ends are compared first.
        let is_as = |path: &Path, then: &Snapshot| {
            formats::are_the_same_zip(path, &editions.locate(then))
                || digest_of(path).as_ref() == Some(&then.digest)
        };
        let differs = |path: &PathBuf| self.get(path).is_none_or(|then| !is_as(path, then));
        let find = || folder.months.0.par_iter().map(|file| file.path.clone()).filter(differs).collect();
        folder.unaccounted.get_or_init(find)
    }

    pub fn save(&self, pending: &mut Vec<Output>) {
        if !self.snapshots.is_empty() {
            pending.push(Output { path: self.archive.path(Self::FILE), bytes: as_json(&self.snapshots) });
        }
    }
}

/// Returns a hold for each earlier month whose game has been edited. A mere save or a private addition is no edit.
pub fn edits_to_earlier_months(folder: &Folder) -> Result<Vec<Problem>, Failure> {
    let resolved = ResolvedMonths::open(&folder.archive())?;
    let edit = |path: &PathBuf| {
        let month = MonthFile::parse(path)?.month;
        folder.months.latest().filter(|latest| month < latest.month)?;
        let then = WorkbookSource::Stored(&folder.editions().locate(resolved.get(path)?)).book().ok()?;
        let mut place = Place::file(path.display());
        let cause = if let Ok(now) = WorkbookSource::Stored(path).book() {
            let found = differences(&then, &now, Format::NEWEST);
            let first = found.first()?;
            place = Place { sheet: Some(first.sheet.clone()), cell: first.cell, ..place };
            let places = count(found.len() as i64, "place", "places");
            format!(
                "this month has been edited in {places} since it was resolved, and no later month has that"
            )
        } else {
            "this month has been edited since it was resolved, and can't now be read".into()
        };
        let cure = format!(
            "`hexreeve redo --from {month}` carries it forward; or undo it there, and type it in {} instead; or add \
             --anyway to go on without it",
            name_of(&folder.workbook)
        );
        Some(Problem::warning(Code::EarlierMonthEdited, place, cause, cure).holding(Awaits::Referee))
    };
    Ok(resolved.unaccounted(folder).iter().filter_map(edit).collect())
}

/// Returns a hold for each month that has edits in a copy of another format, which is not the one that is read.
pub fn edited_twins(folder: &Folder) -> Vec<Problem> {
    let hold = |read: &Path, other: &EditedTwin| {
        let at = other.edit.as_ref().map(|edit| format!(" (see {edit})")).unwrap_or_default();
        let cause = format!(
            "this copy of the month has been edited{at}, but {} is the one that is read",
            name_of(read)
        );
        let cure = "make sure that one of the two has all your edits, and move the other out of the folder; or add --anyway";
        Problem::warning(Code::ConflictedCopy, Place::file(other.path.display()), cause, cure)
            .holding(Awaits::Referee)
    };
    if folder.is_campaign_folder() {
        return folder
            .months
            .0
            .iter()
            .filter_map(|file| Some(hold(&file.path, file.edited_twin.as_ref()?)))
            .collect();
    }
    let named = &folder.workbook;
    let twins = if MonthFile::parse(named).is_some() { Months::twins_of(named) } else { Vec::new() };
    Vec::from_iter(twin_copies::edited_twin(named, &twins).map(|other| hold(named, &other)))
}

/// Whether a sync program puts these words after a file's name when two computers have both changed it. Dropbox,
/// Nextcloud and Syncthing say so, Google Drive and iCloud add a number, and OneDrive adds the computer's name.
fn marks_a_conflict(suffix: &str) -> bool {
    let says_so = ["conflict", "konflikt", "conflit"].iter().any(|word| suffix.to_lowercase().contains(word));
    let number = suffix.strip_prefix(' ').map(|rest| rest.trim_matches(['(', ')']));
    let computer =
        suffix.strip_prefix('-').filter(|name| name.starts_with(char::is_uppercase) && *name != "Copy");
    says_so || number.is_some_and(|number| number.parse::<u8>().is_ok()) || computer.is_some()
}

/// Returns a hold for each conflicted copy of the open month, made by a sync program, that differs from the month.
pub fn conflicted_copies(folder: &Folder) -> Vec<Problem> {
    let conflict = |copy: &PathBuf| {
        let name = workbook_stem(copy)?;
        let original = folder.this_month().filter(|file| name.starts_with(&file.name())).last()?;
        name.strip_prefix(&original.name()).filter(|suffix| marks_a_conflict(suffix))?;
        let own = WorkbookSource::Stored(&original.path).book().ok()?;
        let is_alike = match WorkbookSource::Stored(copy).book() {
            Ok(other) => are_alike(&own, &other),
            // An empty file or a player's form is no copy of the month, but one with a fault in it may be.
            Err(problems) => problems.iter().all(|problem| problem.sheet().is_none()),
        };
        let cause = format!(
            "this looks like a sync program's conflicted copy of {}, and differs from it",
            name_of(&original.path)
        );
        let cure =
            "copy across whatever it has that you want, and move it out of the folder; or add --anyway";
        let warning = Problem::warning(Code::ConflictedCopy, Place::file(copy.display()), cause, cure);
        (!is_alike).then(|| warning.holding(Awaits::Referee))
    };
    formats::files_in(&folder.path).unwrap_or_default().iter().filter_map(conflict).collect()
}
