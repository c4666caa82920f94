//! Writes a batch of files together or not at all.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use super::obstacles::{ExistingFile, cannot_write, check_target, refuse_if_open};
use super::output::{Output, Overwrite, WrittenFiles};
use super::spool::Spool;
use super::staged::Staged;
use crate::base::{Code, Problem};
use crate::formats::disk::{bytes_of, real_path};
use crate::formats::patience::patiently;

/// The files that one command writes, all together or not at all.
#[derive(Default)]
pub struct Batch {
    /// The files that the user asked for. They are renamed into place in this order.
    pub outputs: Vec<Output>,
    /// The archive's own files, which are written before the outputs and replace whatever is there.
    pub records: Vec<Output>,
    /// The outputs that were gathered before those in `outputs`, and now wait on the disk.
    pub spooled_outputs: Spool,
    pub spooled_records: Spool,
    /// The folder in which `replaced/` is made.
    pub folder: PathBuf,
    /// The files that the command read. No output may replace one of them.
    pub inputs: Vec<PathBuf>,
    pub overwrite: Overwrite,
}

impl Batch {
    /// Moves the files gathered so far out of memory and into the spools. No file in the folder is changed.
    pub fn spool(&mut self) -> Result<(), Vec<Problem>> {
        let Self { outputs, records, spooled_outputs, spooled_records, folder, .. } = self;
        for (files, spool) in [(outputs, spooled_outputs), (records, spooled_records)] {
            files.drain(..).try_for_each(|file| spool.put(file, folder)).map_err(|problem| vec![problem])?;
        }
        Ok(())
    }

    /// Drops the outputs and records that are in memory, which a dry run has no use for.
    pub fn discard(&mut self) {
        self.outputs.clear();
        self.records.clear();
    }

    pub fn is_empty(&self) -> bool {
        let Self { outputs, records, spooled_outputs, spooled_records, .. } = self;
        outputs.is_empty() && records.is_empty() && spooled_outputs.is_empty() && spooled_records.is_empty()
    }

    /// Returns every record and output, in the order in which they are renamed into place.
    pub fn files(&self) -> impl Iterator<Item = Result<Cow<'_, Output>, Problem>> {
        self.spooled_records.followed_by(&self.records).chain(self.spooled_outputs.followed_by(&self.outputs))
    }

    pub fn write(&self) -> Result<WrittenFiles, Vec<Problem>> {
        let mut written = WrittenFiles::default();
        self.stage()?.commit(&mut written).map(|()| written)
    }

    pub fn stage(&self) -> Result<Staged, Vec<Problem>> {
        self.stage_over(&self.check_targets()?).map_err(|problem| vec![problem])
    }

    /// Returns what is now at each output's path, or else every problem that stops an output from being written.
    fn check_targets(&self) -> Result<Vec<(PathBuf, ExistingFile)>, Vec<Problem>> {
        let inputs: Vec<PathBuf> = self.inputs.iter().map(|input| real_path(input)).collect();
        let mut found = Vec::new();
        let mut obstacles = Vec::new();
        for output in self.spooled_outputs.followed_by(&self.outputs) {
            match output.and_then(|it| Ok((it.path.clone(), check_target(&it, &inputs, self.overwrite)?))) {
                Ok(there) => found.push(there),
                // The other files of a CSV folder would only repeat this problem.
                Err(problem) if problem.code == Code::OutputIsInput => return Err(vec![problem]),
                Err(problem) => obstacles.push(problem),
            }
        }
        if obstacles.is_empty() { Ok(found) } else { Err(obstacles) }
    }

    fn stage_over(&self, found: &[(PathBuf, ExistingFile)]) -> Result<Staged, Problem> {
        let mut staged = Staged::default();
        for (path, there) in found {
            staged.written.paths.push(path.clone());
            match there {
                ExistingFile::Nothing => staged.written.added.push(path.clone()),
                ExistingFile::TheSame => {}
                ExistingFile::Another => {
                    let old = fs::read(path).map_err(|error| cannot_write(path, &error))?;
                    let kept = staged.written.backup(path, old, &self.folder);
                    staged.written.may_be_resumed |= kept.is_on_disk();
                    staged.add(&kept.path, &kept.bytes)?;
                    staged.written.replaced.push((path.clone(), kept.path));
                }
            }
        }
        for record in self.spooled_records.followed_by(&self.records) {
            let record = record?;
            staged.written.archived.push(record.path.clone());
            if !record.is_on_disk() {
                staged.add(&record.path, &record.bytes)?;
            }
        }
        for (output, (_, there)) in self.spooled_outputs.followed_by(&self.outputs).zip(found) {
            if *there != ExistingFile::TheSame {
                output.and_then(|output| staged.add(&output.path, &output.bytes))?;
            }
        }
        staged.sync()?;
        Ok(staged)
    }
}

pub fn write_record(path: PathBuf, bytes: Vec<u8>) -> Result<(), Vec<Problem>> {
    Batch { records: vec![Output { path, bytes }], ..Batch::default() }.write().map(drop)
}

/// Deletes a file. Call this only if there is another copy of the file, or no more need for it.
pub fn remove(path: &Path) -> Result<(), Vec<Problem>> {
    patiently(|| fs::remove_file(path)).map_err(|error| vec![cannot_write(path, &error)])
}

impl WrittenFiles {
    /// Checks that a file is not open. Call this before writing its successor, or the folder could be left with both.
    pub fn may_retire(path: &Path) -> Result<(), Vec<Problem>> {
        refuse_if_open(path).map_err(|problem| vec![problem])
    }

    /// Whether `replaced/` already has a copy of the file, as it does after a run that was stopped while replacing it.
    pub fn has_kept(path: &Path, folder: &Path) -> bool {
        bytes_of(path).is_ok_and(|old| Self::default().backup(path, old, folder).is_on_disk())
    }

    /// Moves a file to `replaced/`, such as a workbook whose place one of another format has taken.
    pub fn retire(&mut self, path: &Path, folder: &Path) -> Result<(), Vec<Problem>> {
        let kept = self.backup(path, bytes_of(path).map_err(|problem| vec![problem])?, folder);
        write_record(kept.path.clone(), kept.bytes)?;
        self.replaced.push((path.into(), kept.path));
        remove(path)
    }

    /// Returns the backup of an old file, under the first name in `replaced/` that no different file has or will have.
    fn backup(&self, path: &Path, old: Vec<u8>, folder: &Path) -> Output {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let kind = path.extension().unwrap_or_default().to_string_lossy();
        let mut kept = Output { path: folder.join("replaced").join(format!("{stem}.{kind}")), bytes: old };
        let is_promised = |place: &Path| self.replaced.iter().any(|(_, it)| it.as_os_str() == place);
        let mut number = 1;
        while is_promised(&kept.path) || kept.path.symlink_metadata().is_ok() && !kept.is_on_disk() {
            number += 1;
            kept.path.set_file_name(format!("{stem}-{number}.{kind}"));
        }
        kept
    }
}
