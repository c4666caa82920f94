//! What a player may send. Each target keeps to one kind of wrapping, though any other may be inside it.

use std::io::{Cursor, Write};
use std::path::Path;

use cfb::CompoundFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::formats::SheetFilter;
use crate::mail::unpack::deliveries;

const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0";

/// Whatever it is, something is said of it, under a name that is still its file's.
fn unwrap(bytes: &[u8]) {
    let all = deliveries(Path::new("it"), false, bytes, SheetFilter::Sheets(|sheet| sheet.len() % 2 == 0));
    assert!(!all.is_empty());
    for delivery in all {
        assert!(delivery.postmark.is_some() || delivery.arrivals.len() + delivery.unopened.len() > 0);
        let mut files = delivery.arrivals.iter().map(|arrival| &arrival.file).chain([&delivery.file]);
        assert!(files.all(|file| file.starts_with("it") && !file.contains(['/', '\\'])));
    }
}

/// MIME, alone or in an mbox.
pub fn mail(bytes: &[u8]) {
    unwrap(&[b"From", bytes].concat());
}

pub fn msg(bytes: &[u8]) {
    unwrap(&[COMPOUND, bytes].concat());
}

pub fn winmail(bytes: &[u8]) {
    unwrap(&[b"\x78\x9F\x3E\x22", bytes].concat());
}

/// S/MIME.
pub fn sealed(bytes: &[u8]) {
    unwrap(&[b"\x30", bytes].concat());
}

/// Zip, gzip and tar.
pub fn archive(bytes: &[u8]) {
    if bytes.starts_with(b"PK") || bytes.starts_with(b"\x1F\x8B") || bytes.get(257..262) == Some(b"ustar") {
        unwrap(bytes);
    }
}

/// The bytes are the content of an ods file, or else the records of an xls file.
pub fn strip_sheets(bytes: &[u8]) {
    unwrap(&if bytes.starts_with(b"<") { ods(bytes) } else { xls(bytes) });
}

fn ods(content: &[u8]) -> Vec<u8> {
    let (mut archive, kind) =
        (ZipWriter::new(Cursor::new(Vec::new())), b"application/vnd.oasis.opendocument.spreadsheet");
    for (name, bytes) in
        [("mimetype", &kind[..]), ("META-INF/manifest.xml", b"<manifest/>"), ("content.xml", content)]
    {
        archive
            .start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xls(records: &[u8]) -> Vec<u8> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(records).unwrap();
    file.into_inner().into_inner()
}
