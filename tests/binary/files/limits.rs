//! The stated limits, on both sides where that is quick.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

#[track_caller]
fn assert_too_large(scratch: &Scratch, file: &str, place: &str, words: &str) {
    let error = only_error(scratch, &["check", file]);
    assert_eq!((error.code.as_str(), error.place.as_str()), ("too-large", place));
    assert!(error.words.contains(words), "{}", error.words);
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:spreadsheet><table:table table:name="Mine">{rows}</table:table></office:spreadsheet>"#
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn ods_rows(rows: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>"#)
}

const ODS_ONE: &str = r#"<table:table-cell office:value-type="float" office:value="1"/>"#;

#[test]
fn a_file_over_100_mb() {
    let scratch = example();
    for (file, campaign) in [("big.xlsx", "big.xlsx"), ("campaign/Mine.csv", "campaign")] {
        std::fs::File::create(scratch.path(file)).unwrap().set_len(100_000_001).unwrap();
        assert_too_large(&scratch, campaign, "", "100 MB");
    }
}

#[test]
fn a_file_that_unpacks_to_over_1_gb() {
    let scratch = example();
    save_workbook(&scratch, "book.xlsx", |_| ());
    let mut bytes = scratch.bytes("book.xlsx");
    // A zip file's last listing has its part's unpacked size 24 bytes in.
    let listing = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[listing + 24..][..4].copy_from_slice(&1_000_000_000_u32.to_le_bytes());
    scratch.write("book.xlsx", bytes);
    assert_too_large(&scratch, "book.xlsx", "", "1 GB");

    // An ods file stores a run of equal rows once.
    let long = format!(
        r#"<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>"#,
        "a".repeat(5_001)
    );
    scratch.write("book.ods", ods(&ods_rows(200_000, &long)));
    assert_too_large(&scratch, "book.ods", "", "1 GB");
}

#[test]
fn over_250_000_filled_rows_on_a_sheet() {
    let scratch = example();
    scratch.write("book.ods", ods(&ods_rows(250_001, ODS_ONE)));
    assert_too_large(&scratch, "book.ods", "Mine", "250,000");
    for rows in [250_000, 250_001] {
        save_workbook(&scratch, &format!("{rows}.xlsx"), |book| {
            book.set_zip_compression_level(1);
            let page = book.add_worksheet().set_name("Mine").unwrap();
            page.write_column(0, 0, std::iter::repeat_n(1, rows)).unwrap();
        });
    }
    scratch.ok(&["check", "250000.xlsx"]);
    assert_too_large(&scratch, "250001.xlsx", "Mine", "250,000");

    scratch.write("campaign/Mine.csv", "1\n\n".repeat(250_000));
    scratch.ok(&["check", "campaign"]);
    scratch.write("campaign/Mine.csv", "1\n".repeat(250_001));
    assert_too_large(&scratch, "campaign", "Mine", "250,000");
}

#[test]
fn over_1_000_dice_or_a_number_over_10_to_the_12th() {
    let scratch = example();
    scratch.write("campaign/Rules.csv", "Setting,Value\nInvestment dice,1000d6\nClaim cost,1000000000000\n");
    scratch.ok(&["check", "campaign"]);
    scratch.write("campaign/Rules.csv", "Setting,Value\nInvestment dice,1001d6\nClaim cost,1000000000001\n");
    let (_, errors) = problems(&scratch, &["check", "campaign"], "error");
    assert!(errors[0].words.contains("1,000 dice") && errors[1].words.contains("1,000,000,000,000"));
}

#[test]
fn a_stray_cell_far_out_is_kept_in_xlsx_and_named_in_ods() {
    let scratch = example();
    save_workbook(&scratch, "stray.xlsx", |book| {
        for sheet in ["Hexes", "Purchases"] {
            book.worksheet_from_name(sheet).unwrap().write(1_048_575, 16_383, "oops").unwrap();
        }
    });
    assert_eq!(not_carried(&scratch, &["turn", "stray.xlsx"]), None);
    scratch.ok(&["convert", APRIL, "git"]);
    let hexes = scratch.text("git/Hexes.csv");
    assert!(hexes.lines().count() == 1_048_576 && hexes.ends_with(&format!("{}oops\n", ",".repeat(16_383))));
    scratch.ok(&["check", "git"]);

    let far = format!(r#"<table:table-cell table:number-columns-repeated="94"/>{ODS_ONE}"#);
    scratch.write("stray.ods", ods(&(ods_rows(1_048_575, "<table:table-cell/>") + &ods_rows(1, &far))));
    assert_too_large(&scratch, "stray.ods", "Mine!CQ1048576", "too far out");
}
