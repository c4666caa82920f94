//! Orders in plain words in a campaign's folder: text files, the gate, `collect` and `redo`.

use super::{begun, gift, gifts, held, lines};
use crate::support::{Scratch, column, mail, month, words};

const COLLECTED: &str = "westmark-1247-01-orders.xlsx";

/// Westmark, in which Bo and Cy have answered and Ada has these files in the inbox.
fn with(files: &[(&str, &str)]) -> Scratch {
    let scratch = begun();
    others_answer(&scratch);
    files.iter().for_each(|(name, text)| scratch.write(&format!("inbox/{name}"), text));
    scratch
}

fn others_answer(scratch: &Scratch) {
    ["bo", "cy"].iter().for_each(|player| scratch.write(&format!("inbox/{player}.txt"), "No orders"));
}

/// Returns the subject of Ada's report for that month, which has her code.
fn subject(scratch: &Scratch, number: u32) -> String {
    let stem = month(number).replace(".xlsx", "");
    scratch.text(&format!("{stem}/{stem}-ada.txt")).lines().next().unwrap().replace("Subject:", "Re:")
}

#[test]
fn text_files_apply_by_their_numbers_after_mails_and_forms() {
    let scratch = with(&[
        ("Ada 10.txt", "Send 10 gold to Bo"),
        ("ada (2).txt", "Send 2 gold to Bo"),
        ("ada.txt", "Send 1 gold to Bo"),
    ]);
    scratch.write("inbox/z.xlsx", gift(&scratch, 1, 7));
    scratch.write("inbox/z.eml", words("ada@example.org", "Hello", &[], "Send 8 gold to Bo"));
    scratch.ok(&["turn"]);
    assert_eq!(gifts(&scratch, &month(2)), ["10"]);
    assert!(lines(&scratch, &month(2), "Log", &["Source"]).contains(&"Ada 10.txt, line 1".into()));
    assert!(scratch.list("inbox").is_empty());
}

#[test]
fn a_text_file_with_last_months_words_is_new_unless_it_was_left_lying() {
    let scratch = with(&[("ada.txt", "Send 1 gold to Bo")]);
    scratch.ok(&["turn"]);
    others_answer(&scratch);
    scratch.write("inbox/ada.txt", "Send 1 gold to Bo");
    scratch.ok(&["turn"]);
    assert_eq!(gifts(&scratch, &month(3)), ["1"]);

    scratch.write("chat/ada.txt", "Send 3 gold to Bo");
    scratch.ok(&["turn", &month(3), "--orders", "chat"]);
    assert_eq!(held(&scratch, &["turn", &month(4), "--orders", "chat"]), ["unconfirmed"]);
}

#[test]
fn a_form_replaces_earlier_lines_unless_it_is_untouched() {
    for (is_filled, sent) in [(true, "7"), (false, "8")] {
        let scratch = with(&[]);
        let dated = |hour: &'static str| [("Date", hour)];
        let lines = words(
            "ada@example.org",
            &subject(&scratch, 1),
            &dated("1 Jan 2090 09:00:00 +0000"),
            "Send 8 gold to Bo",
        );
        let form = if is_filled { gift(&scratch, 1, 7) } else { scratch.filled(1, "ada", &[]) };
        scratch.write("inbox/z.eml", lines);
        scratch.write(
            "inbox/a.eml",
            mail("ada@example.org", "Orders", &dated("1 Jan 2090 10:00:00 +0000"), Some(&form)),
        );
        scratch.ok(&["turn"]);
        assert_eq!(gifts(&scratch, &month(2)), [sent]);
    }
}

#[test]
fn a_slip_stops_a_turn_by_file_and_line_and_the_report_tells_of_it() {
    for option in ["--lenient", "--anyway"] {
        let scratch = with(&[("ada.txt", "Send 1 gold to Bo\n\nBuild a mill if Bo agrees")]);
        let (status, document) = scratch.json(&["turn"]);
        let problem = &document["problems"][0];
        assert_eq!((status, &problem["code"], &problem["line"]), (1, &"not-understood".into(), &3.into()));
        scratch.ok(&["turn", option]);
        assert_eq!(gifts(&scratch, &month(2)), ["1"]);
        assert_eq!(lines(&scratch, &month(2), "Letters", &["Text"]), ["Build a mill if Bo agrees"]);
        let report = scratch.text("westmark-1247-02/westmark-1247-02-ada.txt");
        assert!(report.contains("\"Build a mill if Bo agrees\" was not carried out"), "{report}");
    }
}

#[test]
fn letters_alone_are_no_return() {
    let scratch = with(&[("ada.txt", "Tell Bo: hail\n\nWhen is the deadline?")]);
    assert_eq!(column(&scratch.json(&["status"]).1["players"], "how"), ["silent", "returned", "returned"]);
}

