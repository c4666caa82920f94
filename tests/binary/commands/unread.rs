//! Whatever a player sends that isn't read is named, and no other sheet can spoil a return.

use serde_json::Value;

use super::forms::reply;
use super::wrappings::{Outlook, sealed, winmail, zip};
use super::{check, form, says, sent, the, with_code};
use crate::support::{Scratch, column};

const BO: &str = "bo@example.org";
const ADAS: &str = "saltmarch-1247-03/saltmarch-1247-03-ada.xlsx";

fn unstamped() -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Build a mill").unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn what_can_not_be_opened_is_named_with_its_cure() {
    let scratch = sent();
    let numbers = zip(&[("Index/Document.iwa", b""), ("preview.jpg", b"")]);
    let link = b"From: bo@example.org\r\n\r\nSee https://example.org/?to=docs.google.com/spreadsheets/d/1";
    let in_onedrive = Outlook { files: vec![("orders.xlsx", None)], ..Outlook::from(BO) };
    let with = |name, bytes: &[u8]| reply(BO, &[(name, bytes)]);
    for (bytes, name, cure) in [
        (with("orders.numbers", &numbers), "\"orders.numbers\"", "Export To"),
        (with("a.zip", &zip(&[("b.numbers", &numbers)])), "\"a.zip > b.numbers\"", "Export To"),
        (with("winmail.dat", &winmail("Zoë’s.numbers", &numbers)), "Zoë’s.numbers\"", "Export To"),
        (with("orders.7z", b"7z\xBC\xAF\x27\x1C"), "\"orders.7z\"", "not packed"),
        (with("orders", b"Rar!\x1A\x07\x01\0"), "\"orders\"", "not packed"),
        (with("Orders.csv", b"Realm,Order"), "\"Orders.csv\"", "whole workbook"),
        (with("mine.xlsx", &unstamped()), "\"mine.xlsx\"", "that was sent out"),
        (sealed(BO, b"", "-encrypt own.pem"), "\"smime.p7m\"", "no encryption"),
        (in_onedrive.bytes(), "\"orders.xlsx\"", "download"),
        (with("old.eml", b"From: bo@example.org\r\n\r\nBuild a mill."), "\"old.eml\"", "type them in"),
        (link.into(), "link", "download"),
    ] {
        scratch.write("inbox/reply", bytes);
        let (status, document) = check(&scratch);
        let problem = with_code(&document, "unread")[0];
        let is_named = says(&problem["message"], name) && says(&problem["message"], "from Bo");
        assert!(status == 0 && is_named && says(&problem["help"], cure), "{problem:#?}");
    }

    scratch.write("bo.numbers", numbers);
    let (status, document) = scratch.json(&["check", "saltmarch", "--orders", "bo.numbers"]);
    assert!(status == 1 && says(&the(&document, "not-a-workbook")["help"], "Export To"));
}

#[test]
fn every_other_file_and_attachment_is_named_even_when_all_have_been_heard_from() {
    let scratch = sent();
    ["ada", "zoë"].iter().for_each(|it| form(&scratch, it).save(&scratch, &format!("inbox/{it}.xlsx")));
    let attachments = [
        ("bo.xlsx", &form(&scratch, "bo").typing("Orders", &[]).bytes()[..]),
        ("map.pdf", b"%PDF"),
        ("poem.txt", b"Ho!"),
        ("sums.xlsx", &unstamped()),
    ];
    scratch.write("inbox/bo.eml", reply(BO, &attachments));
    let mut others: Vec<String> = (10..22).map(|number| format!("inbox/{number}.jpg")).collect();
    others.iter().for_each(|file| scratch.write(file, b"\xFF\xD8\xFF"));
    scratch.write("inbox/empty.zip", zip(&[]));
    scratch.write("inbox/sums.xlsx", unstamped());
    scratch.write("inbox/late/bo.xlsx", "");
    scratch.write("inbox/Thumbs.db", "");
    others.extend(["bo.eml", "bo.eml", "empty.zip", "sums.xlsx", "late"].map(|name| format!("inbox/{name}")));

    for command in ["check", "collect", "turn"] {
        let (status, document) = scratch.json(&[command, "saltmarch", "--orders", "inbox"]);
        let unread = Value::from_iter(with_code(&document, "unread").into_iter().cloned());
        let files: Vec<String> = column(&unread, "file").iter().map(|file| file.replace('\\', "/")).collect();
        assert_eq!((status, &files, column(&document["returns"], "player").len()), (0, &others, 3));
        assert!(says(&unread[12]["message"], "\"sums.xlsx\" is"));
        assert!(says(&unread[13]["message"], "\"map.pdf\" and \"poem.txt\" are"));
    }
}

#[test]
fn status_names_what_is_unread_and_a_turn_leaves_what_came_in_no_mail() {
    let scratch = Scratch::westmark();
    scratch.write("inbox/bo.eml", reply(BO, &[("mine.xlsx", &unstamped())]));
    scratch.write("inbox/cy.rar", b"Rar!\x1A\x07");
    let awaiting = scratch.json(&["status"]).1["awaiting"].to_string();
    assert!(awaiting.contains("mine.xlsx") && awaiting.contains("cy.rar"), "{awaiting}");
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(
        [scratch.list("inbox"), scratch.list("archive/westmark-1247-01/set-aside")],
        [["cy.rar"], ["bo.eml"]]
    );
}

#[test]
fn the_campaign_is_not_taken_for_a_stray_among_its_returns() {
    let scratch = sent();
    scratch.ok(&["convert", "saltmarch", "inbox/march.xlsx"]);
    assert_eq!(
        scratch
            .codes(&["check", "inbox/march.xlsx", "--orders", "inbox"])
            .1
            .iter()
            .filter(|it| *it == "unread")
            .count(),
        0
    );
}

