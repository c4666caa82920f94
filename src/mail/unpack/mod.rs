//! Finds the workbooks among files, folders and saved mail, and names all else that is there.

mod budget;
mod quotations;
mod unopened;
mod unpacker;
mod words;
mod wrappings;

pub use quotations::{KeptLine, SentTexts, as_text};
pub use unopened::Unopened;
pub use unpacker::{Arrival, Delivery, WORKBOOKS, deliveries};
pub use words::{Words, html_as_text};

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{Awaits, Code, Place, Problem, digest};
use crate::formats::{SheetFilter, bytes_of, decode, files_in, has_extension};

#[derive(Default)]
pub struct Inbox {
    pub deliveries: Vec<Delivery>,
    /// Every file that was looked at. No output may replace one of them.
    pub paths: Vec<PathBuf>,
    /// A warning for each folder or file that was not looked into.
    pub passed_over: Vec<Problem>,
}

/// Reads the given files and folders. A folder's files are read in order of name, and its subfolders get a warning.
/// `campaign` is skipped, since the campaign's workbook may lie among the returns.
pub fn read(paths: &[PathBuf], campaign: &Path, wanted: SheetFilter) -> Inbox {
    let real = |path: &Path| path.canonicalize().ok();
    let known: Vec<PathBuf> = paths.iter().map(PathBuf::as_path).chain([campaign]).filter_map(real).collect();
    let is_news = |path: &PathBuf| real(path).is_none_or(|path| !known.contains(&path));
    let mut inbox = Inbox::default();
    for path in paths {
        if !path.is_dir() {
            inbox.add(path, true, wanted);
            continue;
        }
        match files_in(path) {
            Ok(files) => {
                files.into_iter().filter(is_news).for_each(|file| inbox.add(&file, false, wanted));
                inbox.passed_over.extend(folders_in(path).into_iter().filter(is_news).map(unread_folder));
            }
            Err(problem) => inbox.deliveries.push(Delivery::failed(path, None, problem)),
        }
    }
    inbox
}

/// Lists the subfolders of a folder that are not empty, in sorted order.
fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let is_empty = |path: &Path| fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders: Vec<PathBuf> = paths.filter(|path| path.is_dir() && !is_empty(path)).collect();
    folders.sort();
    folders
}

fn unread_folder(folder: PathBuf) -> Problem {
    let cause = "this is not read: it is a folder within the folder of returns";
    let cure = "move any return of this month's out of it, and the rest out of the way";
    Problem::warning(Code::Unread, Place::file(folder.display()), cause, cure).holding(Awaits::UnknownSender)
}

impl Inbox {
    /// Adds what a file holds. `is_named` says that the referee named this very file, and not its folder.
    pub fn add_bytes(&mut self, path: &Path, is_named: bool, bytes: &[u8], wanted: SheetFilter) {
        let mut found = deliveries(path, is_named, bytes, wanted);
        if let [only] = &mut found[..]
            && has_extension(path, &["txt"])
            && only.postmark.is_none()
            && only.arrivals.iter().all(|arrival| arrival.workbook.is_err())
        {
            only.text = Some(decode(bytes).into_text().map_err(|fault| fault.about(&only.file)));
        }
        let digest = digest(&[bytes]);
        self.deliveries.extend(found.into_iter().map(|it| Delivery { digest: digest.clone(), ..it }))
    }

    fn add(&mut self, path: &Path, is_named: bool, wanted: SheetFilter) {
        self.paths.push(path.into());
        match bytes_of(path) {
            Ok(bytes) => self.add_bytes(path, is_named, &bytes, wanted),
            Err(problem)
                if is_named || has_extension(path, &WORKBOOKS) || has_extension(path, &["eml", "msg"]) =>
            {
                self.deliveries.push(Delivery::failed(path, None, problem))
            }
            Err(problem) => {
                let cause = format!("this is not read: {}", problem.message);
                let cure = "if it has a player's form, save that by itself; and move this out of the way";
                let unread = Problem::warning(Code::Unread, *problem.place, cause, cure);
                self.passed_over.push(unread.holding(Awaits::UnknownSender));
            }
        }
    }
}
