//! Reads the parts of an xlsx or ods file, which is a zip archive.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufReader, Cursor, Read};

use zip::{ZipArchive, ZipWriter};

use super::FileFault;
use super::grid::{Element, MOST_UNPACKED_BYTES};
use super::xml::{self, TreeBuilder, XmlEvent};

/// The zip archive that an xlsx or ods file is.
#[derive(Clone)]
pub struct Package<'a> {
    pub bytes: &'a [u8],
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each part in the archive, by the part's [`key`].
    indexes: HashMap<String, usize>,
}

/// Returns the key by which a part is looked up: its name in lower case, with any percent escapes decoded.
pub fn key(part: &str) -> String {
    let mut pieces = part.trim_start_matches('/').split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let decode = |(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest));
        let (byte, rest) = piece.split_at_checked(2).and_then(decode).unwrap_or((b'%', piece));
        bytes.extend([byte].into_iter().chain(rest.bytes()));
    }
    String::from_utf8_lossy(&bytes).to_lowercase()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, FileFault> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        let mut indexes = HashMap::new();
        // The stated sizes can be trusted, because the zip crate refuses to unpack a part beyond its stated size.
        let mut unpacked: u64 = 0;
        for index in 0..archive.len() {
            let part = archive.by_index_raw(index)?;
            if part.encrypted() {
                return Err(FileFault::Password);
            }
            unpacked = unpacked.saturating_add(part.size().max(part.compressed_size()));
            indexes.insert(key(&part.name()?), index);
        }
        if unpacked > MOST_UNPACKED_BYTES {
            return Err(FileFault::UnpacksTooLarge);
        }
        Ok(Self { bytes, archive, indexes })
    }

    /// Copies the parts, still compressed, under fresh headers. Spreadsheets go by an archive's directory and accept a
    /// header with another time or with backslashes in its name, but calamine does not.
    pub fn rebuilt(mut self) -> Result<Vec<u8>, FileFault> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::with_capacity(self.bytes.len())));
        let mut names = HashSet::new();
        for index in 0..self.archive.len() {
            let part = self.archive.by_index_raw(index)?;
            let name = part.name()?.replace('\\', "/").trim_start_matches('/').to_owned();
            if !name.ends_with('/') && names.insert(key(&name)) {
                writer.raw_copy_file_rename(part, name)?;
            }
        }
        Ok(writer.finish()?.into_inner())
    }

    pub fn has(&self, part: &str) -> bool {
        self.indexes.contains_key(&key(part))
    }

    /// Returns a part's size once it is unpacked, or 0 if there is no such part.
    pub fn size(&mut self, part: &str) -> u64 {
        let index = self.indexes.get(&key(part));
        index.and_then(|&index| self.archive.by_index_raw(index).ok()).map_or(0, |part| part.size())
    }

    /// Opens a part for reading. Reading it to the end also verifies its checksum.
    pub fn reader(&mut self, part: &str) -> Result<impl io::BufRead, FileFault> {
        let index = *self.indexes.get(&key(part)).ok_or(FileFault::Damaged)?;
        Ok(BufReader::with_capacity(1 << 15, self.archive.by_index(index)?))
    }

    pub fn contents(&mut self, part: &str) -> Result<Vec<u8>, FileFault> {
        let mut bytes = Vec::new();
        self.reader(part)?.read_to_end(&mut bytes).map_err(|_| FileFault::Damaged)?;
        Ok(bytes)
    }

    /// Calls `visit` on each event of an XML part.
    pub fn walk(
        &mut self,
        part: &str,
        visit: impl FnMut(XmlEvent) -> Result<(), FileFault>,
    ) -> Result<(), FileFault> {
        xml::walk(self.reader(part)?, visit)
    }

    pub fn tree(&mut self, part: &str) -> Result<Element, FileFault> {
        xml::tree(self.reader(part)?)
    }

    /// Parses a VML part, which holds the shapes of notes and controls.
    pub fn shapes(&mut self, part: &str) -> Result<Element, FileFault> {
        xml::shapes(&String::from_utf8_lossy(&self.contents(part)?))
    }

    /// Calls `visit` on each child of an element too long to hold whole, such as a sheet's rows.
    pub fn each_in(
        &mut self,
        part: &str,
        kind: &'static str,
        mut visit: impl FnMut(Element) -> Result<(), FileFault>,
    ) -> Result<(), FileFault> {
        let mut builder = TreeBuilder::streaming(kind);
        self.walk(part, |event| builder.feed(&event)?.map_or(Ok(()), &mut visit))
    }
}
