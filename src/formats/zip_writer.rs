//! Zips a workbook's parts so that the bytes are the same on every system.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Write};
use std::path::Path;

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

/// Packs a workbook that rust_xlsxwriter has saved again. `finish` may change the XML of each sheet, which it is given
/// with the sheet's index.
pub fn repacked(workbook: &[u8], finish: impl Fn(usize, String) -> String) -> ZipResult<Vec<u8>> {
    let mut old = ZipArchive::new(Cursor::new(workbook))?;
    let mut new = ZipWriter::new(Cursor::new(Vec::with_capacity(workbook.len())));
    for index in 0..old.len() {
        let mut part = old.by_index(index)?;
        let name = part.name()?.into_owned();
        new.start_file(&name, options(&name))?;
        let number = name.strip_prefix("xl/worksheets/sheet").and_then(|rest| rest.strip_suffix(".xml"));
        match number.and_then(|number| number.parse::<usize>().ok()) {
            Some(number) => new.write_all(finish(number - 1, io::read_to_string(part)?).as_bytes())?,
            None => drop(io::copy(&mut part, &mut new)?),
        }
    }
    Ok(new.finish()?.into_inner())
}

/// Whether no spreadsheet has saved a workbook since the program wrote it.
pub fn is_as_the_program_wrote_it(workbook: &Path) -> bool {
    File::open(workbook).is_ok_and(|file| has_the_programs_dates(BufReader::new(file)))
}

/// Whether a workbook has the fixed dates that the program gives to the document and to its parts. Excel changes the first
/// as it saves, and LibreOffice the second.
pub fn has_the_programs_dates(workbook: impl io::Read + io::Seek) -> bool {
    let has_fixed_dates = || -> ZipResult<bool> {
        let mut archive = ZipArchive::new(workbook)?;
        let part = archive.by_name("docProps/core.xml")?;
        let is_undated = part.last_modified() == Some(DateTime::default());
        let properties = io::read_to_string(io::Read::take(part, 1 << 20))?;
        Ok(is_undated && properties.contains("2000-01-01T00:00:00Z</dcterms:modified>"))
    };
    has_fixed_dates().unwrap_or(false)
}
