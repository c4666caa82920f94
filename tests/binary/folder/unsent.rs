//! `status` lists the unsent mail, and tells whether the drafts are current, without making any of them.

use super::begun;
use crate::support::{Scratch, column, month, players_file};

fn next(scratch: &Scratch) -> String {
    scratch.json(&["status"]).1["next"].as_str().unwrap().into()
}

#[test]
fn each_unsent_report_has_the_subject_that_its_draft_has_even_when_corrected() {
    let scratch = begun();
    let drafted =
        |player| scratch.report(1, &format!("{player}.txt")).lines().next().unwrap().replace("Subject: ", "");
    assert_eq!(column(&scratch.json(&["status"]).1["unsent"], "subject"), ["ada", "bo", "cy"].map(drafted));

    scratch.ok(&["send", "--mark-sent"]);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Brill', 'Gold').value += 1");
    let listed = column(&scratch.json(&["status"]).1["unsent"], "subject");
    scratch.ok(&["players", "--force"]);
    assert!(listed == [drafted("bo")] && listed[0].starts_with("Corrected: "), "{listed:?}");
}

#[test]
fn the_reports_are_to_be_made_again_only_if_a_file_is_gone_or_would_differ() {
    let scratch = begun();
    let by_hand = "hexreeve send --mark-sent";
    assert_eq!(next(&scratch), by_hand);
    scratch.edit_workbook(&month(1), "book.create_sheet('Mine')['A1'] = 'A note to myself'");
    assert_eq!(next(&scratch), by_hand);

    std::fs::remove_file(scratch.path(&players_file(1, "cy.html"))).unwrap();
    assert_eq!(next(&scratch), "hexreeve players");
    scratch.ok(&["players"]);
    assert_eq!(next(&scratch), by_hand);

    scratch.edit_workbook(&month(1), "cell('Realms', 'Corvane', 'Gold').value += 1");
    // The drafts that are written elsewhere leave those in the folder out of date.
    scratch.ok(&["players", "--out", "elsewhere"]);
    assert_eq!(next(&scratch), "hexreeve players --force");
    scratch.ok(&["players", "--force"]);
    assert_eq!(next(&scratch), by_hand);
}

#[test]
fn a_report_that_has_gone_to_a_player_with_an_accent_is_not_unsent() {
    let scratch = Scratch::new();
    scratch.ok(&["new", "Westmark", "--player", "Éowyn", "--email", "e@example.org"]);
    scratch.ok(&["players"]);
    scratch.ok(&["send", "--mark-sent"]);
    assert_eq!(scratch.json(&["status"]).1["unsent"], serde_json::json!([]));
}

#[test]
fn the_drafts_are_out_of_date_once_an_address_may_be_shared_or_no_longer_may() {
    let scratch = Scratch::westmark();
    let workbook = month(1);
    scratch.edit_workbook(&workbook, "[setattr(it, 'value', 'ada@example.org') for page in book for row in page.rows for it in row if it.value == 'bo@example.org']");
    scratch.ok(&["players"]);
    for is_shared in ["yes", "no"] {
        scratch.edit_workbook(&workbook, &format!("setting('Shared addresses', '{is_shared}')"));
        assert_eq!(next(&scratch), "hexreeve players --force", "{is_shared}");
        scratch.ok(&["players", "--force"]);
        assert_eq!(next(&scratch), "hexreeve send --mark-sent", "{is_shared}");
    }
}
