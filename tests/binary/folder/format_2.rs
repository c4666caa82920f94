//! A whole folder that the release of format 2 played by mail opens, plays on and can be redone.

use super::{gifts, lines};
use crate::support::{Scratch, column, mail, month};

/// In April, with the forms out and Ada's in the inbox. Its servers are long gone.
pub(super) fn folder() -> Scratch {
    let scratch = Scratch::new();
    scratch.unpack("tests/fixtures/format-2/folder.zip");
    scratch
}

#[test]
fn its_forms_count_its_mails_are_not_sent_again_and_its_reports_are_known_when_quoted() {
    let scratch = folder();
    let status = scratch.json(&["status"]).1;
    assert_eq!(column(&status["players"], "how"), ["returned", "silent"]);
    assert_eq!((&status["unsent"], &status["held"]), (&serde_json::json!([]), &serde_json::json!([])));

    let bos = scratch.ordering(4, "bo", "Brill|Research||100||Society");
    scratch.write("inbox/bo.eml", mail("bo@example.org", "Orders", &[], Some(&bos)));
    let edit = "setting('Send server', None); setting('Fetch server', None)
add('Orders', Realm='Brill', Order='Research', Amount=9, Detail='Magic', Repeat='yes')
[setattr(it, 'value', 'Bree') for page in book.worksheets[1:] for row in page.rows for it in row if it.value == 'Brill']";
    scratch.edit_workbook(&month(4), edit);
    assert_eq!(scratch.codes(&["turn"]), (0, Vec::new()));
    assert_eq!(gifts(&scratch, &month(5)), ["40"]);
    let ledger = lines(&scratch, &month(5), "Ledger", &["Realm", "Reason", "Change"]);
    assert!(
        ["-100", "-9"].iter().all(|gold| ledger.contains(&format!("Bree|Research order|{gold}"))),
        "{ledger:#?}"
    );
    assert_eq!(
        lines(&scratch, &month(5), "Letters", &["From", "Text"]),
        ["Ada|April's are here.", "Bo|Here you are."]
    );
}

#[test]
fn a_month_that_this_release_plays_the_same_is_redone_with_its_returns_words_and_edits() {
    let scratch = folder();
    let letters = lines(&scratch, &month(4), "Letters", &["From", "Text"]);
    let gold = lines(&scratch, &month(4), "Realms", &["Gold"]);
    scratch.edit_workbook(&month(3), "cell('Realms', 'Brill', 'Gold').value += 1");
    let (status, document) = scratch.json(&["redo", "--from", "1247-03"]);
    assert_eq!((status, &document["changed_players"]), (0, &serde_json::json!(["Bo"])), "{document:#}");
    assert_eq!(
        (gifts(&scratch, &month(4)), lines(&scratch, &month(4), "Letters", &["From", "Text"])),
        (vec!["30".into()], letters)
    );
    let more = (gold[1].parse::<i64>().unwrap() + 1).to_string();
    assert_eq!(lines(&scratch, &month(4), "Realms", &["Gold"]), [gold[0].clone(), more]);
    assert_eq!(column(&scratch.json(&["status"]).1["unsent"], "player"), ["Bo"]);
}

/// In February Ada marched five men of a unit, and that release marched them all.
#[test]
fn one_that_it_plays_differently_stops_the_redo_and_says_how() {
    let scratch = folder();
    scratch.edit_workbook(&month(2), "cell('Realms', 'Brill', 'Gold').value += 1");
    let before = scratch.files(".");
    let (status, document) = scratch.json(&["redo", "--from", "1247-02"]);
    let problems = document["problems"].as_array().unwrap();
    let errors: Vec<_> = problems.iter().filter(|problem| problem["severity"] == "error").collect();
    assert!(status == 1 && scratch.files(".") == before);
    assert!(errors.len() == 1 && errors[0]["code"] == "replays-differently", "{errors:#?}");
    assert!(errors[0]["message"].as_str().unwrap().contains("Units"));
    scratch.ok(&["redo", "--from", "1247-02", "--anyway"]);
    scratch.ok(&["redo", "--from", "1247-02"]);
}

#[test]
fn a_mend_of_its_first_month_stops_it_since_there_is_no_copy_to_replay() {
    let scratch = folder();
    scratch.edit_workbook(&month(1), "cell('Realms', 'Brill', 'Gold').value += 1");
    let (status, document) = scratch.json(&["redo", "--from", "1247-01"]);
    let is_of_february =
        |it: &&serde_json::Value| it["code"] == "replays-differently" && it["file"] == month(2);
    assert!(
        status == 1 && document["problems"].as_array().unwrap().iter().any(|it| is_of_february(&it)),
        "{document:#}"
    );
}
