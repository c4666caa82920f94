//! Workbooks and CSV folders in; safe writing out.

mod block;
mod csv;
pub mod inbox;
mod ods;
mod package;
mod refusal;
mod writing;
mod xls;
mod xlsx;
mod xml;

pub use csv::{csv_files, csv_paths};
pub use writing::{Output, Overwrite, Written, write_all};

use std::fs;
use std::path::Path;

use crate::grid::{Grid, MOST_FILE_BYTES, Problem};
use package::Package;
use refusal::Refusal;

/// A workbook of any supported kind, whatever its name says, or a folder of CSV files.
pub fn open(path: &Path) -> Result<Grid, Problem> {
    if path.is_dir() {
        csv::read_folder(path)
    } else {
        workbook(&path.display().to_string(), &bytes_of(path)?)
    }
}

pub fn bytes_of(path: &Path) -> Result<Vec<u8>, Problem> {
    let read = || match fs::metadata(path)? {
        about if about.len() > MOST_FILE_BYTES => Err(Refusal::FileTooLarge),
        // Reading a device or a pipe might never end.
        about if !about.is_file() => Err(Refusal::NotAWorkbook),
        _ => Ok(fs::read(path)?),
    };
    read().map_err(|refusal| refusal.about(path.display()))
}

pub fn workbook(file: &str, bytes: &[u8]) -> Result<Grid, Problem> {
    let read = || match bytes {
        [b'P', b'K', ..] => match Package::open(bytes)? {
            package if package.has("content.xml") => ods::read(package),
            package => xlsx::read(package),
        },
        // Excel keeps .xls files, and .xlsx files with a password, in this older container.
        [0xD0, 0xCF, 0x11, 0xE0, ..] => xls::read(bytes),
        _ => Err(Refusal::NotAWorkbook),
    };
    read().map(|grid| Grid { file: file.into(), ..grid }).map_err(|refusal| refusal.about(file))
}

/// Whether a workbook that has just been made is small enough to be read again.
pub fn is_within_limits(workbook: &[u8]) -> bool {
    workbook.len() as u64 <= MOST_FILE_BYTES && Package::open(workbook).is_ok()
}
