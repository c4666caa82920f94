//! Zips a workbook's parts so that the bytes are the same on every system.

use std::io::{self, Cursor};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// Returns the zip options for a part. The system is fixed, or the zip crate would record the one that it runs on.
pub fn options(part: &str) -> SimpleFileOptions {
    let is_packed_already =
        [".png", ".jpg", ".jpeg", ".gif"].iter().any(|extension| part.ends_with(extension));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default()).system(System::Unix);
    if is_packed_already {
        return options.compression_method(CompressionMethod::Stored);
    }
    // A higher compression level takes twice the time, and saves little.
    options.compression_method(CompressionMethod::Deflated).compression_level(Some(2))
}

pub fn repacked(workbook: &[u8]) -> ZipResult<Vec<u8>> {
    let mut old = ZipArchive::new(Cursor::new(workbook))?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let mut part = old.by_index(index)?;
        let name = part.name()?.into_owned();
        new.start_file(&name, options(&name))?;
        io::copy(&mut part, &mut new)?;
    }
    Ok(new.finish()?.into_inner())
}
