//! Lets one command at a time change a folder, and lets the next finish what it began.
//!
//! A turn or a redo renames many files, and a kill may fall between two of them. So all are first packed in
//! one file of the archive, which stays until the last has its name.

use std::fs::{File, TryLockError};
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::archive::Archive;
use crate::base::{Word, words};
use crate::campaign_file::Failure;
use crate::fault::Code;
use crate::files;
use crate::files::{Batch, Output, Overwrite, Written};
use crate::problem::{Place, Problem};

/// The system lets go of it when the process ends, however it ends.
pub struct Lock {
    _held: Option<File>,
}

impl Lock {
    pub fn on(folder: &Path) -> Result<Self, Failure> {
        // Windows can't lock a folder itself.
        let here = Path::new(".").join(folder);
        let file =
            if cfg!(windows) { File::create(here.join(".hexreeve-lock")) } else { File::open(here) }.ok();
        // On a drive that has no locks, the command goes on without.
        if let Some(Err(TryLockError::WouldBlock)) = file.as_ref().map(File::try_lock) {
            let (cause, cure) =
                ("another hexreeve is at work in this folder", "let it finish, and run this again");
            return Err(vec![Problem::error(Code::Busy, Place::folder(folder), cause, cure)]);
        }
        Ok(Self { _held: file })
    }
}

words! {
    /// By the command that does it, and that finishes it.
    Job { Turn = "turn", Redo = "redo" }
}

impl Job {
    fn journal(self, folder: &Path) -> PathBuf {
        Archive::of(folder).path(&format!("unfinished-{self}.zip"))
    }

    pub fn unfinished(folder: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|job| job.journal(folder).exists())
    }

    pub fn refuse_if_unfinished(folder: &Path) -> Result<(), Failure> {
        let Some(job) = Self::unfinished(folder) else { return Ok(()) };
        let (cause, cure) =
            (format!("a {job} was interrupted here"), format!("finish it with `hexreeve {job}`"));
        Err(vec![Problem::error(Code::Unfinished, Place::folder(folder), cause, cure)])
    }

    /// `tidy` is done once every file is in place.
    pub fn write(
        self,
        batch: &Batch,
        tidy: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<Written, Failure> {
        let (staged, journal) = (batch.stage()?, self.journal(&batch.folder));
        let packed = pack(batch).map_err(|_| damaged(&journal))?;
        files::write_record(journal.clone(), packed)?;
        let written = staged.commit()?;
        tidy().and_then(|()| files::remove(&journal)).map(|()| written)
    }

    /// Whatever has been put in the way since is kept in `replaced/`.
    pub fn finish(
        self,
        folder: &Path,
        tidy: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<Written, Failure> {
        let journal = self.journal(folder);
        let written = unpack(&journal, folder).map_err(|_| damaged(&journal))?.write()?;
        tidy().and_then(|()| files::remove(&journal)).map(|()| written)
    }
}

fn damaged(journal: &Path) -> Failure {
    let cause = "this record of an unfinished command can't be used";
    vec![Problem::error(
        Code::Damaged,
        Place::file(journal.display()),
        cause,
        "delete it, and run that command again",
    )]
}

fn pack(batch: &Batch) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for Output { path, bytes } in batch.records.iter().chain(&batch.outputs) {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file_from_path(path.strip_prefix(&batch.folder).unwrap_or(path), stored)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn unpack(journal: &Path, folder: &Path) -> ZipResult<Batch> {
    let mut zip = ZipArchive::new(File::open(journal)?)?;
    let mut batch = Batch { folder: folder.into(), overwrite: Overwrite::Keeping, ..Batch::default() };
    for place in 0..zip.len() {
        let mut entry = zip.by_index(place)?;
        let mut output = Output { path: folder.join(entry.mangled_name()?), bytes: Vec::new() };
        entry.read_to_end(&mut output.bytes)?;
        let is_record = output.path.starts_with(Archive::of(folder).path(""));
        if is_record { batch.records.push(output) } else { batch.outputs.push(output) }
    }
    Ok(batch)
}
