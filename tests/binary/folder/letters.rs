//! Letters, from a player's mail to the Letters sheet and on to their readers.

use mail_builder::MessageBuilder;
use mail_parser::MessageParser;

use super::{begun, lines};
use crate::commands::wrappings::Outlook;
use crate::support::{Scratch, Table, mail, month};

const LETTER: [&str; 5] = ["From", "To", "Text", "Status", "About"];

fn written(from: &str, text: &str, form: Option<&[u8]>) -> Vec<u8> {
    let mail =
        MessageBuilder::new().from(from).to("referee@example.org").subject("Re: Westmark").text_body(text);
    let mail =
        form.into_iter().fold(mail, |mail, form| mail.attachment("application/octet-stream", "a.xlsx", form));
    mail.write_to_vec().unwrap()
}

fn report(scratch: &Scratch, number: u32, player: &str) -> String {
    let file = format!("westmark-1247-{number:02}/westmark-1247-{number:02}-{player}.xlsx");
    scratch.sheet(&file, "Report").concat().join("\n")
}

/// Ada writes in every way that she can. Bo sends only a mail.
fn with_post() -> Scratch {
    let scratch = begun();
    let rows =
        ["Avalon|Message||||Brill||Peace?", "Avalon|Invest||1||||For the canal", "|||||||May I dig one?"];
    scratch.write("ada.xlsx", scratch.filled(1, "ada", &rows));
    let margins = "page = book['Orders']; page['CZ9'] = 'Is Brill armed?'
page['D7'].comment = openpyxl.comments.Comment('Or more', 'Ada')";
    scratch.edit_workbook("ada.xlsx", margins);
    let draft = scratch.bytes("westmark-1247-01/westmark-1247-01-ada.eml");
    let draft = MessageParser::default().parse(&draft).unwrap();
    let copy = draft.body_text(0).unwrap().replace('\n', "\n> ");
    let text = &format!("Sorry to be late.\n\nOn 3 Jan 2027, Ref <referee@example.org> wrote:\n> {copy}");
    scratch.write("inbox/ada.eml", written("ada@example.org", text, Some(&scratch.bytes("ada.xlsx"))));
    scratch.write("inbox/bo.eml", written("bo@example.org", "I am away until May.", None));
    scratch
}

fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

#[test]
fn l2_all_that_a_player_writes_reaches_the_referee_and_only_a_message_anyone_else() {
    let scratch = with_post();
    scratch.ok(&["turn", "--anyway"]);
    let letters = [
        "Ada|referee|Is Brill armed?|Noted|Orders!CZ9",
        "Ada|referee|Or more|Noted|Orders!D7",
        "Ada|referee|Sorry to be late.|Noted|Mail",
        "Avalon|Brill|Peace?|Delivered|",
        "Avalon|referee|For the canal|Noted|Invest order",
        "Avalon|referee|May I dig one?|Open|",
        "Bo|referee|I am away until May.|Noted|Mail",
    ];
    assert_eq!(sorted(lines(&scratch, &month(2), "Letters", &LETTER)), letters);
    let (bos, overview) =
        (report(&scratch, 2, "bo"), scratch.sheet(&month(2), "Overview").concat().join("\n"));
    assert!(
        bos.contains("Peace?") && !["armed", "late.", "canal", "dig"].iter().any(|word| bos.contains(word))
    );
    assert!(overview.contains("May I dig one?"), "{overview}");

    // `redo` has them from the archive, though Bo's mail is no return.
    let before = scratch.bytes(&month(2));
    scratch.ok(&["redo"]);
    assert!(scratch.bytes(&month(2)) == before);

    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(lines(&scratch, &month(3), "Letters", &LETTER), ["Avalon|referee|May I dig one?|Open|"]);
    assert!(lines(&scratch, &month(3), "Chronicle", &["Text"]).contains(&"Peace?".into()));
}

