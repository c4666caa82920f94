//! A form that comes back as it went out.

use super::forms::reply;
use super::{check, form, says, sent, the, with_code};
use crate::support::{Scratch, Table, column};

const ZOES: &str = "saltmarch-1247-03/saltmarch-1247-03-zoë.xlsx";

#[test]
fn it_counts_with_a_warning_whatever_has_saved_it_or_the_referee_has_typed_since() {
    let scratch = sent();
    scratch.libreoffice(&[ZOES, "saltmarch-1247-03/saltmarch-1247-03-ada.xlsx"], "ods", "inbox");
    form(&scratch, "bo").typing("Orders", &[]).save(&scratch, "inbox/bo.xlsx");
    Table::edit(&scratch, "saltmarch", "Orders", |orders| orders.set(("Hex", "0505"), "Amount", "1"));
    let (status, document) = check(&scratch);
    let files: Vec<_> = with_code(&document, "untouched-form").iter().map(|it| &it["file"]).collect();
    assert!(matches!(files[..], [ada, zoe] if says(ada, "ada.ods") && says(zoe, "zoë.ods")), "{files:?}");
    assert_eq!((status, column(&document["returns"], "player").len()), (0, 3));
}

#[test]
fn beside_a_filled_one_it_is_ignored() {
    let scratch = sent();
    form(&scratch, "ada").save(&scratch, "inbox/a.xlsx");
    form(&scratch, "ada").typing("Orders", &["Avalon|Adventure"]).save(&scratch, "inbox/b.xlsx");
    let (status, document) = scratch.json(&["collect", "saltmarch", "--orders", "inbox"]);
    assert_eq!((status, column(&document["returns"], "orders")), (0, vec!["1".into()]));
    assert!(says(&the(&document, "untouched-form")["file"], "a.xlsx"));
    // Nor does it quarrel with the one that has been collected.
    scratch.ok(&["turn", "saltmarch-1247-03-orders.xlsx", "--orders", "inbox/a.xlsx"]);
}

#[test]
fn in_a_folder_it_is_ignored_in_the_same_mail_and_in_a_later_one() {
    let scratch = Scratch::westmark();
    scratch.ok(&["players"]);
    let [blank, filled] = [&[][..], &["Avalon|Invest||3"]].map(|rows| scratch.filled(1, "ada", rows));
    scratch.write(
        "inbox/mail-0001-ada.eml",
        reply("ada@example.org", &[("a.xlsx", &blank), ("b.xlsx", &filled)]),
    );
    scratch.write("inbox/mail-0002-ada.eml", reply("ada@example.org", &[("a.xlsx", &blank)]));
    let (status, document) = scratch.json(&["turn", "--anyway"]);
    assert_eq!((status, with_code(&document, "untouched-form").len()), (0, 2));
    assert!(says(&document["returns"][0]["file"], "mail-0001-ada.eml"));
}
