//! `login` and `send`.

use std::io::Write;
use std::process::Stdio;

use super::Game;
use crate::support::{PASSWORD, Run, column, month};

const REPORTS: [&str; 3] =
    ["ada January 1247: your report", "bo January 1247: your report", "cy January 1247: your report"];

fn answering(game: &Game, arguments: &[&str], answers: &str) -> Run {
    let mut command = game.command(arguments);
    if arguments == ["login"] {
        command.env_remove("HEXREEVE_PASSWORD");
    }
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(answers.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn login_tries_both_servers_and_mails_a_test_with_each_kind_of_tls() {
    for tls in ["none", "starttls", "implicit"] {
        let game = Game::new(tls);
        let run = answering(&game, &["login"], &format!("{PASSWORD}\n"));
        assert_eq!(run.status, Some(0), "{tls}: {}", run.errors);
        assert_eq!(game.post_bag(0), ["referee January 1247: a test"]);
        let log = std::fs::read_to_string(game.servers.path("dovecot.log")).unwrap();
        assert_eq!((log.contains("Login: user="), log.contains(", TLS")), (true, tls != "none"), "{log}");
        game.ok(&["send", "--yes"]);
        assert!(
            game.scratch.files(".").values().all(|bytes| !String::from_utf8_lossy(bytes).contains("sesame"))
        );
    }
}

#[test]
fn it_lists_and_asks_and_each_goes_once_with_its_own_players_form() {
    let game = Game::new("none");
    for answers in ["", "n\n", "perhaps\n"] {
        assert!(answering(&game, &["send"], answers).errors.contains("cy@example.org"));
    }
    assert!(game.delivered().is_empty());
    // A draft that has been put in another's place is made afresh.
    game.scratch.write(
        "westmark-1247-01/westmark-1247-01-ada.eml",
        game.scratch.bytes("westmark-1247-01/westmark-1247-01-bo.eml"),
    );
    answering(&game, &["send"], "y\n");
    game.ok(&["send", "--yes"]);
    assert_eq!(game.post_bag(0), REPORTS);
    for mail in game.delivered() {
        assert!(
            mail.form
                == Some((
                    format!("westmark-1247-01-{}.xlsx", mail.to),
                    game.scratch.filled(1, &mail.to, &[])
                ))
        );
    }
    game.ok(&["send", "--yes", "--again", "bo"]);
    assert_eq!(game.post_bag(3), [REPORTS[1]]);
}

#[test]
fn after_an_edit_or_a_redo_only_the_changed_ones_go_marked_as_such() {
    let game = Game::under_way();
    game.answer(1, "ada", &["Avalon|Invest||2"]);
    game.ok(&["fetch"]);
    game.ok(&["collect"]);
    assert_eq!(game.ok(&["send", "--yes"])["sent"], serde_json::json!([]), "her own orders are no news");
    game.scratch.edit_workbook("westmark-1247-01-orders.xlsx", "cell('Realms', 'Brill', 'Gold').value = 777");
    game.ok(&["reply"]);
    game.ok(&["send", "--yes"]);
    assert_eq!(
        game.post_bag(3),
        ["bo Corrected: January 1247: your report", "ada January 1247: your orders are in"]
    );
    assert!(
        game.delivered()[3].text.contains("777 gold") && game.delivered()[3].text.contains("still count")
    );

    game.ok(&["turn", "--anyway"]);
    game.ok(&["send", "--mark-sent"]);
    game.scratch.edit_workbook(&month(1), "cell('Realms', 'Corvane', 'Gold').value += 1");
    assert_eq!(game.ok(&["redo"])["next"], "hexreeve send");
    game.ok(&["run"]);
    assert!(game.post_bag(5).is_empty(), "run sends only what it has made");
    game.ok(&["send", "--yes"]);
    assert_eq!(game.post_bag(5), ["cy Corrected: February 1247: your report"]);

    game.scratch.edit_workbook(&month(2), "setting('Seed', 'six other words for the dice')");
    game.ok(&["send", "--yes"]);
    let asks_again =
        game.delivered().into_iter().skip(6).map(|mail| mail.text.contains("form no longer counts"));
    assert_eq!(asks_again.collect::<Vec<_>>(), [true; 3]);
}

#[test]
fn a_refusal_a_full_mailbox_or_a_cut_loses_and_doubles_nothing() {
    for (fault, code, first) in
        [("refuse", "mail-refused", 2), ("full", "mail-refused", 2), ("cut-midway", "server-unreachable", 1)]
    {
        let game = Game::new("none");
        game.servers.set_fault(&format!("{fault} bo@example.org"));
        let (status, document) = game.json(&["send", "--yes"]);
        assert_eq!(
            (status, column(&document["problems"], "code"), game.delivered().len()),
            (1, vec![code.into()], first),
            "{fault}"
        );
        assert_eq!(
            document["problems"][0]["message"].as_str().unwrap().contains("mailbox is full"),
            fault == "full"
        );
        game.servers.set_fault("");
        game.ok(&["send", "--yes"]);
        let mut all = game.post_bag(0);
        all.sort();
        assert_eq!(all, REPORTS, "{fault}");
    }
}

#[test]
fn one_that_is_in_doubt_is_asked_about_and_never_sent_again_unasked() {
    for (answer, again) in [("y\n", 1), ("n\n", 0)] {
        let game = Game::new("none");
        game.servers.set_fault("cut-at-end bo@example.org");
        assert_eq!(column(&game.json(&["send", "--yes"]).1["problems"], "code"), ["mail-in-doubt"]);
        game.servers.set_fault("");
        assert_eq!(column(&game.ok(&["send", "--yes"])["problems"], "code"), ["mail-in-doubt"]);
        assert_eq!(column(&game.ok(&["run"])["problems"], "code"), ["mail-in-doubt"]);
        assert_eq!(game.post_bag(0), REPORTS);
        answering(&game, &["send", "--yes"], answer);
        assert_eq!(game.post_bag(3), vec![REPORTS[1]; again]);
        assert_eq!(game.ok(&["status"])["unsent"], serde_json::json!([]));
    }
}
