//! Writes a command's outputs so that a full disk or a kill leaves no half file and harms no
//! old one: all are staged in full, and only then renamed into place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::fault::Code;
use crate::problem::{Place, Problem};

pub struct Output {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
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
}

/// Renames the outputs into place in the order given. `replaced/` is made in `folder`.
pub fn write_all(
    outputs: &[Output],
    folder: &Path,
    inputs: &[PathBuf],
    overwrite: Overwrite,
) -> Result<Written, Vec<Problem>> {
    let inputs: Vec<PathBuf> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    let (mut changes, mut obstacles) = (Vec::new(), Vec::new());
    for output in outputs {
        match old_bytes(output, &inputs, overwrite) {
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

    let mut written =
        Written { paths: outputs.iter().map(|output| output.path.clone()).collect(), ..Written::default() };
    let mut staged = Staged::default();
    let mut stage_all = || {
        for (output, old) in &changes {
            let Some(old) = old else { continue };
            let kept = keeping_place(&output.path, old, folder);
            staged.add(&kept, old)?;
            written.replaced.push((output.path.clone(), kept));
        }
        changes.iter().try_for_each(|(output, _)| staged.add(&output.path, &output.bytes))?;
        staged.rename_all()
    };
    stage_all().map_err(|problem| vec![problem])?;
    Ok(written)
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
    // Excel and LibreOffice each leave one of these beside a file that they have open.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match [format!("~${name}"), format!(".~lock.{name}#")]
        .into_iter()
        .find(|lock| path.with_file_name(lock).exists())
    {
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
struct Staged {
    files: Vec<(PathBuf, PathBuf)>,
}

impl Staged {
    fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        // The name is fixed, so that running again clears up after a kill.
        let part =
            path.with_file_name(format!(".{}.part", path.file_name().unwrap_or_default().to_string_lossy()));
        self.files.push((part.clone(), path.into()));
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
            fs::remove_file(&part).ok();
            let mut file = File::create_new(&part)?;
            file.write_all(bytes)?;
            file.sync_all()
        };
        write().map_err(|error| cannot_write(path, &error))
    }

    fn rename_all(&self) -> Result<(), Problem> {
        self.files
            .iter()
            .try_for_each(|(part, path)| fs::rename(part, path).map_err(|error| cannot_write(path, &error)))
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
    /// Windows' code for a file that another program holds open.
    const SHARING_VIOLATION: i32 = 32;
    let elsewhere = "write somewhere else with --out";
    let (cause, cure) = match error.kind() {
        _ if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
            ("this file is open in another program".into(), "close it and run this again")
        }
        StorageFull | QuotaExceeded | FileTooLarge => {
            ("the disk is full".into(), "make room and run this again; no old file was harmed")
        }
        PermissionDenied | ReadOnlyFilesystem => (
            "writing here is not allowed".into(),
            "close the file if it is open in Excel, or write somewhere else with --out",
        ),
        NotADirectory | AlreadyExists => ("a file is in the way of its folder".into(), elsewhere),
        kind => (format!("it can't be written ({kind})"), elsewhere),
    };
    Problem::error(Code::CannotWrite, Place::file(path.display()), cause, cure)
}
