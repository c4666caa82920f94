//! What holds a `turn`, and what lifts each hold.

use std::fs;

use mail_builder::MessageBuilder;
use mail_parser::MessageParser;

use super::{begun, gift, gifts, held, lines};
use crate::commands::wrappings::{attached, zip};
use crate::support::{Scratch, column, mail, month, players_file};

/// With sound returns from Bo and Cy, who make a Quorum.
fn with_quorum() -> Scratch {
    let scratch = begun();
    scratch.write("inbox/bo.xlsx", scratch.ordering(1, "bo", "Brill|Invest||1"));
    scratch.write("inbox/cy.xlsx", scratch.ordering(1, "cy", "Corvane|Invest||1"));
    scratch
}

fn holds(scratch: &Scratch) -> Vec<String> {
    column(&scratch.json(&["status"]).1["held"], "code")
}

#[test]
fn every_reason_is_listed_at_once_by_turn_and_status_and_anyway_passes_them() {
    let scratch = begun();
    scratch.write("inbox/ada.numbers", zip(&[("Index/Document.iwa", b"")]));
    scratch.write(&format!(".~lock.{}#", month(1)), "");
    let copy = "westmark-1247-01 (Ref's conflicted copy 2027-01-01).xlsx";
    scratch.write(copy, scratch.bytes(&month(1)));
    scratch.edit_workbook(copy, "cell('Realms', 'Brill', 'Gold').value = 1");
    assert_eq!(held(&scratch, &["turn"]), ["open-elsewhere", "conflicted-copy", "unread", "no-quorum"]);
    assert_eq!(holds(&scratch), ["open", "conflicted-copy", "unread", "no-quorum"]);
    let errors = scratch.run(&["turn"]).errors;
    assert!(
        errors.contains("delete .~lock.westmark") && errors.contains("nothing has come from Bo or Cy"),
        "{errors}"
    );
    scratch.ok(&["turn", "--anyway"]);
}

#[test]
fn a_copy_holds_it_only_if_a_sync_program_named_it_and_it_differs() {
    let scratch = with_quorum();
    scratch.write("saved.xlsx", scratch.bytes(&month(1)));
    scratch.edit_workbook("saved.xlsx", "pass");
    scratch.write("edited.xlsx", scratch.bytes(&month(1)));
    scratch
        .edit_workbook("edited.xlsx", "add('Orders', Realm='Brill', Order='Ruling', Detail='gain 5 gold')");
    for (suffix, source, is_held) in [
        (".sync-conflict-20270101-101500-ABCDEFG", "edited.xlsx", true),
        ("-DESKTOP-4F7K2", "edited.xlsx", true),
        (" (1)", "edited.xlsx", true),
        (" 2", "edited.xlsx", true),
        (" (conflicted copy 2027-01-01 101500)", "saved.xlsx", false),
        (" (copy)", "edited.xlsx", false),
        ("-ADA", "westmark-1247-01/westmark-1247-01-ada.xlsx", false),
    ] {
        let copy = format!("westmark-1247-01{suffix}.xlsx");
        scratch.write(&copy, scratch.bytes(source));
        assert_eq!(holds(&scratch) == ["conflicted-copy"], is_held, "{copy}");
        fs::remove_file(scratch.path(&copy)).unwrap();
    }
}

#[test]
fn words_on_an_added_sheet_go_on_letters_and_hold_it_if_they_may_be_orders() {
    let scratch = with_quorum();
    let form = gift(&scratch, 1, 70);
    for (cells, is_held) in [
        ("'Send 80 gold to Corvane'", true),
        ("'Recruit ten dragons'", true),
        ("'Avalon', 'Invest', 3", true),
        ("'What a fine map this is'", false),
    ] {
        scratch.write("inbox/ada.xlsx", &form);
        scratch.edit_workbook("inbox/ada.xlsx", &format!("book.create_sheet('More').append([{cells}])"));
        assert_eq!(holds(&scratch) == ["unread"], is_held, "{cells}");
    }
    scratch.ok(&["turn"]);
    assert_eq!(gifts(&scratch, &month(2)), ["70"]);
    assert_eq!(lines(&scratch, &month(2), "Letters", &["From", "Text"]), ["Ada|What a fine map this is"]);
}

