//! A turn or a redo that is killed between any two of its changes is finished by running it again.

use std::fs;

use super::{begun, gift};
use crate::support::{Files, Scratch, killer, month};

fn restored(files: &Files) -> Scratch {
    let scratch = Scratch::new();
    files.iter().for_each(|(name, bytes)| scratch.write(name, bytes));
    scratch
}

/// Returns how many points it was killed at.
fn kill_everywhere(start: &Scratch, arguments: &[&str], stride: usize) -> usize {
    let before = start.files(".");
    start.ok(arguments);
    let after = start.files(".");
    let is_killed = |point: &usize| {
        let scratch = restored(&before);
        let killed =
            scratch.command(arguments).env("LD_PRELOAD", killer()).env("KILL_AT", point.to_string()).output();
        if killed.unwrap().status.success() {
            return false;
        }
        if *point > 1 {
            assert_eq!(scratch.json(&["status"]).1["next"], format!("hexreeve {}", arguments[0]));
            assert_eq!(scratch.codes(&["send", "--mark-sent"]), (1, vec!["unfinished".into()]));
        }
        scratch.ok(arguments);
        let now = scratch.files(".");
        assert_eq!(now.keys().collect::<Vec<_>>(), after.keys().collect::<Vec<_>>(), "killed at {point}");
        assert!(now == after, "killed at {point}");
        true
    };
    (1..).step_by(stride).take_while(is_killed).count()
}

#[test]
fn an_interrupted_turn_is_finished_and_not_followed_by_another() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    // Its journal; a return, the copy and 3 records; 4 files for each of 3 players, and the month; the inbox; the journal.
    assert_eq!(kill_everywhere(&scratch, &["turn", "--anyway"], 1), 1 + 5 + 13 + 1 + 1);

    fs::copy(scratch.path("archive/westmark-1247-01/ada.xlsx"), scratch.path("inbox/ada.xlsx")).unwrap();
    scratch.ok(&["turn", "--anyway"]);
    assert!(scratch.list("inbox").is_empty() && !scratch.path(&month(3)).exists());
}

#[test]
fn an_interrupted_redo_is_finished_with_no_edit_lost_or_doubled() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway", "--months", "2"]);
    scratch.edit_workbook(&month(3), "cell('Realms', 'Avalon', 'Gold').value += 500");
    scratch.edit_workbook(&month(1), "cell('Realms', 'Avalon', 'Gold').value += 30");
    assert!(kill_everywhere(&scratch, &["redo", "--from", "1247-01"], 2) >= 7);
}