#[test]
fn collect_makes_rows_of_lines_and_takes_unconfirmed_ones_and_later_lines_are_not_lost() {
    let scratch = with(&[("ada.txt", "Invest 1 every month\nBuild a mill if Bo agrees")]);
    scratch.write("inbox/a.eml", words("ada@work.example", &subject(&scratch, 1), &[], "Send 4 gold to Bo"));
    scratch.ok(&["collect"]);
    let orders = lines(&scratch, COLLECTED, "Orders", &["Realm", "Order", "Amount"]);
    let orders: Vec<_> = orders.iter().filter_map(|row| row.strip_prefix("Avalon|")).collect();
    assert!(
        ["Send|4", "Invest|1", "Build a mill if Bo agrees (not understood)|"]
            .iter()
            .all(|it| orders.contains(it)),
        "{orders:?}"
    );
    assert_eq!(held(&scratch, &["turn"]), ["unknown-word"]);
    let delete = "[book['Orders'].delete_rows(row[0].row) for row in list(book['Orders'].rows) if 'agrees' in str(row[1].value)]";
    scratch.edit_workbook(COLLECTED, delete);
    scratch.write("inbox/ada 2.txt", "Send 6 gold to Bo");
    assert_eq!(held(&scratch, &["turn"]), ["doubled-return"]);
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(gifts(&scratch, &month(2)), ["6"]);
    let played = scratch.files(".");
    scratch.ok(&["redo", "--from", "1247-01"]);
    assert!(scratch.files(".") == played);
}

#[test]
fn a_line_that_displaces_a_row_which_its_player_never_saw_holds_the_month() {
    let scratch = with(&[("ada.txt", "Send 1 gold to Bo")]);
    scratch.edit_workbook(
        &month(1),
        "add('Orders', Realm='Avalon', Order='Send', Amount=9, Detail='gold to Bo')",
    );
    assert_eq!(held(&scratch, &["turn"]), ["row-replaced"]);
}

#[test]
fn lines_with_last_months_code_are_too_late_but_redo_takes_them() {
    let scratch = with(&[("ada.txt", "Send 1 gold to Bo\nInvest 1")]);
    scratch.ok(&["turn"]);
    others_answer(&scratch);
    scratch
        .write("inbox/late.eml", words("ada@example.org", &subject(&scratch, 1), &[], "Send 5 gold to Bo"));
    assert_eq!(held(&scratch, &["turn"]), ["unconfirmed"]);
    scratch.ok(&["redo", "--from", "1247-01", "--orders", "inbox"]);
    assert_eq!(
        (gifts(&scratch, &month(2)), scratch.list("inbox")),
        (vec!["5".into()], vec!["bo.txt".into(), "cy.txt".into()])
    );
    let played = scratch.files(".");
    scratch.ok(&["redo", "--from", "1247-01"]);
    assert!(scratch.files(".") == played);
}

#[test]
fn redo_replays_lines_as_they_were_read_and_follows_a_rename() {
    let scratch = with(&[("ada.txt", "Send 1 gold to Bo")]);
    scratch.ok(&["turn"]);
    scratch.write("archive/westmark-1247-01/ada.txt", "Send 99 gold to Bo");
    let rename = "[setattr(it, 'value', 'Albion') for sheet in book for row in sheet.rows for it in row if it.value == 'Avalon']";
    scratch.edit_workbook(&month(1), rename);
    scratch.ok(&["redo", "--from", "1247-01"]);
    assert!(lines(&scratch, &month(2), "Ledger", &["Reason", "Change"]).contains(&"Sent by Albion|1".into()));
    scratch.ok(&["verify", &month(1), &month(2)]);
}

#[test]
fn an_answer_to_a_receipt_comes_after_the_text_file_or_bare_form_that_it_was_for() {
    for is_a_form in [true, false] {
        let scratch = with(&[]);
        if is_a_form {
            scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 500));
        } else {
            scratch.write("inbox/ada.txt", "Send 500 gold to Bo");
        }
        scratch.ok(&["reply"]);
        scratch.ok(&["send", "--mark-sent"]);
        scratch
            .write("inbox/a.eml", words("ada@example.org", &subject(&scratch, 1), &[], "Send 50 gold to Bo"));
        scratch.ok(&["turn"]);
        assert_eq!(gifts(&scratch, &month(2)), ["50"]);
        let played = scratch.files(".");
        scratch.ok(&["redo"]);
        assert!(scratch.files(".") == played);
    }
}

#[test]
fn a_receipt_says_that_some_words_were_taken_for_talk_and_the_mail_reads_the_same_after_it() {
    let mail = "Hi Sam,\n\nHope the cold is better! Thanks for running this, we are all enjoying it.\n\n\
                Send 3 gold to Bo\n\nKnock 7 families off the capital\n\nSee you on Thursday at the club.\nAda";
    let scratch = with(&[("ada.txt", mail)]);
    let written = || scratch.json(&["status"]).1["players"][0]["written"].clone();
    let before = written();
    scratch.ok(&["reply"]);
    let is_told = |player: &str| {
        let draft = scratch.bytes(&format!("westmark-1247-01/replies/{player}-receipt.eml"));
        let receipt = mail_parser::MessageParser::default().parse(&draft).unwrap();
        receipt.body_text(0).unwrap().contains("was not read as orders")
    };
    assert_eq!((["ada", "bo"].map(is_told), written()), ([true, false], before));
    scratch.ok(&["turn"]);
    assert_eq!(gifts(&scratch, &month(2)), ["3"]);
    assert!(lines(&scratch, &month(2), "Letters", &["Text"])[0].contains("Hope the cold is better!"));
}