#[test]
fn words_typed_on_the_report_go_on_letters_and_hold_it_if_they_may_be_orders() {
    let scratch = with_quorum();
    let form = gift(&scratch, 1, 70);
    let again = "next(row[1].value for row in page.rows if row[0].value == '›')";
    for (typed, is_held) in
        [("None", false), ("'Send 80 gold to Corvane'", true), (again, true), ("'Lovely'", false)]
    {
        scratch.write("inbox/ada.xlsx", &form);
        scratch.edit_workbook("inbox/ada.xlsx", &format!("page = book['Report']; page['H4'] = {typed}"));
        assert_eq!(holds(&scratch) == ["unread"], is_held, "{typed}");
    }
    // Whatever program saves the workbook, none of the report's own text is taken for the player's.
    scratch.write("ada.xlsx", scratch.bytes("inbox/ada.xlsx"));
    fs::remove_file(scratch.path("inbox/ada.xlsx")).unwrap();
    for format in ["xlsx", "ods", "xls"] {
        scratch.libreoffice(&["ada.xlsx"], format, "saved");
    }
    scratch.gnumeric("ada.xlsx", "gnumeric");
    for saved in ["ada.xlsx", "saved/ada.xlsx", "saved/ada.ods", "saved/ada.xls", "gnumeric/ada.xlsx"] {
        scratch.ok(&["turn", &month(1), "--orders", saved, "--out", "tried", "--force", "--anyway"]);
        let letters = lines(&scratch, &format!("tried/{}", month(2)), "Letters", &["From", "Text"]);
        assert_eq!(letters, ["Ada|Lovely"], "{saved}");
    }
}

#[test]
fn what_is_typed_on_any_sheet_that_a_player_sees_goes_on_letters_with_its_place() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    scratch.write("ada.xlsx", gift(&scratch, 2, 70));
    // The 0 is typed over a figure, on a sheet that has other noughts both before and after it.
    let edit = "page = book['Hexes']; workers = [it.value for it in page[1]].index('Resource workers')
row = next(row for row in list(page.rows)[1:] if row[workers].value); row[workers].value = 0
open('hex', 'w').write(f'{row[workers].coordinate}, under \"Resource workers\", beside \"{row[0].value}\"')
book['Map']['T2'] = 'Scouts here'; book['Rulebook']['BF3'] = 'Why so dear?'; book['Holdings']['BF1'] = '=1/SUM(BG1:BG2)'
book['Log']['B2'].comment = openpyxl.comments.Comment('Unfair, Łukasz', 'Ada')";
    scratch.edit_workbook("ada.xlsx", edit);
    for format in ["xlsx", "ods", "xls"] {
        scratch.libreoffice(&["ada.xlsx"], format, "saved");
    }
    scratch.gnumeric("ada.xlsx", "gnumeric");
    let hex = format!("0|Hexes!{}", String::from_utf8(scratch.bytes("hex")).unwrap());
    let expected = ["Scouts here|Map!T2", &hex, "Why so dear?|Rulebook!BF3", "Unfair, Łukasz|Log!B2"];
    for saved in ["ada.xlsx", "saved/ada.xlsx", "saved/ada.ods", "saved/ada.xls", "gnumeric/ada.xlsx"] {
        scratch.ok(&["turn", &month(2), "--orders", saved, "--out", "tried", "--force", "--anyway"]);
        let letters = lines(&scratch, &format!("tried/{}", month(3)), "Letters", &["Text", "About"]);
        let is_as_expected = letters.iter().zip(expected).all(|(letter, start)| letter.starts_with(start));
        assert!(is_as_expected && letters.len() == expected.len(), "{saved}: {letters:#?}");
    }
}

