//! Opens zip, gzip and tar archives.

use std::io::Cursor;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::piece::{Opened, Unwrapped};
use crate::formats;
use crate::formats::has_extension;
use crate::mail::unpack::budget::{UnpackBudget, UnpackResult};
use crate::mail::unpack::unopened::Unopened;

/// Whether an archive's entry is a folder, or is [litter](formats::is_litter) that was packed along with a folder.
fn is_litter(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.is_empty() || formats::is_litter(name)
}

pub fn zip(name: &str, bytes: &[u8], budget: &mut UnpackBudget) -> UnpackResult<Opened<'static>> {
    // In a zip that is cut short, the zip crate may find the end of a stored workbook instead, at an offset above 0.
    let Some(mut archive) = ZipArchive::new(Cursor::new(bytes)).ok().filter(|it| it.offset() == 0) else {
        return Ok(Opened::Unopened(Unopened::Damaged));
    };
    let mut unpacked = 0_u64;
    let mut is_locked = false;
    for index in 0..archive.len() {
        let Ok(entry) = archive.by_index_raw(index) else { continue };
        unpacked = unpacked.saturating_add(entry.size());
        is_locked |= entry.encrypted();
    }
    let is_documents = |part: &[u8]| {
        const PARTS: [&str; 4] = ["[Content_Types].xml", "mimetype", "content.xml", "Index/Document.iwa"];
        PARTS.iter().any(|own| part == own.as_bytes()) || part.starts_with(b"_rels")
    };
    // An encrypted zip goes to the workbook reader too, which has the message about passwords.
    if is_locked || archive.file_names_raw().any(is_documents) || has_extension(name, &["numbers", "pages"]) {
        return Ok(Opened::Document { unpacked });
    }

    budget.check_room(unpacked)?;
    let mut pieces = Vec::new();
    for index in 0..archive.len() {
        budget.take_piece()?;
        let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or("?".into()).into_owned();
        if !is_litter(&name) {
            pieces.push(match archive.by_index(index) {
                Ok(entry) => Unwrapped::unpacked(name, budget.read(entry)?),
                Err(_) => Unwrapped::Unopened(name, Unopened::Archive),
            });
        }
    }
    Ok(Opened::Wrapping(pieces))
}

pub fn gzip(name: &str, bytes: &[u8], budget: &mut UnpackBudget) -> UnpackResult<Opened<'static>> {
    budget.take_piece()?;
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let inner = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    Ok(match budget.read(MultiGzDecoder::new(bytes))? {
        Some(bytes) => Opened::Wrapping(vec![Unwrapped::File(inner.into(), bytes.into())]),
        None => Opened::Unopened(Unopened::Damaged),
    })
}

pub fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..263).is_some_and(|magic| magic == b"ustar\0" || magic == b"ustar ")
}

pub fn tar(bytes: &[u8], budget: &mut UnpackBudget) -> UnpackResult<Opened<'static>> {
    let mut archive = tar::Archive::new(bytes);
    let mut pieces = Vec::new();
    for entry in archive.entries().into_iter().flatten() {
        budget.take_piece()?;
        let Ok(entry) = entry else {
            pieces.push(Unwrapped::Unopened(String::new(), Unopened::Damaged));
            break;
        };
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let kind = entry.header().entry_type();
        if !kind.is_dir() && !kind.is_pax_global_extensions() && !is_litter(&name) {
            budget.check_room(entry.size())?;
            pieces.push(Unwrapped::unpacked(name, budget.read(entry)?));
        }
    }
    Ok(Opened::Wrapping(pieces))
}
