//! Finds files, and reads their bytes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::file_fault::FileFault;
use crate::grid::MOST_FILE_BYTES;
use crate::problem::Problem;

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
