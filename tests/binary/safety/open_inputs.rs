//! A workbook that is open in a spreadsheet may have edits that the program can't see.

use std::fs;

use super::{assert_says, found, with_sheets};
use crate::support::{Scratch, month};

#[track_caller]
fn assert_warns(scratch: &Scratch, words: &str, file: &str) {
    let (status, warnings) = found(scratch, &words.split(' ').collect::<Vec<_>>(), "open-elsewhere");
    assert!(status == 0 && warnings.len() == 1 && warnings[0]["file"] == file, "{words}: {warnings:?}");
}

#[test]
fn each_command_that_writes_from_an_open_workbook_says_so() {
    let scratch = Scratch::westmark();
    assert_eq!(found(&scratch, &["turn", "--anyway", "--dry-run"], "open-elsewhere"), (0, vec![]));
    scratch.write("~$westmark-1247-01.xlsx", "");
    assert_eq!(found(&scratch, &["check"], "open-elsewhere"), (0, vec![]));
    for words in [
        "players",
        "forecast --runs 1 --months 1",
        "convert westmark-1247-01.xlsx sheets",
        "join --player Di --out joined",
        "collect --out collected",
        "turn westmark-1247-01.xlsx --dry-run --anyway",
        "turn --anyway",
        "redo",
    ] {
        assert_warns(&scratch, words, &month(1));
    }
}

#[test]
fn so_does_one_that_reads_an_open_csv_file() {
    let scratch = with_sheets();
    scratch.write("sheets/.~lock.Realms.csv#", "");
    assert_warns(&scratch, "turn sheets --out out --anyway", "sheets/Realms.csv");
}

#[test]
fn an_open_workbook_is_not_moved_away_for_an_xlsx() {
    let scratch = Scratch::westmark();
    fs::rename(scratch.path(&month(1)), scratch.path("westmark-1247-01.xlsm")).unwrap();
    scratch.write("~$westmark-1247-01.xlsm", "");
    let before = scratch.files(".");
    let (status, errors) = found(&scratch, &["join", "--player", "Di"], "cannot-write");
    assert_says(&errors[0]["message"], "open in Excel");
    assert!(status == 1 && scratch.files(".") == before);
}
