//! Stages files under temporary names, and removes any that are never renamed into place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::obstacles::cannot_write;
use super::output::WrittenFiles;
use crate::base::{Problem, count};
use crate::formats::disk::name_of;
use crate::formats::patience::patiently;

#[derive(Default)]
pub struct Staged {
    /// The files' final paths, in the order in which they are renamed into place.
    paths: Vec<PathBuf>,
    /// The files that have been written and are not yet surely on the disk, each with its final path.
    unsynced: Vec<(PathBuf, File)>,
    pub(super) written: WrittenFiles,
}

/// The most files that are synced together. A disk takes little longer over several than over one, but a system
/// allows only so many to be open.
const MOST_UNSYNCED: usize = 32;

/// Returns a file's temporary path. It is fixed, so a rerun clears up after a kill; the folder's lock guards it.
fn temp_path(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.part", name_of(path)))
}

fn write_temp(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<File, Problem> {
    let part = temp_path(path);
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        fs::remove_file(&part).ok();
        let mut file = File::create_new(&part)?;
        fill(&mut file)?;
        Ok(file)
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Waits until a file is on the disk, as surely as its drive allows. On a Mac `sync_all` asks for a full sync, which most
/// network shares refuse, so a plain one is tried next, as SQLite does. A drive that has neither is still written to.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    const MACOS_NOT_SUPPORTED: i32 = 45;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY].map(Errno::raw_os_error);
    let is_unsupported = |error: &io::Error| {
        error.raw_os_error().is_some_and(|code| code == MACOS_NOT_SUPPORTED || refusals.contains(&code))
    };
    let mut synced = file.sync_all();
    if synced.as_ref().is_err_and(is_unsupported) {
        synced = rustix::fs::fsync(file).map_err(io::Error::from);
    }
    if synced.as_ref().is_err_and(is_unsupported) { Ok(()) } else { synced }
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

impl Staged {
    pub(super) fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.paths.push(path.into());
        self.unsynced.push((path.into(), write_temp(path, |file| file.write_all(bytes))?));
        if self.unsynced.len() < MOST_UNSYNCED { Ok(()) } else { self.sync() }
    }

    /// Waits until every file that has been staged is on the disk.
    pub(super) fn sync(&mut self) -> Result<(), Problem> {
        let failure =
            |(path, file): &(PathBuf, File)| sync(file).err().map(|error| cannot_write(path, &error));
        std::mem::take(&mut self.unsynced).par_iter().find_map_first(failure).map_or(Ok(()), Err)
    }

    /// Stages a file that will be renamed into place before all the others.
    pub fn begin_with(
        &mut self,
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Vec<Problem>> {
        self.paths.insert(0, path.into());
        self.unsynced.push((path.into(), write_temp(path, fill)?));
        Ok(self.sync()?)
    }

    /// Renames each file into place, and lists it in `written`. After a failure, `written` lists those that succeeded.
    pub fn commit(mut self, written: &mut WrittenFiles) -> Result<(), Vec<Problem>> {
        let mut own = std::mem::take(&mut self.written);
        for (index, path) in self.paths.iter().enumerate() {
            let Err(error) = patiently(|| fs::rename(temp_path(path), path)) else { continue };
            own.leave_out(&self.paths[index..]);
            let mut problem = cannot_write(path, &error);
            let changed = self.paths[..index].iter().filter(|path| own.paths.contains(path)).count();
            if changed > 0 {
                let files = count(changed as i64, "other file has", "other files have");
                problem.help +=
                    &format!(". {files} been written already, so send nothing until this is finished");
            }
            written.extend(own);
            return Err(vec![problem]);
        }
        written.extend(own);
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        self.unsynced.clear();
        for path in &self.paths {
            fs::remove_file(temp_path(path)).ok();
        }
    }
}
