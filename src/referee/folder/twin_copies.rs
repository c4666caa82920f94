//! Chooses between the copies of one month that are in different formats, as LibreOffice leaves them after Use ODF Format.

use std::path::{Path, PathBuf};

use crate::base::Format;
use crate::formats::zip_writer::is_as_the_program_wrote_it;
use crate::referee::campaign_file::{Editions, WorkbookSource};
use crate::tables::differences::differences;
use crate::tables::reapply_edits::missing_edit;
use crate::tables::{OutputBook, Strictness};

/// A copy of a month as the program would write it, and whether only its values could be read.
struct ReadCopy {
    book: OutputBook,
    is_unconverted: bool,
}

fn read(path: &Path) -> Option<ReadCopy> {
    let mut opened = WorkbookSource::Stored(path).open(Strictness::Lenient).ok()?;
    Some(ReadCopy { book: opened.book().ok()?, is_unconverted: opened.layout.is_unconverted() })
}

/// A copy of a month that has an edit which the copy that is read lacks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EditedTwin {
    pub path: PathBuf,
    /// Where the first such edit is, as in "Realms!E2". It is `None` if the copies can't be compared.
    pub edit: Option<String>,
}

/// The copies of one month, with that month as the program wrote it.
struct Comparison<'a> {
    copies: Vec<(&'a PathBuf, Option<ReadCopy>)>,
    written: OutputBook,
}

impl<'a> Comparison<'a> {
    fn new(paths: &[&'a PathBuf]) -> Self {
        let editions = Editions::in_folder(paths[0].parent().unwrap_or(Path::new("")));
        let written = read(&editions.as_written(&paths[0].file_stem().unwrap_or_default().to_string_lossy()));
        let copies = paths.iter().map(|&path| (path, read(path))).collect();
        Self { copies, written: written.map(|it| it.book).unwrap_or_default() }
    }

    /// Finds another copy that has an edit which the one at this place in the list lacks.
    fn edited_twin_of(&self, place: usize) -> Option<EditedTwin> {
        let (month_path, month) = &self.copies[place];
        self.copies.iter().filter(|(path, _)| path != month_path).find_map(|(path, copy)| {
            let twin = |edit| EditedTwin { path: path.to_path_buf(), edit };
            let Some((copy, month)) = copy.as_ref().zip(month.as_ref()) else { return Some(twin(None)) };
            // A referee who has no LibreOffice is told to save their ods as xlsx, and then only the game can be compared.
            let is_same_game =
                copy.is_unconverted && differences(&copy.book, &month.book, Format::NEWEST).is_empty();
            let edit = missing_edit([&copy.book, &self.written, &month.book], !copy.is_unconverted);
            if is_same_game { None } else { edit.map(Some).map(twin) }
        })
    }
}

/// Finds one of the `twins` that has an edit which the `named` copy lacks.
pub fn edited_twin(named: &PathBuf, twins: &[PathBuf]) -> Option<EditedTwin> {
    let saved = twins.iter().filter(|path| !is_as_the_program_wrote_it(path));
    let paths: Vec<&PathBuf> = [named].into_iter().chain(saved).collect();
    if paths.len() > 1 { Comparison::new(&paths).edited_twin_of(0) } else { None }
}

/// Returns the copy that is the month, which is the one that has all the edits. If none has, it is the one that was saved
/// last, and a copy with other edits is returned too.
pub fn choose(copies: &[PathBuf]) -> (PathBuf, Option<EditedTwin>) {
    let mut saved: Vec<&PathBuf> = copies.iter().filter(|path| !is_as_the_program_wrote_it(path)).collect();
    if let [only] = saved[..] {
        return (only.clone(), None);
    } else if saved.is_empty() {
        saved.extend(copies);
    }
    saved.sort_by_key(|path| std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok()));
    let comparison = Comparison::new(&saved);
    match (0..saved.len()).find(|&place| comparison.edited_twin_of(place).is_none()) {
        Some(place) => (saved[place].clone(), None),
        None => (saved[0].clone(), comparison.edited_twin_of(0)),
    }
}
