//! Holds the files of a long run of months on the disk, so that they needn't all be in memory.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::obstacles::cannot_write;
use super::output::Output;
use crate::base::Problem;

/// Outputs that wait in one nameless temporary file, which the system removes however the process ends.
#[derive(Default)]
pub struct Spool {
    file: Option<File>,
    held: Vec<SpoolEntry>,
}

struct SpoolEntry {
    path: PathBuf,
    start: u64,
    length: usize,
}

impl Spool {
    /// Adds an output. The temporary file is made in `folder`, since the system's temporary folder may be in memory.
    pub fn put(&mut self, output: Output, folder: &Path) -> Result<(), Problem> {
        let Output { path, bytes } = output;
        let start = self.append(&bytes, folder).map_err(|error| cannot_write(&path, &error))?;
        self.held.push(SpoolEntry { path, start, length: bytes.len() });
        Ok(())
    }

    fn append(&mut self, bytes: &[u8], folder: &Path) -> io::Result<u64> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                fs::create_dir_all(folder)?;
                none.insert(tempfile::tempfile_in(Path::new(".").join(folder))?)
            }
        };
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes).map(|()| start)
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Reads the spooled outputs back one at a time, in the order in which they were added, and then gives `rest`.
    pub fn followed_by<'a>(
        &'a self,
        rest: &'a [Output],
    ) -> impl Iterator<Item = Result<Cow<'a, Output>, Problem>> {
        let read_back = |mut file: &File, SpoolEntry { path, start, length }: &SpoolEntry| {
            let mut bytes = vec![0; *length];
            let read = file.seek(SeekFrom::Start(*start)).and_then(|_| file.read_exact(&mut bytes));
            read.map_err(|error| cannot_write(path, &error))?;
            Ok(Cow::Owned(Output { path: path.clone(), bytes }))
        };
        let spooled =
            self.file.iter().flat_map(move |file| self.held.iter().map(move |it| read_back(file, it)));
        spooled.chain(rest.iter().map(Cow::Borrowed).map(Ok))
    }
}
