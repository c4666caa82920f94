//! A file that is to be written, and the list of the files that have been written.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::digest;
use crate::formats::disk::real_path;

/// A file that has been made in memory, with the path that it is to have.
#[derive(Clone, Debug)]
pub struct Output {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn digest(&self) -> String {
        digest(&[&self.bytes])
    }

    pub fn is_on_disk(&self) -> bool {
        fs::read(&self.path).is_ok_and(|old| old == self.bytes)
    }

    /// Whether two paths lead to one file or folder, however they are spelt.
    pub fn is_same_place(one: &Path, other: &Path) -> bool {
        real_path(one) == real_path(other)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Overwrite {
    #[default]
    Never,
    /// An existing file is replaced, and the old one is kept in `replaced/`.
    Keeping,
}

/// The account of what a command has written, replaced and archived.
#[derive(Default)]
pub struct WrittenFiles {
    /// Every output, including any that was already there with the same bytes.
    pub paths: Vec<PathBuf>,
    /// The outputs that did not exist before.
    pub added: Vec<PathBuf>,
    /// Each file that was replaced, and where the old one is now.
    pub replaced: Vec<(PathBuf, PathBuf)>,
    pub archived: Vec<PathBuf>,
    /// Whether an old file was in `replaced/` already. If so, an earlier run may have stopped part way, and may have
    /// written an output that was found with the same bytes.
    pub may_be_resumed: bool,
}

impl WrittenFiles {
    pub(super) fn leave_out(&mut self, unwritten: &[PathBuf]) {
        for paths in [&mut self.paths, &mut self.added, &mut self.archived] {
            paths.retain(|path| !unwritten.contains(path));
        }
        self.replaced.retain(|(path, _)| !unwritten.contains(path));
    }

    pub fn extend(&mut self, more: Self) {
        self.paths.extend(more.paths);
        self.added.extend(more.added);
        self.replaced.extend(more.replaced);
        self.archived.extend(more.archived);
        self.may_be_resumed |= more.may_be_resumed;
    }
}