#[test]
fn l3_after_collect_a_reply_goes_out_in_the_same_month_and_no_letter_is_doubled() {
    let scratch = with_post();
    scratch.ok(&["collect"]);
    let reply = "next(row for row in book['Letters'].rows if row[2].value == 'May I dig one?')[3].value = 'Dig away.'";
    scratch.edit_workbook("westmark-1247-01-orders.xlsx", reply);
    scratch.ok(&["turn", "--anyway"]);
    let letters = lines(&scratch, &month(2), "Letters", &["Text", "Status"]);
    assert!(letters.len() == 7 && letters.contains(&"May I dig one?|Answered".into()), "{letters:#?}");
    let adas = report(&scratch, 2, "ada");
    assert!(adas.contains("May I dig one?") && adas.contains("Dig away."), "{adas}");
    assert!(!report(&scratch, 2, "bo").contains("Dig away."));
}

#[test]
fn a_letter_stays_text_in_csv_and_cannot_steer_the_terminal() {
    let scratch = begun();
    let text = "=HYPERLINK(\"http://localhost\")\u{1b}[2J\u{7}, \"and\"\nso on";
    scratch.write("inbox/ada.eml", written("ada@example.org", text, Some(&scratch.filled(1, "ada", &[]))));
    let run = scratch.ok(&["turn", "--anyway"]);
    assert!(run.out.contains("=HYPERLINK") && !(run.out + &run.errors).contains(['\u{1b}', '\u{7}']));
    scratch.ok(&["convert", &month(2), "csv"]);
    let stored = Table::read(&scratch, "csv", "Letters").lines(&["Text"]);
    assert!(stored[0].starts_with("'=HYPERLINK(") && stored[0].ends_with("\"and\"\nso on"), "{stored:?}");
    scratch.ok(&["convert", "csv", "back.xlsx"]);
    scratch.edit_workbook(
        "back.xlsx",
        "text = book['Letters']['C2']; assert (text.data_type, text.value[:3]) == ('s', '=HY')",
    );
}

#[test]
fn a_receipt_names_a_faulty_letter_or_offer_by_cell_and_suggests_no_stranger() {
    let scratch = begun();
    let rows = [
        "Avalon|Message||||Corvan||Hail",
        "Avalon|Offer||5||gold to Corvan for 9 resource",
        "Avalon|Offer||5||gold",
    ];
    scratch.write("inbox/ada.eml", written("ada@example.org", "", Some(&scratch.filled(1, "ada", &rows))));
    scratch.ok(&["reply"]);
    let receipt = scratch.python("commands/read_mail.py", &["westmark-1247-01/replies/ada-receipt.eml"]);
    assert!(
        ["F10", "F11", "F12"].iter().all(|cell| receipt.contains(&format!("Orders!{cell}"))),
        "{receipt}"
    );
    assert!(!receipt.contains("Corvane"), "{receipt}");
}

#[test]
fn l2_the_words_of_an_outlook_file_are_read_by_the_code_page_that_it_declares() {
    let scratch = begun();
    // The same byte is ł in Central Europe, and the Ukrainian і in Cyrillic.
    for (player, code_page, words) in [("ada", 1250, &b"Micha\xB3"[..]), ("bo", 1251, b"\xCD\xB3")] {
        let from = format!("{player}@example.org");
        scratch.write(
            &format!("inbox/{player}.msg"),
            Outlook { code_page, words, ..Outlook::from(&from) }.bytes(),
        );
    }
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(lines(&scratch, &month(2), "Letters", &["Text"]), ["Michał", "Ні"]);
}

#[test]
fn l2_a_subject_is_kept_if_it_says_more_than_what_the_mail_is() {
    let scratch = begun();
    for (player, subject) in [
        ("ada", "Westmark orders - away until June"),
        ("bo", "Re: Westmark, January 1247: your orders could not be read"),
        ("cy", "Fwd: Cy's orders for January 1247"),
    ] {
        scratch.write(
            &format!("inbox/{player}.eml"),
            mail(&format!("{player}@example.org"), subject, &[], None),
        );
    }
    scratch.ok(&["turn", "--anyway"]);
    let texts = ["Westmark orders - away until June\n\nHere you are.", "Here you are.", "Here you are."];
    assert_eq!(lines(&scratch, &month(2), "Letters", &["Text"]), texts);
}
