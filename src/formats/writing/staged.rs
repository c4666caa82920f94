//! Files written under temporary names, which are removed if they never get their real ones.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::obstacles::cannot_write;
use super::output::WrittenFiles;
use crate::base::{Problem, count};
use crate::formats::disk::name_of;

#[derive(Default)]
pub struct Staged {
    /// In the order that they get their names.
    paths: Vec<PathBuf>,
    pub(super) written: WrittenFiles,
}

/// The name is fixed, so that running again clears up after a kill. The folder's lock keeps other runs off it.
fn part_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.part", name_of(path)))
}

fn write_part(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Problem> {
    let part = part_of(path);
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        fs::remove_file(&part).ok();
        let mut file = File::create_new(&part)?;
        fill(&mut file)?;
        file.sync_all()
    };
    write().map_err(|error| cannot_write(path, &error))
}

impl Staged {
    pub(super) fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.paths.push(path.into());
        write_part(path, |file| file.write_all(bytes))
    }

    /// Adds a file that gets its name before all the others.
    pub fn begin_with(
        &mut self,
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Vec<Problem>> {
        self.paths.insert(0, path.into());
        write_part(path, fill).map_err(|problem| vec![problem])
    }

    /// Gives each file its name. After a failure, `written` still gains those that have theirs.
    pub fn commit(mut self, written: &mut WrittenFiles) -> Result<(), Vec<Problem>> {
        let mut own = std::mem::take(&mut self.written);
        for (place, path) in self.paths.iter().enumerate() {
            let Err(error) = fs::rename(part_of(path), path) else { continue };
            own.leave_out(&self.paths[place..]);
            let mut problem = cannot_write(path, &error);
            let changed = self.paths[..place].iter().filter(|path| own.paths.contains(path)).count();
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
        for path in &self.paths {
            fs::remove_file(part_of(path)).ok();
        }
    }
}
