//! A file that can't be read gets one plain sentence.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_wrong_kind_of_file_or_none() {
    let scratch = example();
    let word =
        r#"<Relationships><Relationship Type="/officeDocument" Target="word/document.xml"/></Relationships>"#;
    scratch.write("empty.xlsx", "");
    scratch.write("picture.xlsx", b"\x89PNG\r\n\x1a\n");
    scratch.write("letter.docx", zipped(&[("_rels/.rels", word)]));
    scratch.write("letter.odt", zipped(&[("META-INF/manifest.xml", "<m/>"), ("content.xml", "<text/>")]));
    scratch.write("files.zip", zipped(&[("Orders.csv", "Realm,Order")]));
    scratch.write("folder/notes.txt", "");
    // A Word document is the same container as an xls file, with no Workbook in it.
    scratch.copy("tests/fixtures/small.xls", "letter.doc");
    let mut letter = scratch.bytes("letter.doc");
    let name = letter.windows(8).position(|bytes| bytes == b"W\0o\0r\0k\0").unwrap();
    letter[name + 6] = b'd';
    scratch.write("letter.doc", letter);
    for file in [
        "empty.xlsx",
        "picture.xlsx",
        "letter.docx",
        "letter.odt",
        "letter.doc",
        "files.zip",
        "folder",
        "campaign/Orders.csv",
    ] {
        assert_eq!(only_error(&scratch, &["turn", file]).code, "not-a-workbook", "{file}");
    }
    let run = scratch.run(&["turn", "marhc.xlsx"]);
    assert!(run.errors.starts_with("error: marhc.xlsx: there is no such file or folder\n  help: "));
    assert_eq!((run.status, run.errors.lines().count()), (Some(1), 2));
}

#[test]
fn a_password() {
    let scratch = Scratch::new();
    for file in ["password.xlsx", "password.ods", "password.xls"] {
        scratch.copy(&format!("tests/fixtures/{file}"), file);
        assert_eq!(only_error(&scratch, &["turn", file]).code, "password", "{file}");
    }
}

#[test]
fn a_file_cut_short_at_any_point() {
    let scratch = example();
    save_workbook(&scratch, "whole.xlsx", |_| ());
    scratch.copy("tests/fixtures/small.xls", "whole.xls");
    scratch.copy("tests/fixtures/small.ods", "whole.ods");
    for file in ["whole.xlsx", "whole.xls", "whole.ods"] {
        let whole = scratch.bytes(file);
        for tenths in 1..10 {
            scratch.write("cut", &whole[..whole.len() * tenths / 10]);
            assert_eq!(only_error(&scratch, &["check", "cut"]).code, "damaged-file", "{file} at {tenths}");
        }
    }
}

/// calamine stops reading a part before it comes to the checksum.
#[test]
fn one_changed_letter_is_never_read_as_a_value() {
    let scratch = example();
    save_workbook(&scratch, "whole.xlsx", |_| ());
    let mut whole = ZipArchive::new(Cursor::new(scratch.bytes("whole.xlsx"))).unwrap();
    let mut stored = ZipWriter::new(Cursor::new(Vec::new()));
    for place in 0..whole.len() {
        let mut part = whole.by_index(place).unwrap();
        let unpacked = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        stored.start_file(part.name().unwrap(), unpacked).unwrap();
        std::io::copy(&mut part, &mut stored).unwrap();
    }
    let stored = stored.finish().unwrap().into_inner();
    for text in ["heron lantern", "<v>10</v>"] {
        let mut changed = stored.clone();
        let place = stored.windows(text.len()).position(|bytes| bytes == text.as_bytes()).unwrap();
        changed[place + 4] ^= 1;
        scratch.write("changed.xlsx", changed);
        assert_eq!(only_error(&scratch, &["check", "changed.xlsx"]).code, "damaged-file", "{text}");
    }
}