#[test]
fn a_form_whose_only_order_is_a_line_is_not_held_as_untouched_for_a_remark_elsewhere() {
    let scratch = with_quorum();
    scratch.write("inbox/ada.xlsx", scratch.bytes(&players_file(1, "ada.xlsx")));
    scratch.edit_workbook("inbox/ada.xlsx", "book['Map']['T2'] = 'Lovely'");
    assert!(holds(&scratch).contains(&"unread".into()));
    scratch.edit_workbook("inbox/ada.xlsx", "book['Orders']['A30'] = 'Send 80 gold to Corvane'");
    assert!(!holds(&scratch).contains(&"unread".into()));
}

#[test]
fn figures_that_a_player_swaps_between_two_hexes_are_both_named() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    let edit = "page = book['Hexes']; workers = [it.value for it in page[1]].index('Resource workers')
one, *others = [row[workers] for row in list(page.rows)[1:]]; other = next(it for it in others if it.value != one.value)
one.value, other.value = other.value, one.value
open('cells', 'w').write(f'\"{one.value}\" at {one.coordinate} or \"{other.value}\" at {other.coordinate},')";
    scratch.edit_workbook("inbox/ada.xlsx", edit);
    let errors = scratch.ok(&["check"]).errors;
    assert!(
        errors.contains(&format!("not {}", String::from_utf8(scratch.bytes("cells")).unwrap())),
        "{errors}"
    );
}

#[test]
fn a_players_sorted_moved_and_copied_tables_are_not_taken_for_their_words() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    scratch.write("inbox/ada.xlsx", gift(&scratch, 2, 70));
    let edit = "page = book['Hexes']; rows = list(page.values)[1:]
page.delete_rows(2, len(rows)); [page.append(row) for row in reversed(rows)]
book['Knowledge'].insert_cols(1); book['Log'].delete_rows(2); book['Guide'].delete_cols(4); book['Guide'].title = 'Help'
book.copy_worksheet(book['Holdings'])";
    scratch.edit_workbook("inbox/ada.xlsx", edit);
    assert!(!scratch.codes(&["check"]).1.contains(&"unread".into()));
}

#[test]
fn a_renamed_report_with_a_tab_in_a_letter_gives_only_the_word_typed_and_what_it_is_beside() {
    let scratch = begun();
    scratch.write("inbox/bo.txt", "Tell Ada: my prices\nwood\t10\niron\t20\n");
    scratch.ok(&["turn", "--anyway"]);
    scratch.write("ada.xlsx", gift(&scratch, 2, 70));
    let edit = "page = book['Report']; page.title = 'Mine'
next(page.cell(row[1].row, 8) for row in page.rows if 'prices' in str(row[1].value)).value = 'Too dear'";
    scratch.edit_workbook("ada.xlsx", edit);
    scratch.libreoffice(&["ada.xlsx"], "ods", "inbox");
    assert!(scratch.ok(&["check"]).errors.contains("\"Too dear\" at H"));
    scratch.ok(&["turn", "--anyway"]);
    let mut letters = lines(&scratch, &month(3), "Letters", &["From", "Text", "About"]);
    letters.retain(|letter| letter.starts_with("Ada|"));
    assert!(
        letters.len() == 1
            && letters[0].starts_with("Ada|Too dear|Mine!H")
            && letters[0].ends_with("beside \"my prices wood 10 iron 20\""),
        "{letters:?}"
    );
}

