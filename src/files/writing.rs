//! Writes a command's outputs so that a full disk or a kill leaves no half file and harms no
//! old one: all are staged in full, and only then renamed into place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::disk::{bytes_of, in_words, is_held, name_of, open_sign};
use crate::fault::Code;
use crate::problem::{Place, Problem};

#[derive(Clone)]
pub struct Output {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Overwrite {
    #[default]
    Never,
    /// The old file is kept in `replaced/`.
    Keeping,
}

#[derive(Default)]
pub struct Written {
    /// Every output, including any that was already there with the same bytes.
    pub paths: Vec<PathBuf>,
    /// Each file that was replaced, and where the old one is now.
    pub replaced: Vec<(PathBuf, PathBuf)>,
    pub archived: Vec<PathBuf>,
}

/// Files that are written together or not at all.
#[derive(Default)]
pub struct Batch {
    /// They get their names in this order.
    pub outputs: Vec<Output>,
    /// The archive's own, which go first and replace whatever is there.
    pub records: Vec<Output>,
    /// Where `replaced/` is made.
    pub folder: PathBuf,
    /// No output may replace one.
    pub inputs: Vec<PathBuf>,
    pub overwrite: Overwrite,
}

impl Batch {
    pub fn write(&self) -> Result<Written, Vec<Problem>> {
        self.stage()?.commit()
    }

    pub fn stage(&self) -> Result<Staged, Vec<Problem>> {
        let inputs: Vec<PathBuf> = self.inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let (mut changes, mut obstacles) = (Vec::new(), Vec::new());
        for output in &self.outputs {
            match old_bytes(output, &inputs, self.overwrite) {
                Ok(Some(old)) if old == output.bytes => {}
                Ok(old) => changes.push((output, old)),
                // The rest of a folder would only say the same.
                Err(problem) if problem.code == Code::OutputIsInput => return Err(vec![problem]),
                Err(problem) => obstacles.push(problem),
            }
        }
        if !obstacles.is_empty() {
            return Err(obstacles);
        }

        let mut staged = Staged::default();
        let paths = |files: &[Output]| files.iter().map(|file| file.path.clone()).collect();
        (staged.written.paths, staged.written.archived) = (paths(&self.outputs), paths(&self.records));
        for (output, old) in &changes {
            let Some(old) = old else { continue };
            let kept = keeping_place(&output.path, old, &self.folder);
            staged.add(&kept, old)?;
            staged.written.replaced.push((output.path.clone(), kept));
        }
        let records = self.records.iter().filter(|record| !record.is_on_disk());
        for output in records.chain(changes.iter().map(|&(output, _)| output)) {
            staged.add(&output.path, &output.bytes)?;
        }
        Ok(staged)
    }
}

impl Output {
    pub fn is_on_disk(&self) -> bool {
        fs::read(&self.path).is_ok_and(|old| old == self.bytes)
    }
}

pub fn write_record(path: PathBuf, bytes: Vec<u8>) -> Result<(), Vec<Problem>> {
    Batch { records: vec![Output { path, bytes }], ..Batch::default() }.write().map(drop)
}

/// Only for a file of which there is another copy, or no more need.
pub fn remove(path: &Path) -> Result<(), Vec<Problem>> {
    fs::remove_file(path).map_err(|error| vec![cannot_write(path, &error)])
}

impl Written {
    pub fn extend(&mut self, more: Self) {
        self.paths.extend(more.paths);
        self.replaced.extend(more.replaced);
        self.archived.extend(more.archived);
    }

