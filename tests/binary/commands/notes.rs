//! The players' Notes, and the referee's Notes and Answers, which a return must not wipe out.

use super::{form, saltmarch, says, sent, the, with_code};
use crate::support::{Scratch, Table};

const COLLECTED: &str = "saltmarch-1247-03-orders.xlsx";

fn collect(scratch: &Scratch, campaign: &str) -> serde_json::Value {
    let (status, document) = scratch.json(&["collect", campaign, "--orders", "inbox"]);
    assert_eq!(status, 0, "{document:#}");
    document
}

fn note(scratch: &Scratch, hex: &str, words: &str) {
    Table::edit(scratch, "saltmarch", "Orders", |orders| orders.set(("Hex", hex), "Note", words));
}

#[test]
fn a_note_that_a_spreadsheet_has_made_into_a_date_or_an_error_stops_nothing() {
    let scratch = sent();
    form(&scratch, "ada").typing("Orders", &["Avalon|Invest||1"; 3]).save(&scratch, "inbox/ada.xlsx");
    form(&scratch, "zoë").typing("Purchases", &["Kittiwake||Food||400"]).save(&scratch, "inbox/zoe.xlsx");
    let edit = "*_, a, b, c = book['Orders']['H']; a.value, b.value, c.value = datetime.date(2027, 1, 2), '#N/A', '=-see'";
    scratch.edit_workbook("inbox/ada.xlsx", edit);
    let edit = "*_, heads, row = book['Purchases'].rows; row[[it.value for it in heads].index('Note')].value = '#REF!'";
    scratch.edit_workbook("inbox/zoe.xlsx", edit);
    let said = scratch.ok(&["turn", "saltmarch", "--orders", "inbox"]).out;
    let notes =
        "Ada, on Invest: 2027-01-02\nAda, on Invest: #N/A\nAda, on Invest: =-see\nZoë, on Food: #REF!";
    assert!(said.contains(notes), "{said}");
}

#[test]
fn a_players_answer_goes_below_the_one_that_the_referee_typed() {
    let scratch = sent();
    Table::edit(&scratch, "saltmarch", "Events", |it| {
        it.set(("Event", "whale"), "Answer", "By phone: sell it.")
    });
    let answer = ["Brackwater|Resolve||100||a whale on the sands||Share it out."];
    form(&scratch, "bo").typing("Orders", &answer).save(&scratch, "inbox/bo.xlsx");
    collect(&scratch, "saltmarch");
    // Collected afresh, it is not doubled.
    scratch.edit_workbook(COLLECTED, "book['Returns'].delete_rows(2)");
    collect(&scratch, COLLECTED);
    for workbook in [COLLECTED, "saltmarch-1247-03-orders-2.xlsx"] {
        assert_eq!(
            Table::read(&scratch, workbook, "Events").lines(&["Answer"]),
            ["By phone: sell it.\nShare it out."]
        );
    }
}

#[test]
fn the_referees_note_reaches_no_form_and_is_kept_or_else_quoted() {
    let scratch = saltmarch();
    note(&scratch, "1004", "Typed beforehand.");
    scratch.ok(&["players", "saltmarch"]);
    assert!(!form(&scratch, "bo").sheet("Orders").concat().concat().contains("beforehand"));
    for (hex, words) in [("0504", "Ask about the tin."), ("0505", "Unsafe."), ("1005", "Too few?")] {
        note(&scratch, hex, words);
    }
    let rows = ["Avalon|Assign|0504|61|||yes", "Avalon|Assign|0505|45|||yes|Dig deeper."];
    form(&scratch, "ada").typing("Orders", &rows).save(&scratch, "inbox/ada.xlsx");
    form(&scratch, "bo")
        .typing("Orders", &["Brackwater|Assign|1004|70|||yes|Mine."])
        .save(&scratch, "inbox/bo.xlsx");
    let document = collect(&scratch, "saltmarch");
    let mut notes = Table::read(&scratch, COLLECTED, "Orders").lines(&["Hex", "Note"]);
    notes.retain(|row| !row.starts_with('|'));
    assert_eq!(
        notes[..3],
        ["0504|Ask about the tin.", "0505|Unsafe.\nDig deeper.", "1004|Typed beforehand.\nMine."]
    );
    for (words, times) in [("beforehand", 0), ("Too few?", 1), ("Unsafe.", 0), ("the tin", 0)] {
        let quoting =
            with_code(&document, "row-replaced").into_iter().filter(|it| says(&it["message"], words));
        assert_eq!(quoting.count(), times, "{words}");
    }
}

#[test]
fn the_mark_on_a_faulty_cell_gives_way_to_the_referees_comment() {
    let scratch = sent();
    scratch.ok(&["convert", "saltmarch", "march.xlsx"]);
    scratch.edit_workbook(
        "march.xlsx",
        "book['Orders']['D2'].comment = openpyxl.comments.Comment('Mine', 'Me')",
    );
    form(&scratch, "ada")
        .typing("Orders", &["Avalon|Assign|0504|lots|||yes"])
        .save(&scratch, "inbox/ada.xlsx");
    assert!(says(&the(&collect(&scratch, "march.xlsx"), "not-a-number")["message"], "Orders!E2 is marked"));
    let comments = "[book['Orders'][cell].comment.text[:8] for cell in ['D2', 'E2']]";
    scratch.edit_workbook(COLLECTED, &format!("assert {comments} == ['Mine', 'hexreeve'], {comments}"));
}
