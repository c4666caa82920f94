//! A whole folder of format 3 that was played by mail opens, plays on and can be redone.

use super::{gifts, lines};
use crate::support::{Scratch, column, month};

/// Returns the folder in April, with the forms out and Ada's in the inbox. In March, Bo wrote "Send 6 gold to Ada".
fn folder() -> Scratch {
    let scratch = Scratch::new();
    scratch.unpack("tests/fixtures/format-3/folder.zip");
    scratch
}

#[test]
fn its_forms_count_and_its_mails_are_not_sent_again() {
    let scratch = folder();
    let status = scratch.json(&["status"]).1;
    assert_eq!(column(&status["players"], "how"), ["returned", "silent"]);
    assert_eq!((&status["unsent"], &status["held"]), (&serde_json::json!([]), &serde_json::json!([])));

    scratch.write("inbox/bo.txt", "No orders");
    scratch.edit_workbook(&month(4), "setting('Send server', None); setting('Fetch server', None)");
    scratch.ok(&["turn"]);
    assert_eq!(gifts(&scratch, &month(5)), ["40"]);
}

#[test]
fn it_is_redone_from_its_first_month_with_its_forms_lines_and_edits() {
    let scratch = folder();
    let letters = lines(&scratch, &month(4), "Letters", &["From", "Text"]);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Brill', 'Gold').value += 1");
    let (status, document) = scratch.json(&["redo", "--from", "1247-01"]);
    assert_eq!((status, &document["changed_players"]), (0, &serde_json::json!(["Bo"])), "{document:#}");
    assert_eq!(gifts(&scratch, &month(4)), ["30"]);
    assert_eq!(lines(&scratch, &month(4), "Letters", &["From", "Text"]), letters);
    let ledger = lines(&scratch, &month(4), "Ledger", &["Realm", "Stock", "Change"]);
    assert!(
        ["Avalon|Gold|6", "Brill|Resource|7"].iter().all(|&row| ledger.contains(&row.into())),
        "{ledger:#?}"
    );
}
