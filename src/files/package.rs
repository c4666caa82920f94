//! The zip archive that an xlsx or ods file is.

use std::io::{self, BufReader, Cursor, Read};

use zip::ZipArchive;

use super::Refusal;
use super::xml::{Piece, walk};
use crate::grid::MOST_UNPACKED_BYTES;

#[derive(Clone)]
pub struct Package<'a> {
    pub bytes: &'a [u8],
    archive: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        let mut unpacked: u64 = 0;
        for place in 0..archive.len() {
            let part = archive.by_index_raw(place)?;
            if part.encrypted() {
                return Err(Refusal::Password);
            }
            unpacked = unpacked.saturating_add(part.size());
        }
        if unpacked > MOST_UNPACKED_BYTES {
            Err(Refusal::UnpacksTooLarge)
        } else {
            Ok(Self { bytes, archive })
        }
    }

    pub fn has(&self, part: &str) -> bool {
        self.archive.index_for_name(part).is_some()
    }

    /// Calls `visit` on each piece of an XML part.
    pub fn walk(
        &mut self,
        part: &str,
        visit: impl FnMut(Piece) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let part = self.archive.by_name(part)?;
        let stated = part.size();
        walk(BufReader::with_capacity(1 << 16, part.take(stated)), visit)
    }

    /// Refuses a part that unpacks to more than it states, which the limit above would miss.
    pub fn check_sizes(&mut self, is_read_later: impl Fn(&str) -> bool) -> Result<(), Refusal> {
        for place in 0..self.archive.len() {
            let part = self.archive.by_index(place)?;
            let stated = part.size();
            if is_read_later(&part.name()?)
                && !io::copy(&mut part.take(stated + 1), &mut io::sink()).is_ok_and(|size| size == stated)
            {
                return Err(Refusal::Damaged);
            }
        }
        Ok(())
    }
}
