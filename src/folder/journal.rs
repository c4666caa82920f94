//! Lets a command finish what an earlier one began.
//!
//! A turn or a redo renames many files, and a kill may fall between two of them. So all are first packed in
//! one file of the archive, which stays until the last has its name.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::archive::Archive;
use crate::base::{Word, words};
use crate::campaign_file::Failure;
use crate::fault::Code;
use crate::files;
use crate::files::{Batch, Output, Overwrite, Written};
use crate::problem::{Place, Problem};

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
        let (mut staged, journal) = (batch.stage()?, self.journal(&batch.folder));
        staged.begin_with(&journal, |file| pack(batch, file))?;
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
        let written = unpack(&journal, folder)?.write()?;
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

fn pack(batch: &Batch, file: &mut File) -> io::Result<()> {
    // Left to itself, the library marks each entry with the system that it runs on.
    let stored =
        SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).system(System::Unix);
    let mut zip = ZipWriter::new(BufWriter::new(file));
    for output in batch.files() {
        let output = output.map_err(|problem| io::Error::other(problem.message))?;
        zip.start_file_from_path(output.path.strip_prefix(&batch.folder).unwrap_or(&output.path), stored)?;
        zip.write_all(&output.bytes)?;
    }
    zip.finish()?.flush()
}

fn unpack(journal: &Path, folder: &Path) -> Result<Batch, Failure> {
    let file = File::open(journal).map_err(|error| {
        let (cause, cure) = (format!("it can't be read: {error}"), "close any program that has it open");
        vec![Problem::error(Code::CannotRead, Place::file(journal.display()), cause, cure)]
    })?;
    let mut zip = ZipArchive::new(file).map_err(|_| damaged(journal))?;
    let mut batch = Batch { folder: folder.into(), overwrite: Overwrite::Keeping, ..Batch::default() };
    for place in 0..zip.len() {
        let output = entry(&mut zip, place, folder).map_err(|_| damaged(journal))?;
        let is_record = output.path.starts_with(Archive::of(folder).path(""));
        if is_record { &mut batch.records } else { &mut batch.outputs }.push(output);
        batch.shelve()?;
    }
    Ok(batch)
}

fn entry(zip: &mut ZipArchive<File>, place: usize, folder: &Path) -> ZipResult<Output> {
    let mut entry = zip.by_index(place)?;
    let mut output = Output { path: folder.join(entry.mangled_name()?), bytes: Vec::new() };
    entry.read_to_end(&mut output.bytes)?;
    Ok(output)
}
