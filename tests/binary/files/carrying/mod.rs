//! Whatever the referee has added to an xlsx workbook is carried into the next, and the result is sound.

mod commands;
mod dialects;
mod on_tables;
mod own_sheets;

use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Chart, Image};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::*;
use crate::support::in_repository;

const MARCH: &str = "march.xlsx";

type Parts = BTreeMap<String, Vec<u8>>;

/// Changes a workbook's parts, for what the writer can't be made to write.
fn edit_parts(scratch: &Scratch, file: &str, edit: impl FnOnce(&mut Parts)) {
    let (mut archive, mut parts) = (ZipArchive::new(Cursor::new(scratch.bytes(file))).unwrap(), Parts::new());
    for place in 0..archive.len() {
        let mut part = archive.by_index(place).unwrap();
        let name = part.name().unwrap().into_owned();
        part.read_to_end(parts.entry(name).or_default()).unwrap();
    }
    edit(&mut parts);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    scratch.write(file, archive.finish().unwrap().into_inner());
}

/// In every part that has it, of which there must be one.
#[track_caller]
fn replace(parts: &mut Parts, old: &str, new: &str) {
    let mut is_found = false;
    for bytes in parts.values_mut() {
        if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.contains(old)) {
            (*bytes, is_found) = (text.replace(old, new).into(), true);
        }
    }
    assert!(is_found, "no part has {old}");
}

/// Makes a thread of the workbook's one note, which is on that cell.
fn add_thread(parts: &mut Parts, cell: &str) {
    const NEWER: &str = "http://schemas.microsoft.com/office";
    let namespace = format!("xmlns=\"{NEWER}/spreadsheetml/2018/threadedcomments\"");
    let thread = format!(
        r#"<ThreadedComments {namespace}><threadedComment ref="{cell}" personId="{{9}}" id="{{1}}"><text>Is he dead?</text></threadedComment><threadedComment ref="{cell}" personId="{{9}}" id="{{2}}" parentId="{{1}}"><text>Not yet</text></threadedComment></ThreadedComments>"#
    );
    parts.insert("xl/threadedComments/threadedComment1.xml".into(), thread.into());
    parts.insert(
        "xl/persons/person.xml".into(),
        format!(r#"<personList {namespace}><person displayName="Ref" id="{{9}}"/></personList>"#).into(),
    );
    for (beside, kind, part, content) in [
        ("../comments1.xml", "threadedComment", "threadedComments/threadedComment1.xml", "threadedcomments"),
        ("styles.xml", "person", "persons/person.xml", "person"),
    ] {
        let relation = format!(
            r#"<Relationship Id="new" Type="{NEWER}/2017/10/relationships/{kind}" Target="/xl/{part}"/>"#
        );
        replace(parts, &format!("Target=\"{beside}\"/>"), &format!("Target=\"{beside}\"/>{relation}"));
        replace(
            parts,
            "</Types>",
            &format!(
                r#"<Override PartName="/xl/{part}" ContentType="application/vnd.ms-excel.{content}+xml"/></Types>"#
            ),
        );
    }
}

fn picture() -> Image {
    Image::new(in_repository("docs/images/map.png")).unwrap().set_scale_to_size(120, 120, true)
}

fn chart_of(values: &str) -> Chart {
    let mut chart = Chart::new_column();
    chart.add_series().set_values(values);
    chart
}

/// What a Python expression makes of a workbook.
#[track_caller]
fn look(scratch: &Scratch, file: &str, expression: &str) -> String {
    scratch.python("files/carrying/look.py", &[file, expression]).trim_end().into()
}

#[track_caller]
fn assert_sound(scratch: &Scratch, files: &[&str]) {
    scratch.python("files/carrying/sound.py", files);
}

#[track_caller]
fn assert_carried(scratch: &Scratch, before: &str, after: &str, sheets: &[&str]) {
    scratch.python("files/carrying/same.py", &[&[before, after], sheets].concat());
    assert_sound(scratch, &[after]);
}

/// Resolves March, which must lose nothing.
#[track_caller]
fn turn(scratch: &Scratch) {
    assert_eq!(not_carried(scratch, &["turn", MARCH, "--force"]), None);
}
