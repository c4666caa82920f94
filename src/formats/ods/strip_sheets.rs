//! Empties the sheets of an ods file that are not wanted, since calamine reads every sheet as it opens a file.

use std::io::{BufReader, BufWriter, Cursor, Read, Write};

use quick_xml::events::Event;
use quick_xml::{Reader, Writer, XmlVersion};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::formats::{Package, SheetFilter};

const CONTENT: &str = "content.xml";

/// Returns the file with only the wanted sheets filled, or None if it is not valid ods within the limits.
pub fn strip_sheets(bytes: &[u8], wanted: SheetFilter) -> Option<Vec<u8>> {
    let is_ods = bytes.starts_with(b"PK") && Package::open(bytes).is_ok_and(|package| package.has(CONTENT));
    let mut whole = is_ods.then(|| ZipArchive::new(Cursor::new(bytes)))?.ok()?;
    let mut stripped = ZipWriter::new(Cursor::new(Vec::new()));
    for part in ["mimetype", "META-INF/manifest.xml"] {
        stripped.raw_copy_file(whole.by_name(part).ok()?).ok()?;
    }
    stripped.start_file(CONTENT, SimpleFileOptions::default().compression_level(Some(1))).ok()?;
    copy_wanted(whole.by_name(CONTENT).ok()?, &mut stripped, wanted)?;
    Some(stripped.finish().ok()?.into_inner())
}

fn copy_wanted(content: impl Read, to: impl Write, wanted: SheetFilter) -> Option<()> {
    let mut reader = Reader::from_reader(BufReader::new(content));
    let mut writer = Writer::new(BufWriter::new(to));
    let mut buffer = Vec::new();
    let mut open_tables = 0_usize;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Eof => return writer.into_inner().flush().ok(),
            Event::Start(tag) if tag.local_name().as_ref() == "table" => {
                let name = tag.try_get_attribute("table:name").ok()?;
                let name = name.map(|it| it.normalized_value(XmlVersion::Implicit1_0)).transpose().ok()?;
                writer.write_event(Event::Start(tag.borrow())).ok()?;
                // A table inside a sheet belongs to a drawing, and is not a sheet itself.
                if open_tables == 0 && name.is_some_and(|name| !wanted.includes(&name)) {
                    reader.read_to_end_into(tag.name(), &mut Vec::new()).ok()?;
                    writer.write_event(Event::End(tag.to_end())).ok()?;
                } else {
                    open_tables += 1;
                }
            }
            event => {
                let ends_table = matches!(&event, Event::End(tag) if tag.local_name().as_ref() == "table");
                open_tables = open_tables.saturating_sub(ends_table.into());
                writer.write_event(event).ok()?;
            }
        }
    }
}