#[test]
fn rows_that_are_typed_where_they_are_not_read_are_named() {
    let copy = |name: &str| format!("copy = book.copy_worksheet(book['Orders']); copy.title = '{name}'");
    let typed = "copy['A30'], copy['B30'], copy['B31'] = 'Avalon', 'Adventure', 'Invest'";
    let scratch = sent();
    for (edit, named) in [
        (format!("{}; {typed}", copy("Orders (2)")), Some(("Orders (2)!A30", "2 rows"))),
        (format!("{}; {typed}", copy("Copy of orders")), Some(("Copy of orders!A30", "2 rows"))),
        (format!("{}; {typed}", copy("March")), Some(("null!null", "\"March\""))),
        ("book['Orders']['A30'] = 'We have always wanted a mill'".into(), Some(("Orders!A30", "a mill"))),
        (copy("Orders (2)"), None),
        ("book['Orders']['A30'] = 'avalon'".into(), None),
    ] {
        scratch.write("inbox/ada.xlsx", scratch.bytes(ADAS));
        scratch.edit_workbook("inbox/ada.xlsx", &edit);
        let (status, document) = check(&scratch);
        assert_eq!((status, with_code(&document, "unread").len()), (0, named.iter().len()), "{edit}");
        if let Some((place, words)) = named {
            let problem = the(&document, "unread");
            assert_eq!(format!("{}!{}", problem["sheet"], problem["cell"]).replace('"', ""), place);
            assert!(says(&problem["message"], words), "{problem:#}");
        }
    }
}

/// Read as solid blocks, her far cells would be refused in ods, and take 500 MB a sheet in xls.
#[cfg(target_os = "linux")]
#[test]
fn another_sheet_that_is_too_large_does_not_spoil_a_return_in_any_format() {
    use wait4::Wait4;

    let scratch = sent();
    scratch.write("ada.xlsx", scratch.bytes(ADAS));
    scratch.edit_workbook("ada.xlsx", "book['Hexes']['IV65536'] = 1; book['Orders']['B30'] = 'Adventure'");
    scratch.edit_workbook("ada.xlsx", "book['Report']['H4'] = 'Lovely'");
    for format in ["ods", "xls"] {
        scratch.libreoffice(&["ada.xlsx"], format, ".");
    }
    scratch.edit_workbook("ada.xlsx", "[book['Ledger'].append([row]) for row in range(250_001)]");
    let orders = form(&scratch, "ada").sheet("Orders").iter().filter(|row| row[0] == "Avalon").count() + 1;
    for file in ["ada.xlsx", "ada.ods", "ada.xls"] {
        let arguments = ["check", "saltmarch", "--orders", file];
        assert_eq!(column(&scratch.json(&arguments).1["returns"], "orders"), [orders.to_string()], "{file}");
        let errors = scratch.ok(&arguments).errors;
        assert!(errors.contains("\"Lovely\" at H4"), "{file}");
        assert!(errors.contains("nothing typed on "), "{file}: {errors}");
        let mut quiet = scratch.command(&arguments);
        quiet.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null());
        let peak = quiet.spawn().unwrap().wait4().unwrap().rusage.maxrss;
        assert!(peak < 450_000_000, "{file} took {peak} bytes");
    }
}

#[test]
fn what_is_typed_beside_the_form_is_quoted_with_its_cell() {
    let scratch = sent();
    scratch.libreoffice(&[ADAS], "xls", "clean");
    scratch.libreoffice(&["saltmarch-1247-03/saltmarch-1247-03-zoë.xlsx"], "ods", "clean");
    scratch.libreoffice(&["saltmarch-1247-03/saltmarch-1247-03-bo.xlsx"], "xlsx", "clean");
    assert!(with_code(&scratch.json(&["check", "saltmarch", "--orders", "clean"]).1, "unread").is_empty());

    scratch.write("inbox/ada.xlsx", scratch.bytes(ADAS));
    let typed = "page = book['Orders']; page['A5'] = 'Hello'; page['J11'] = 'A mill'; page['K12'] = 70
page['D7'].comment = openpyxl.comments.Comment('Or more', 'Ada'); book['Purchases']['U9'] = '100 settlers'";
    scratch.edit_workbook("inbox/ada.xlsx", typed);
    let (status, document) = check(&scratch);
    let [orders, purchases] = with_code(&document, "unread")[..] else { panic!("{document:#}") };
    let all = r#""Hello" at A5, "Or more" at D7, "A mill" at J11 or "70" at K12"#;
    assert!(status == 0 && says(&orders["message"], all) && orders["cell"] == "A5", "{orders:#}");
    assert!(says(&purchases["message"], "100 settlers") && purchases["cell"] == "U9", "{purchases:#}");

    // So it is on a form that is ignored beside a filled one.
    form(&scratch, "ada").typing("Orders", &["Avalon|Adventure"]).save(&scratch, "inbox/filled.xlsx");
    assert_eq!(with_code(&check(&scratch).1, "unread").len(), 2);
}

#[test]
fn a_link_is_named_beside_an_untouched_form_and_not_beside_a_filled_one() {
    let scratch = sent();
    let filled = form(&scratch, "ada").typing("Orders", &["Avalon|Adventure"]).bytes();
    for (form, warnings) in [(scratch.bytes(ADAS), 1), (filled, 0)] {
        let mut bytes = Vec::new();
        let mail = mail_builder::MessageBuilder::new().text_body("https://docs.google.com/spreadsheets/d/1");
        mail.from("ada@example.org")
            .attachment("application/octet-stream", "a.xlsx", form)
            .serialize(&mut bytes);
        scratch.write("inbox/ada.eml", bytes);
        assert_eq!(with_code(&check(&scratch).1, "unread").len(), warnings);
    }
}
