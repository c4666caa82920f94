//! The zip archive that an xlsx or ods file is.

use std::io::{BufReader, Cursor};

use zip::ZipArchive;

use super::file_fault::FileFault;
use super::xml::{Piece, walk};
use crate::grid::MOST_UNPACKED_BYTES;

pub struct Package<'a> {
    pub bytes: &'a [u8],
    archive: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, FileFault> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        // The archive refuses to unpack a part beyond the size that it states.
        let mut unpacked: u64 = 0;
        for place in 0..archive.len() {
            let part = archive.by_index_raw(place)?;
            if part.encrypted() {
                return Err(FileFault::Password);
            }
            unpacked = unpacked.saturating_add(part.size());
        }
        if unpacked > MOST_UNPACKED_BYTES {
            Err(FileFault::UnpacksTooLarge)
        } else {
            Ok(Self { bytes, archive })
        }
    }

    pub fn has(&self, part: &str) -> bool {
        self.archive.index_for_name(part).is_some()
    }

    /// Calls `visit` on each piece of an XML part, and checks it against its checksum.
    pub fn walk(
        &mut self,
        part: &str,
        visit: impl FnMut(Piece) -> Result<(), FileFault>,
    ) -> Result<(), FileFault> {
        walk(BufReader::with_capacity(1 << 15, self.archive.by_name(part)?), visit)
    }
}