#[test]
fn what_may_hold_orders_holds_it_until_a_sound_return() {
    let scratch = with_quorum();
    let from_ada =
        |name: &str, bytes: &[u8]| attached("ada@example.org", "application/octet-stream", name, bytes);
    let (numbers, sound) = (zip(&[("Index/Document.iwa", b"")]), from_ada("a.xlsx", &gift(&scratch, 1, 70)));
    let words = scratch.filled(1, "ada", &["Avalon|Invest||1", "We have always wanted a mill"]);
    for (bytes, is_held, is_held_after_a_form) in [
        (from_ada("a.numbers", &numbers), true, true),
        (from_ada("a.xlsx", &words), true, true),
        (from_ada("orders.jpg", b"\xFF\xD8\xFF"), true, false),
        (mail("ada@example.org", "I am away", &[], None), false, false),
    ] {
        scratch.write("inbox/mail-0002-ada.eml", bytes);
        assert_eq!(holds(&scratch) == ["unread"], is_held);
        for (name, is_held) in
            [("inbox/mail-0001-ada.eml", is_held_after_a_form), ("inbox/mail-0003-ada.eml", false)]
        {
            scratch.write(name, &sound);
            assert_eq!(holds(&scratch) == ["unread"], is_held, "{name}");
            fs::remove_file(scratch.path(name)).unwrap();
        }
    }
    scratch.write("inbox/mail-0002-ada.eml", from_ada("a.numbers", &numbers));
    assert_eq!(held(&scratch, &["turn", "--lenient"]), ["unread"]);
    // Neither a row that was typed for her nor the wrong copy shows that her orders are in.
    scratch.edit_workbook(
        &month(1),
        "add('Orders', Realm='Avalon', Order='Research', Amount=2, Detail='Magic')",
    );
    scratch.write("inbox/mail-0003-ada.eml", from_ada("a.xlsx", &scratch.filled(1, "ada", &[])));
    assert_eq!(held(&scratch, &["turn"]), ["unread"]);
    assert_eq!(scratch.codes(&["turn", "--anyway"]).1.iter().filter(|code| *code == "unread").count(), 1);
}

#[test]
fn an_edit_to_an_earlier_month_holds_it_once_and_a_mere_save_never() {
    let scratch = begun();
    scratch.edit_workbook(&month(1), "setting('Quorum', '0%')");
    scratch.ok(&["turn", "--months", "2"]);
    scratch.edit_workbook(&month(2), "book.create_sheet('Mine')['A1'] = 'A thought'");
    assert!(holds(&scratch).is_empty());
    let edit = "add('Orders', Realm='Avalon', Order='Ruling', Detail='gain 5 gold')";
    for number in [1, 2, 2] {
        scratch.edit_workbook(&month(number), edit);
        assert_eq!(held(&scratch, &["turn"]), ["earlier-month-edited"]);
        assert!(scratch.run(&["turn"]).errors.contains(&format!("redo --from 1247-0{number}")));
        scratch.ok(&["turn", "--anyway"]);
        assert!(holds(&scratch).is_empty());
    }
    scratch.edit_workbook(&month(5), edit);
    scratch.ok(&["redo"]);
    scratch.ok(&["turn"]);
}

#[test]
fn a_row_that_the_referee_typed_stays_beside_the_return_and_is_not_doubled() {
    let scratch = with_quorum();
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    let typed = "add('Orders', Realm='Avalon', Order='Research', Amount=20, Detail='Magic', Repeat='yes')
add('Orders', Realm='Avalon', Order='Send', Amount=70, Detail='gold to Brill')
add('Orders', Realm='Avalon', Order='Send', Amount=3, Detail='gold to Corvane')";
    scratch.edit_workbook(&month(1), typed);
    // Forms that are made again don't change what was on hers.
    scratch.ok(&["players", "--force"]);
    scratch.ok(&["turn"]);
    assert_eq!(gifts(&scratch, &month(2)), ["70", "3"]);
    assert!(lines(&scratch, &month(2), "Orders", &["Order", "Amount"]).contains(&"Research|20".into()));

    // The standing order is on February's form, so it is hers to delete.
    let mut form = crate::commands::forms::Form::read(&scratch, "westmark-1247-02/westmark-1247-02-ada.xlsx");
    form.sheet("Orders").retain(|row| row[1] != "Research");
    form.save(&scratch, "inbox/ada.xlsx");
    scratch.edit_workbook(&month(2), "setting('Quorum', '0%')");
    scratch.ok(&["turn"]);
    assert!(!lines(&scratch, &month(3), "Orders", &["Order"]).contains(&"Research".into()));
}

