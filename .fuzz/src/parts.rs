//! A small workbook with one part replaced, so that the fuzzer's changes reach the XML and are
//! not lost on a zip file's checksums.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Each seed is its part's letter, and then the part.
const XLSX: [(&str, &str); 13] = [
    ("xl/worksheets/sheet1.xml", include_str!("../seeds/xml/sheet")),
    ("xl/comments1.xml", include_str!("../seeds/xml/notes")),
    ("xl/workbook.xml", include_str!("../seeds/xml/workbook")),
    ("xl/sharedStrings.xml", include_str!("../seeds/xml/texts")),
    ("xl/worksheets/_rels/sheet1.xml.rels", include_str!("../seeds/xml/relations")),
    ("xl/styles.xml", include_str!("../seeds/xml/styles")),
    ("xl/shapes.vml", include_str!("../seeds/xml/shapes")),
    ("xl/chart.xml", include_str!("../seeds/xml/chart")),
    ("xl/table.xml", include_str!("../seeds/xml/table")),
    ("xl/pivot.xml", include_str!("../seeds/xml/pivot")),
    ("xl/threads.xml", include_str!("../seeds/xml/threads")),
    (
        "xl/_rels/workbook.xml.rels",
        r#" <Relationships><Relationship Id="rId1" Type="/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="rId2" Type="/sharedStrings" Target="sharedStrings.xml"/><Relationship Id="rId3" Type="/styles" Target="styles.xml"/></Relationships>"#,
    ),
    (
        "_rels/.rels",
        r#" <Relationships><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
    ),
];

const ODS: [(&str, &str); 3] = [
    ("mimetype", " application/vnd.oasis.opendocument.spreadsheet"),
    ("META-INF/manifest.xml", " <manifest/>"),
    ("content.xml", include_str!("../seeds/xml/ods")),
];

pub fn workbook(text: &str) -> Option<Vec<u8>> {
    let letter = text.get(..1).filter(|letter| *letter != " ")?;
    let parts =
        [&XLSX[..], &ODS].into_iter().find(|parts| parts.iter().any(|(_, seed)| seed.starts_with(letter)))?;
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, seed) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).ok()?;
        archive.write_all(&if seed.starts_with(letter) { text } else { seed }.as_bytes()[1..]).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}
