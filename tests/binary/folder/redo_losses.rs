//! `redo` loses no return, word or edit, and tells each player just what has changed.

use std::fs;

use super::{begun, gift, gifts, held, lines};
use crate::support::{Scratch, column, killer, mail, month, without_code};

const MEND: &str = "cell('Realms', 'Corvane', 'Gold').value += 1";

#[test]
fn a_return_that_would_no_longer_count_stops_it_and_comes_back_when_that_is_put_right() {
    let scratch = begun();
    for number in 1..=2 {
        scratch.write(
            "inbox/ada.eml",
            mail("ada@example.org", "Orders", &[], Some(&gift(&scratch, number, 70))),
        );
        scratch.ok(&["turn", "--anyway", "--lenient"]);
    }
    scratch.edit_workbook(&month(1), MEND);
    let (file, redo) = ("archive/westmark-1247-02/ada.eml", ["redo", "--from", "1247-01", "--lenient"]);
    let whole = scratch.bytes(file);
    for damaged in
        [&whole[..whole.len() / 2], b"", &mail("ada@example.org", "Orders", &[], Some(&gift(&scratch, 2, 9)))]
    {
        scratch.write(file, damaged);
        assert_eq!(held(&scratch, &redo), ["return-lost"]);
    }
    fs::remove_file(scratch.path(file)).unwrap();
    assert_eq!(held(&scratch, &redo), ["return-lost"]);

    scratch.ok(&["redo", "--from", "1247-01", "--anyway"]);
    assert!(gifts(&scratch, &month(3)).is_empty());
    scratch.write(file, whole);
    scratch.ok(&redo);
    assert_eq!(gifts(&scratch, &month(3)), ["70"]);

    scratch.edit_workbook(&month(2), "setting('Seed', 'six other words for a seed')");
    assert_eq!(held(&scratch, &["redo"]), ["return-lost"]);
}

#[test]
fn a_lenient_month_excuses_only_the_rows_that_it_refused() {
    let scratch = begun();
    scratch.edit_workbook(&month(1), "add('Realms', Realm='Mist', Gold=1)");
    scratch.write(
        "inbox/ada.xlsx",
        scratch.filled(1, "ada", &["Avalon|Invest||many", "Avalon|Send||5||gold to Mist"]),
    );
    scratch.ok(&["turn", "--anyway", "--lenient"]);
    scratch.edit_workbook(&month(1), MEND);
    scratch.ok(&["redo"]);
    scratch.edit_workbook(&month(1), "book['Realms'].delete_rows(5)");
    assert_eq!(held(&scratch, &["redo"]), ["return-lost"]);
    scratch.ok(&["redo", "--lenient"]);
}

#[test]
fn orders_takes_only_that_months_returns_and_leaves_the_rest_in_the_inbox() {
    let scratch = begun();
    let late = gift(&scratch, 1, 70);
    scratch.ok(&["turn", "--anyway"]);
    scratch.write(
        "inbox/bo.eml",
        mail("bo@example.org", "February", &[], Some(&scratch.ordering(2, "bo", "Brill|Invest||1"))),
    );
    scratch.write("inbox/cy.eml", mail("cy@example.org", "A word", &[], None));
    assert_eq!(held(&scratch, &["redo", "--orders", "inbox"]), ["stale-return"]);
    scratch.write("inbox/ada.eml", mail("ada@example.org", "January", &[], Some(&late)));
    scratch.ok(&["redo", "--orders", "inbox"]);
    assert_eq!(
        (gifts(&scratch, &month(2)), scratch.list("inbox")),
        (vec!["70".into()], vec!["bo.eml".into(), "cy.eml".into()])
    );
    assert_eq!(lines(&scratch, &month(2), "Letters", &["From"]), ["Ada"]);
}

#[test]
fn an_outcome_never_lands_on_another_event_with_the_same_id() {
    let scratch = begun();
    scratch
        .edit_workbook(&month(1), "add('Events', Event='x', Realm='Avalon', Title='Flood', Outcome='Wait')");
    scratch.ok(&["turn", "--anyway"]);
    scratch.edit_workbook(&month(2), "cell('Events', 'x', 'Outcome').value = 'Bad'");
    scratch.edit_workbook(&month(1), "cell('Events', 'x', 'Title').value = 'Wedding'");
    assert_eq!(held(&scratch, &["redo"]), ["no-longer-fits"]);
    scratch.ok(&["redo", "--anyway"]);
    assert!(lines(&scratch, &month(2), "Events", &["Title", "Outcome"]).contains(&"Wedding|".into()));
}

