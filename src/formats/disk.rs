//! Finds and reads files, including the archive's records, which are JSON.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::FileFault;
use super::grid::MOST_FILE_BYTES;
use super::patience::patiently;
use crate::base::{Code, Cure, Place, Problem, normalise};

/// Lists a folder's files with the given extension, sorted, without the lock files and hidden copies of programs.
pub fn paths_in(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case(extension))
            && !name_of(path).starts_with(['.', '~'])
    });
    paths.sort();
    Ok(paths)
}

/// Whether a file is one that an operating system, a spreadsheet or this program leaves in a folder. Lock files, and
/// the "._" twins that a Mac leaves on other disks, would otherwise pass for workbooks.
pub fn is_litter(name: &str) -> bool {
    ["Thumbs.db", "desktop.ini"].contains(&name)
        || ["~$", ".~lock.", "._", ".DS_Store", ".hexreeve-lock"].iter().any(|start| name.starts_with(start))
        || name.starts_with('.') && name.ends_with(".part")
}

/// Lists a folder's files in order of name, without any [litter](is_litter). An empty path is the current folder.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let list = || -> io::Result<Vec<_>> {
        fs::read_dir(Path::new(".").join(folder))?.map(|entry| Ok(entry?.file_name())).collect()
    };
    let mut names = list().map_err(|error| FileFault::Io(error).about(folder.display()))?;
    names.retain(|name| !is_litter(&name.to_string_lossy()));
    names.sort();
    Ok(names.into_iter().map(|name| folder.join(name)).filter(|file| !file.is_dir()).collect())
}

pub fn has_extension(path: impl AsRef<Path>, kinds: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|own| kinds.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
}

/// Returns the last component of a path, which unlike the whole path is the same on every machine.
pub fn name_of(path: impl AsRef<Path>) -> String {
    path.as_ref().file_name().unwrap_or_default().to_string_lossy().into()
}

/// Returns a path's canonical form. If the drive can't resolve links and `..`, the path is only made absolute.
pub fn real_path(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path)
}

/// Returns the name of the lock file beside `path`, if Excel or LibreOffice has left one to show that it is open.
pub fn lock_file(path: &Path) -> Option<String> {
    let name = name_of(path);
    let lock_files = [format!("~${name}"), format!(".~lock.{name}#")];
    lock_files.into_iter().find(|lock_file| path.with_file_name(lock_file).exists())
}

pub fn bytes_of(path: &Path) -> Result<Vec<u8>, Problem> {
    let read = || match fs::metadata(path)? {
        metadata if metadata.len() > MOST_FILE_BYTES => Err(FileFault::FileTooLarge),
        // Reading a device or a pipe might never end.
        metadata if !metadata.is_file() => Err(FileFault::NotAWorkbook),
        _ => Ok(patiently(|| fs::read(path))?),
    };
    read().map_err(|fault| {
        let problem = fault.about(path.display());
        if !path.exists()
            && let Some(meant) = with_extension(path)
        {
            return problem.with_cure(
                Cure::did_you_mean(meant.to_string_lossy()).then("Type the name with its ending"),
            );
        }
        problem
    })
}

/// Finds the file that was meant by a name typed without its extension, which Windows and macOS hide.
fn with_extension(typed: &Path) -> Option<PathBuf> {
    let name = normalise(&typed.file_name()?.to_string_lossy());
    let is_meant =
        |file: &PathBuf| file.file_stem().is_some_and(|stem| normalise(&stem.to_string_lossy()) == name);
    files_in(typed.parent()?).ok()?.into_iter().rfind(is_meant)
}

pub fn as_json(record: &impl Serialize) -> Vec<u8> {
    format!("{:#}\n", serde_json::json!(record)).into_bytes()
}

/// Reads a JSON record. Returns None if there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Vec<Problem>> {
    // A record that can't be looked for must not count as missing, or what it records would be done again.
    if !path.try_exists().unwrap_or_else(|error| error.kind() != io::ErrorKind::NotADirectory) {
        return Ok(None);
    }
    serde_json::from_slice(&bytes_of(path).map_err(|problem| vec![problem])?).map_err(|_| {
        let cure = "put back the one from your backup; if you delete it, what it recorded is forgotten";
        vec![Problem::error(Code::Damaged, Place::file(path.display()), "this record is damaged", cure)]
    })
}

/// Whether two zip files have the same directory, which lists the size and checksum of every part. Only their ends are
/// read. It is false for any other kind of file, and for a zip whose directory is very long.
pub fn are_the_same_zip(one: &Path, other: &Path) -> bool {
    const MOST_READ: u64 = 48_000;
    let directory = |path: &Path| {
        let mut file = fs::File::open(path).ok()?;
        let length = file.metadata().ok()?.len();
        let mut end = vec![0; length.min(MOST_READ) as usize];
        file.seek(SeekFrom::Start(length - end.len() as u64)).and_then(|_| file.read_exact(&mut end)).ok()?;
        // A zip ends with a record of 22 bytes, which has the directory's length from its 13th.
        let (before, record) = end.split_last_chunk::<22>()?;
        let size = u32::from_le_bytes(*record[12..].first_chunk()?) as usize;
        (record.starts_with(b"PK\x05\x06") && size <= before.len()).then_some(end)
    };
    directory(one).is_some_and(|end| directory(other) == Some(end))
}
