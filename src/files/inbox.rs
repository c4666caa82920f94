//! Finds the workbooks among files, folders and saved mail.

use std::path::{Path, PathBuf};

use mail_parser::{Message, MessageParser, MimeHeaders};

use super::disk::{bytes_of, files_in};
use super::file_fault::FileFault;
use super::postmark::{Author, Postmark, is_ours};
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
    pub path: PathBuf,
    /// The referee named this very file, and not only its folder.
    pub is_named: bool,
    /// Of the mail that it came in.
    pub postmark: Option<Postmark>,
    pub workbook: Result<Grid, Problem>,
}

/// Folders are read in order of name, and folders within them are left alone.
pub fn read(paths: &[PathBuf]) -> Inbox {
    let mut inbox = Inbox::default();
    for path in paths {
        match path.is_dir().then(|| files_in(path)) {
            None => inbox.add(path, true),
            Some(Ok(files)) => files.iter().for_each(|file| inbox.add(file, false)),
            Some(Err(problem)) => {
                let workbook = Err(problem);
                inbox.arrivals.push(Arrival { path: path.clone(), is_named: true, postmark: None, workbook });
            }
        }
    }
    inbox
}

fn ends_in(name: &str, kinds: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| kinds.iter().any(|kind| ending.eq_ignore_ascii_case(kind)))
}

pub const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "ods", "xls"];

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
        let mut arrive = |postmark, workbook| {
            self.arrivals.push(Arrival { path: path.into(), is_named, postmark, workbook })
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
                let (postmark, workbooks) = (Postmark::of(mail, path), attached(mail, &file));
                if workbooks.is_empty() {
                    let cure = "if it was meant to bring orders, ask for the form again";
                    let cause = "this mail has no workbook attached";
                    let warning = Problem::warning(Code::NotAReturn, Place::file(&file), cause, cure);
                    arrive(Some(postmark.clone()), Err(warning));
                }
                for (workbook, is_ours) in workbooks {
                    let mut postmark = postmark.clone();
                    if is_ours && postmark.author == Author::Person {
                        postmark.author = Author::Ourselves;
                    }
                    arrive(Some(postmark), workbook);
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

/// Each with whether the mail that it is attached to is our own. Forwarded mail is looked into too.
fn attached(mail: &Message, file: &str) -> Vec<(Result<Grid, Problem>, bool)> {
    let (mut waiting, mut workbooks) = (vec![mail], Vec::new());
    while let Some(mail) = waiting.pop() {
        for part in mail.attachments() {
            match part.message() {
                Some(forwarded) => waiting.push(forwarded),
                None => {
                    let workbook = as_workbook(file, part.attachment_name().unwrap_or(""), part.contents());
                    workbooks.extend(workbook.map(|workbook| (workbook, is_ours(mail))));
                }
            }
        }
    }
    workbooks
}