#[test]
fn an_edit_made_after_an_interrupted_redo_is_kept_whichever_copy_it_was_made_in() {
    let start = begun();
    start.ok(&["turn", "--anyway"]);
    let gold = |scratch: &Scratch| -> Vec<i64> {
        lines(scratch, &month(2), "Realms", &["Gold"]).iter().map(|gold| gold.parse().unwrap()).collect()
    };
    let (before, mut copies_edited) = (gold(&start), Vec::new());
    start.edit_workbook(&month(1), MEND);
    let restored = || {
        let scratch = Scratch::new();
        start.files(".").iter().for_each(|(name, bytes)| scratch.write(name, bytes));
        scratch
    };
    let is_killed = |scratch: &Scratch, point: usize| {
        let mut command = scratch.command(&["redo"]);
        !command
            .env("LD_PRELOAD", killer())
            .env("KILL_AT", point.to_string())
            .output()
            .unwrap()
            .status
            .success()
    };
    let last = (2..).take_while(|&point| is_killed(&restored(), point)).last().unwrap();
    for point in [2, last] {
        let scratch = restored();
        assert!(is_killed(&scratch, point));
        copies_edited.push(gold(&scratch) == before);
        scratch.edit_workbook(&month(2), "cell('Realms', 'Avalon', 'Gold').value += 500");
        scratch.ok(&["redo"]);
        assert_eq!(gold(&scratch), [before[0] + 500, before[1], before[2] + 1]);
    }
    assert_eq!(copies_edited, [true, false]);
}

#[test]
fn a_failure_after_files_were_written_still_lists_them() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    scratch.libreoffice(&[&month(2)], "ods", ".");
    fs::remove_file(scratch.path(&month(2))).unwrap();
    scratch.edit_workbook(&month(1), MEND);
    // The ods can't be moved to replaced/, which is the last thing that is done.
    scratch.write("replaced/.westmark-1247-02.ods.part/in the way", "");
    let (status, document) = scratch.json(&["redo"]);
    assert!(
        status == 1 && document["written"].as_array().unwrap().contains(&month(2).into()),
        "{document:#}"
    );
}

#[test]
fn a_corrected_draft_says_so_and_what_changed_but_a_typed_order_corrects_nothing() {
    let scratch = begun();
    scratch.edit_workbook(&month(1), "cell('Rules', 'Standings', 'Value').value = 'None'");
    scratch.ok(&["turn", "--anyway"]);
    scratch.ok(&["send", "--mark-sent"]);
    scratch.edit_workbook(
        &month(2),
        "add('Orders', Realm='Avalon', Order='Research', Amount=500, Detail='Magic', Note='Hush')",
    );
    assert_eq!(scratch.json(&["status"]).1["unsent"], serde_json::json!([]));

    scratch.edit_workbook(&month(1), "add('Orders', Realm='Brill', Order='Ruling', Detail='gain 777 gold')");
    assert_eq!(scratch.json(&["redo"]).1["changed_players"], serde_json::json!(["Bo"]));
    let draft = |player: &str| -> serde_json::Value {
        let file = format!("westmark-1247-02/westmark-1247-02-{player}.eml");
        serde_json::from_str(&scratch.python("commands/read_mail.py", &[&file])).unwrap()
    };
    let (bos, adas) = (draft("bo"), draft("ada"));
    let (changes, _) = bos["text"].as_str().unwrap().split_once("Bo's report").unwrap();
    assert_eq!(
        without_code(bos["subject"].as_str().unwrap()),
        "Corrected: Westmark, February 1247: your report"
    );
    assert!(changes.starts_with("This corrected report") && changes.contains("777 gold"), "{changes}");
    assert_eq!(without_code(adas["subject"].as_str().unwrap()), "Westmark, February 1247: your report");
    let orders = scratch.sheet("westmark-1247-02/westmark-1247-02-ada.xlsx", "Orders").concat();
    assert!(orders.contains(&"Magic".into()) && !orders.contains(&"Hush".into()));

    assert_eq!(column(&scratch.json(&["send", "--mark-sent"]).1["marked"], "player"), ["Bo"]);
    scratch.ok(&["players"]);
}
