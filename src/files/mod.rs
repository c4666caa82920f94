//! Workbooks and CSV folders in; safe writing out.

mod block;
mod csv;
mod file_fault;
pub mod inbox;
mod ods;
mod package;
mod writing;
mod xls;
mod xlsx;
mod xml;

pub use csv::csv_files;
pub use writing::{Output, Overwrite, Written, write_all};

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::grid::{Grid, MOST_FILE_BYTES};
use crate::problem::Problem;
use file_fault::FileFault;
use package::Package;

/// A workbook of any supported kind, whatever its name says, or a folder of CSV files.
pub fn open(path: &Path) -> Result<Grid, Problem> {
    if path.is_dir() {
        csv::read_folder(path)
    } else {
        workbook(&path.display().to_string(), &bytes_of(path)?)
    }
}

/// A folder's files with that ending, less the lock files and hidden copies that programs leave.
pub fn paths_in(folder: &Path, ending: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case(ending))
            && !path.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '~'])
    });
    paths.sort();
    Ok(paths)
}

pub fn bytes_of(path: &Path) -> Result<Vec<u8>, Problem> {
    let read = || match fs::metadata(path)? {
        about if about.len() > MOST_FILE_BYTES => Err(FileFault::FileTooLarge),
        // Reading a device or a pipe might never end.
        about if !about.is_file() => Err(FileFault::NotAWorkbook),
        _ => Ok(fs::read(path)?),
    };
    read().map_err(|fault| fault.about(path.display()))
}

pub fn workbook(file: &str, bytes: &[u8]) -> Result<Grid, Problem> {
    let read = || match bytes {
        [b'P', b'K', ..] => match Package::open(bytes)? {
            package if package.has("content.xml") => ods::read(package),
            package => xlsx::read(package),
        },
        // Excel keeps .xls files, and .xlsx files with a password, in this older container.
        [0xD0, 0xCF, 0x11, 0xE0, ..] => xls::read(bytes),
        _ => Err(FileFault::NotAWorkbook),
    };
    read().map(|grid| Grid { file: file.into(), ..grid }).map_err(|fault| fault.about(file))
}

/// Whether a workbook that has just been made is small enough to be read again.
pub fn is_within_limits(workbook: &[u8]) -> bool {
    workbook.len() as u64 <= MOST_FILE_BYTES && Package::open(workbook).is_ok()
}
