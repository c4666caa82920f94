//! Finds the workbooks among files, folders and saved mail.

use std::fs;
use std::path::{Path, PathBuf};

use mail_parser::{Message, MessageParser, MimeHeaders};

use super::disk::bytes_of;
use super::file_fault::FileFault;
use super::workbook;
use crate::fault::Code;
use crate::grid::Grid;
use crate::problem::{Place, Problem};

#[derive(Default)]
pub struct Inbox {
    pub arrivals: Vec<Arrival>,
    /// Every file looked at, none of which may be replaced.
    pub paths: Vec<PathBuf>,
    /// Files that hold no workbook.
    pub passed_over: Vec<String>,
}

/// A workbook, or what should have been one.
pub struct Arrival {
    /// The referee named this very file, and not only its folder.
    pub is_named: bool,
    /// The address that it was mailed from.
    pub sender: Option<String>,
    pub workbook: Result<Grid, Problem>,
}

/// Folders are read in order of name, and folders within them are left alone.
pub fn read(paths: &[PathBuf]) -> Inbox {
    let mut inbox = Inbox::default();
    for path in paths {
        match path.is_dir().then(|| files_in(path)) {
            None => inbox.add(path, true),
            Some(Ok(files)) => files.iter().for_each(|file| inbox.add(file, false)),
            Some(Err(fault)) => {
                let workbook = Err(fault.about(path.display()));
                inbox.arrivals.push(Arrival { is_named: true, sender: None, workbook });
            }
        }
    }
    inbox
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileFault> {
    let mut files: Vec<PathBuf> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_, FileFault>>()?;
    // Lock files, and the "._" twins that a Mac leaves on other disks, are named like the workbook.
    let is_litter =
        |name: String| ["~$", ".~lock.", "._", ".DS_Store"].iter().any(|start| name.starts_with(start));
    files.retain(|file| {
        !file.is_dir() && !is_litter(file.file_name().unwrap_or_default().to_string_lossy().into())
    });
    files.sort();
    Ok(files)
}

fn ends_in(name: &str, kinds: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| kinds.iter().any(|kind| ending.eq_ignore_ascii_case(kind)))
}

const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "ods", "xls"];

/// None for a picture, a letter or the like. A file that is called a workbook, or has the first
/// parts of one, must be one.
fn as_workbook(file: &str, own_name: &str, bytes: &[u8]) -> Option<Result<Grid, Problem>> {
    let has = |part: &str| bytes.windows(part.len()).any(|window| window == part.as_bytes());
    let begins_as_one =
        || bytes.starts_with(b"PK") && (has("xl/worksheets") || has("opendocument.spreadsheet"));
    match workbook(file, bytes) {
        Err(problem)
            if problem.code != Code::Password && !ends_in(own_name, &WORKBOOKS) && !begins_as_one() =>
        {
            None
        }
        result => Some(result),
    }
}

impl Inbox {
    fn add(&mut self, path: &Path, is_named: bool) {
        self.paths.push(path.into());
        let file = path.display().to_string();
        let before = self.arrivals.len();
        let mut arrive = |sender: Option<&str>, workbook| {
            self.arrivals.push(Arrival { is_named, sender: sender.map(String::from), workbook })
        };
        let bytes = match bytes_of(path) {
            Ok(bytes) => bytes,
            Err(problem) if is_named || ends_in(&file, &WORKBOOKS) || ends_in(&file, &["eml"]) => {
                return arrive(None, Err(problem));
            }
            Err(_) => return self.passed_over.push(file),
        };

        let mail = (!bytes.starts_with(b"PK")).then(|| MessageParser::default().parse(&bytes)).flatten();
        match mail.as_ref().filter(|mail| mail.from().is_some() || mail.to().is_some()) {
            Some(mail) => {
                let sender = mail.from().and_then(|from| from.first()?.address());
                attached(mail, &file).into_iter().for_each(|workbook| arrive(sender, workbook));
                if self.arrivals.len() == before {
                    let cure = "if it was meant to bring orders, ask for the form again";
                    let cause = "this mail has no workbook attached";
                    let workbook = Err(Problem::warning(Code::NotAReturn, Place::file(&file), cause, cure));
                    self.arrivals.push(Arrival { is_named, sender: sender.map(String::from), workbook });
                }
            }
            None => match as_workbook(&file, &file, &bytes) {
                Some(workbook) => arrive(None, workbook),
                None if is_named => arrive(None, Err(FileFault::NotAWorkbook.about(&file))),
                None => self.passed_over.push(file),
            },
        }
    }
}

/// Forwarded mail is looked into too.
fn attached(mail: &Message, file: &str) -> Vec<Result<Grid, Problem>> {
    let (mut waiting, mut workbooks) = (vec![mail], Vec::new());
    while let Some(mail) = waiting.pop() {
        for part in mail.attachments() {
            match part.message() {
                Some(forwarded) => waiting.push(forwarded),
                None => {
                    workbooks.extend(as_workbook(file, part.attachment_name().unwrap_or(""), part.contents()))
                }
            }
        }
    }
    workbooks
}