    /// Moves to `replaced/` a workbook whose place one of another format has taken.
    pub fn retire(&mut self, path: &Path, folder: &Path) -> Result<(), Vec<Problem>> {
        let bytes = bytes_of(path).map_err(|problem| vec![problem])?;
        let kept = keeping_place(path, &bytes, folder);
        write_record(kept.clone(), bytes)?;
        self.replaced.push((path.into(), kept));
        remove(path)
    }
}

/// What is at the output's path now, or why it may not be written.
fn old_bytes(output: &Output, inputs: &[PathBuf], overwrite: Overwrite) -> Result<Option<Vec<u8>>, Problem> {
    let path = &output.path;
    let refuse =
        |code, cause: &str, cure: &str| Err(Problem::error(code, Place::file(path.display()), cause, cure));
    let Ok(real) = path.canonicalize() else { return Ok(None) };
    if inputs.iter().any(|input| {
        *input == real || real.parent() == Some(input) && real.extension().is_some_and(|kind| kind == "csv")
    }) {
        return refuse(
            Code::OutputIsInput,
            "this output would replace an input",
            "rename the input, or write somewhere else with --out",
        );
    } else if !real.is_file() {
        return refuse(
            Code::CannotWrite,
            "a folder of this name is in the way",
            "rename it, or write somewhere else with --out",
        );
    }
    let old = fs::read(path).map_err(|error| cannot_write(path, &error))?;
    if old == output.bytes {
        return Ok(Some(old));
    } else if overwrite == Overwrite::Never {
        let cure = "add --force to replace it (the old one is kept in replaced/), or write somewhere else with --out";
        return refuse(Code::OutputExists, "this file already exists and differs from the new one", cure);
    }
    match open_sign(path) {
        Some(lock) => refuse(
            Code::CannotWrite,
            "this file is open in Excel or LibreOffice",
            &format!("close it and run this again; if it isn't open, delete {lock}"),
        ),
        None => Ok(Some(old)),
    }
}

/// The first name in `replaced/` that holds nothing else.
fn keeping_place(path: &Path, old: &[u8], folder: &Path) -> PathBuf {
    let (stem, kind) = (
        path.file_stem().unwrap_or_default().to_string_lossy(),
        path.extension().unwrap_or_default().to_string_lossy(),
    );
    let mut place = folder.join("replaced").join(format!("{stem}.{kind}"));
    let mut number = 1;
    while place.exists() && !fs::read(&place).is_ok_and(|kept| kept == old) {
        number += 1;
        place.set_file_name(format!("{stem}-{number}.{kind}"));
    }
    place
}

/// Files written under temporary names, which are removed if they never get their real ones.
#[derive(Default)]
pub struct Staged {
    files: Vec<(PathBuf, PathBuf)>,
    written: Written,
}

impl Staged {
    fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Vec<Problem>> {
        // The name is fixed, so that running again clears up after a kill.
        let part = path.with_file_name(format!(".{}.part", name_of(path)));
        self.files.push((part.clone(), path.into()));
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
            fs::remove_file(&part).ok();
            let mut file = File::create_new(&part)?;
            file.write_all(bytes)?;
            file.sync_all()
        };
        write().map_err(|error| vec![cannot_write(path, &error)])
    }

    pub fn commit(mut self) -> Result<Written, Vec<Problem>> {
        for (part, path) in &self.files {
            fs::rename(part, path).map_err(|error| vec![cannot_write(path, &error)])?;
        }
        Ok(std::mem::take(&mut self.written))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        for (part, _) in &self.files {
            fs::remove_file(part).ok();
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    use io::ErrorKind::*;
    let elsewhere = "write somewhere else with --out";
    let (cause, cure) = match error.kind() {
        _ if is_held(error) => (in_words(error), "close it there, and run this again"),
        StorageFull | QuotaExceeded | FileTooLarge => {
            ("the disk is full".into(), "make room and run this again; no old file was harmed")
        }
        PermissionDenied | ReadOnlyFilesystem => (
            "writing here is not allowed".into(),
            "close the file if it is open in Excel, or write somewhere else with --out",
        ),
        NotADirectory | AlreadyExists => ("a file is in the way of its folder".into(), elsewhere),
        _ => (format!("it can't be written: {}", in_words(error)), elsewhere),
    };
    Problem::error(Code::CannotWrite, Place::file(path.display()), cause, cure)
}
