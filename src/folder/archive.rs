//! Keeps what each workbook was made from, and a copy of it as it was written, for `redo`.
//!
//! For `NAME.xlsx` there are `archive/NAME.xlsx` and `archive/NAME.json`. Returns are in a folder named after
//! their month, and none is ever replaced.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::{Month, digest};
use crate::campaign_file::Failure;
use crate::campaign_file::returns::{Intake, ReturnFiles};
use crate::fault::Code;
use crate::files;
use crate::files::{Output, name_of};
use crate::problem::{Place, Problem};
use crate::sheets::Strictness;

const ARCHIVE: &str = "archive";

/// How a workbook was made. Later releases must read it, so a field may be added but never changed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// The one that was resolved or collected.
    month: String,
    /// The name of the workbook that was read.
    pub input: String,
    /// Of that workbook, if returns were collected into a copy of it.
    pub input_digest: Option<String>,
    /// Those that counted, from the archive's folder.
    pub returns: Vec<String>,
    /// Likewise, the other mails whose text went to the referee as a letter.
    #[serde(default)]
    pub letters: Vec<String>,
    /// The digests of all the files that the inbox has no more need of.
    pub spent: Vec<String>,
    pub lenient: bool,
    pub in_folder: bool,
    pub unattended: Option<Unattended>,
}

/// Of a month that `run` resolved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Unattended {
    /// In seconds from 1970.
    pub at: i64,
    /// Those whose reports it is to send.
    pub players: Vec<String>,
    /// What the referee is to be told.
    pub summary: String,
}

impl Record {
    pub fn month(&self) -> Option<Month> {
        Month::parse(&self.month)
    }
}

/// A turn or a collection.
pub struct Making<'a> {
    pub month: Month,
    /// The month's, as in "saltmarch-1247-03".
    pub stem: &'a str,
    pub input: &'a Path,
    pub files: &'a ReturnFiles,
    pub intake: &'a Intake,
}

pub struct Archive(PathBuf);

impl Archive {
    pub fn of(folder: &Path) -> Self {
        Self(folder.join(ARCHIVE))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn beside(&self, workbook: &Path, ending: &str) -> PathBuf {
        self.path(&format!("{}.{ending}", workbook.file_stem().unwrap_or_default().to_string_lossy()))
    }

    /// Where that workbook is as it was written.
    pub fn copy_of(&self, workbook: &Path) -> PathBuf {
        self.beside(workbook, "xlsx")
    }

    /// None if there is no copy to tell by.
    pub fn is_edited(&self, workbook: &Path) -> Option<bool> {
        Some(files::bytes_of(&self.copy_of(workbook)).ok()? != files::bytes_of(workbook).ok()?)
    }

    pub fn record_of(&self, workbook: &Path) -> Result<Option<Record>, Failure> {
        read_json(&self.beside(workbook, "json"))
    }

    /// The returns and options that it had.
    pub fn returns_of(&self, record: &Record) -> ReturnFiles {
        ReturnFiles {
            paths: record.returns.iter().map(|name| self.path(name)).collect(),
            letters: record.letters.iter().map(|name| self.path(name)).collect(),
            in_folder: record.in_folder,
            strictness: if record.lenient { Strictness::Lenient } else { Strictness::Strict },
            ..ReturnFiles::default()
        }
    }

    /// The record of a making, with a copy of each of its returns added to `kept`.
    pub fn take_in(&self, making: &Making, kept: &mut Vec<Output>) -> Result<Record, Failure> {
        let Making { month, stem, input, files, intake } = *making;
        let mut record = Record {
            month: month.to_string(),
            input: name_of(input),
            lenient: files.strictness == Strictness::Lenient,
            in_folder: files.in_folder,
            ..Record::default()
        };
        let counted = intake.returns().iter().chain(&intake.sorted.collected);
        let counted: Vec<&PathBuf> = counted.map(|returned| &returned.path).collect();
        for path in &intake.sorted.read {
            let bytes = match files::bytes_of(path) {
                Ok(bytes) => bytes,
                Err(problem) if counted.contains(&path) => return Err(vec![problem]),
                // It has been reported, and stays where it is.
                Err(_) => continue,
            };
            record.spent.push(digest(&[&bytes]));
            let within = if counted.contains(&path) { stem.into() } else { format!("{stem}/set-aside") };
            let name = self.keep(&within, &name_of(path), bytes, kept);
            if counted.contains(&path) {
                record.returns.push(name);
            } else if intake.sorted.said.iter().any(|said| said.path == *path) {
                record.letters.push(name);
            }
        }
        Ok(record)
    }

    /// The Log cites a return by its name, so one whose name is taken gets a numbered folder instead.
    fn keep(&self, within: &str, name: &str, bytes: Vec<u8>, kept: &mut Vec<Output>) -> String {
        let mut copy = Output { path: PathBuf::new(), bytes };
        let mut number = 0;
        loop {
            number += 1;
            let place =
                if number == 1 { format!("{within}/{name}") } else { format!("{within}/{number}/{name}") };
            copy.path = self.path(&place);
            match kept.iter().find(|other| other.path == copy.path) {
                Some(other) if other.bytes == copy.bytes => return place,
                None if !copy.path.exists() || copy.is_on_disk() => {
                    kept.push(copy);
                    return place;
                }
                _ => {}
            }
        }
    }

    pub fn copy(&self, workbook: &Output) -> Output {
        Output { path: self.copy_of(&workbook.path), bytes: workbook.bytes.clone() }
    }

    pub fn entry(&self, workbook: &Path, record: &Record) -> Output {
        Output { path: self.beside(workbook, "json"), bytes: as_json(record) }
    }
}

pub fn as_json(record: &impl Serialize) -> Vec<u8> {
    format!("{:#}\n", serde_json::json!(record)).into_bytes()
}

/// None if there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Failure> {
    // One that can't be looked for must not pass for none, or what it records would be done again.
    if !path.try_exists().unwrap_or_else(|error| error.kind() != ErrorKind::NotADirectory) {
        return Ok(None);
    }
    serde_json::from_slice(&files::bytes_of(path).map_err(|problem| vec![problem])?).map_err(|_| {
        let cure = "put back the one from your backup; if you delete it, what it recorded is forgotten";
        vec![Problem::error(Code::Damaged, Place::file(path.display()), "this record is damaged", cure)]
    })
}