#[test]
fn a_return_with_another_order_for_the_same_thing_holds_it_and_collect_too() {
    let scratch = with_quorum();
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    scratch.edit_workbook(
        &month(1),
        "add('Orders', Realm='Avalon', Order='Send', Amount=50, Detail='Gold  to brill')",
    );
    for command in ["turn", "collect"] {
        assert_eq!(held(&scratch, &[command]), ["row-replaced"]);
    }
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(gifts(&scratch, &month(2)), ["70"]);
    scratch.ok(&["redo"]);
}

#[test]
fn a_second_thought_after_collect_holds_it_and_counts_once_its_row_is_deleted() {
    let scratch = with_quorum();
    scratch.edit_workbook(
        &month(1),
        "add('Orders', Realm='Avalon', Order='Send', Amount=3, Detail='gold to Corvane')",
    );
    let send = |number, gold| {
        let form = gift(&scratch, 1, gold);
        scratch.write(
            &format!("inbox/mail-000{number}-ada.eml"),
            mail("ada@example.org", "Orders", &[], Some(&form)),
        );
    };
    send(1, 70);
    scratch.ok(&["collect"]);
    send(2, 80);
    assert_eq!(held(&scratch, &["turn"]), ["doubled-return"]);
    scratch.edit_workbook("westmark-1247-01-orders.xlsx", "book['Returns'].delete_rows(2)");
    scratch.ok(&["turn"]);
    assert_eq!(gifts(&scratch, &month(2)), ["80", "3"]);
}

#[test]
fn a_link_holds_it_only_if_it_is_the_players_own_and_not_in_a_report_that_they_quote() {
    let scratch = begun();
    let link = "https://www.dropbox.com/s/1/map.png";
    scratch.edit_workbook(
        &month(1),
        &format!("add('Letters', From='A herald', To='everyone', Text='See {link}')"),
    );
    scratch.ok(&["turn", "--anyway"]);
    let draft = scratch.bytes("westmark-1247-02/westmark-1247-02-ada.eml");
    let report = MessageParser::default().parse(&draft).unwrap().body_text(0).unwrap().replace('\n', "\n> ");
    assert!(report.contains(link));
    for (words, is_held) in [("Thanks!", false), (link, true)] {
        let reply = MessageBuilder::new().from("ada@example.org").text_body(format!("{words}\n\n> {report}"));
        scratch.write("inbox/ada.eml", reply.write_to_vec().unwrap());
        assert_eq!(holds(&scratch).contains(&"unread".into()), is_held);
    }
}

#[test]
fn a_row_that_the_referee_mended_is_not_carried_out_once_its_player_has_withdrawn_it() {
    let scratch = with_quorum();
    let send = |number, row| {
        let mail = mail("ada@example.org", "Orders", &[], Some(&scratch.ordering(1, "ada", row)));
        scratch.write(&format!("inbox/mail-000{number}-ada.eml"), mail);
    };
    send(1, "Avalon|Send||70||gold to Bril");
    scratch.ok(&["collect"]);
    send(2, "Avalon|Research||10||Magic");
    let mend = "book['Returns'].delete_rows(2)
next(it for it in book['Orders']['F'] if it.value == 'gold to Bril').value = 'gold to Brill'";
    scratch.edit_workbook("westmark-1247-01-orders.xlsx", mend);
    assert_eq!(held(&scratch, &["turn"]), ["row-replaced"]);
    scratch.ok(&["turn", "--anyway"]);
    assert!(gifts(&scratch, &month(2)).is_empty());
}
