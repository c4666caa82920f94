//! What holds `run` and a `turn` that fetches, for how long, and who is told.

use super::Game;
use crate::commands::wrappings::{attached, zip};
use crate::support::{Table, column, mail, month};

impl Game {
    fn send_numbers(&self, player: &str) {
        let numbers = attached(
            &format!("{player}@example.org"),
            "application/zip",
            "a.numbers",
            &zip(&[("Index/Document.iwa", b"")]),
        );
        self.receive(&[b"Subject: My orders\r\n", &numbers[..]].concat());
    }

    fn topics_for(&self, reader: &str) -> Vec<String> {
        let mails = self.delivered().into_iter().filter(|mail| mail.to == reader);
        mails.map(|mail| mail.subject.rsplit(": ").next().unwrap().into()).collect()
    }

    fn without_deadline() -> Self {
        let game = Self::new("none");
        game.set_day(1);
        game.ok(&["send", "--yes"]);
        game
    }
}

#[test]
fn a_doubt_holds_the_month_until_the_next_mail_a_day_or_the_deadline() {
    type Release = fn(&Game);
    let cases: [(&[&str], i64, Release); 3] = [
        (&[], 3, |game| game.receive(&mail("ada@example.org", "Those are my orders", &[], None))),
        (&["Avalon|Research||99999||Society"], 3, |game| game.pass(2)),
        (&["I would like to know how the harvest went"], 10, |game| game.pass(1)),
    ];
    for (rows, day, release) in cases {
        let game = Game::under_way();
        game.set_day(day);
        game.answer(1, "ada", rows);
        ["bo", "cy"].iter().for_each(|player| game.order(1, player));
        assert_eq!(game.waits(), ["doubt"], "{rows:?}");
        // That is a minute short of a day, or just short of the midnight that ends the Deadline.
        game.pass(if day == 10 {
            12 * 60 - 4
        } else if rows.is_empty() {
            60
        } else {
            24 * 60 - 1
        });
        assert_eq!(game.waits(), ["doubt"], "{rows:?}");
        release(&game);
        assert!(game.waits().is_empty(), "{rows:?}");
    }
}

#[test]
fn past_the_deadline_no_fault_of_a_players_holds_it_and_both_are_told() {
    let game = Game::under_way();
    game.order(1, "ada");
    game.ok(&["fetch"]);
    game.ok(&["collect"]);
    game.answer(1, "ada", &["Avalon|Research||33||Magic"]);
    ["bo", "cy"].iter().for_each(|player| game.send_numbers(player));
    assert_eq!(game.waits(), ["doubled-return", "returns", "doubt"]);
    game.set_day(11);
    assert!(game.waits().is_empty());
    assert_eq!(game.topics_for("ada")[1], "your orders were already in");
    assert_eq!(game.topics_for("bo")[1], "your orders could not be read");
    let word = game.delivered().pop().unwrap().text;
    assert!(word.contains("a.numbers"), "{word}");
    // Ada's second thought came in time, so it counts in place of what was collected.
    let ledger = Table::read(&game.scratch, &month(2), "Ledger").lines(&["Realm", "Reason", "Change"]);
    assert!(
        ledger.contains(&"Avalon|Research order|-33".into())
            && !ledger.contains(&"Avalon|Research order|-10".into())
    );
    game.ok(&["redo"]);
    assert!(word.contains("Bo has written") && !word.contains("has sent no return"), "{word}");
}

#[test]
fn with_no_deadline_a_mishap_is_waited_on_for_a_week() {
    let game = Game::without_deadline();
    game.order(1, "ada");
    game.answer(1, "bo", &["Brill|Invest||many"]);
    game.send_numbers("cy");
    for (day, waits) in [(2, &["returns"][..]), (8, &["returns"]), (9, &[])] {
        game.set_day(day);
        assert_eq!(game.waits(), waits, "day {day}");
    }
}

#[test]
fn the_referee_is_mailed_once_when_only_they_can_mend_it_and_it_has_lasted_a_day() {
    let game = Game::without_deadline();
    let (lock, sound) = (format!("~${}", month(1)), game.scratch.bytes(&month(1)));
    game.scratch.write(&lock, "");
    for (hours, mails) in [(0, 0), (23, 0), (1, 1), (48, 1)] {
        game.pass(60 * hours);
        assert!(game.waits().contains(&"open".into()));
        assert_eq!(game.topics_for("referee").len(), mails, "{hours}");
    }
    assert!(game.delivered().pop().unwrap().text.contains(&lock));

    // Another cause is another mail, even if the workbook no longer says where the referee is.
    std::fs::remove_file(game.scratch.path(&lock)).unwrap();
    game.scratch.write(&month(1), &sound[..999]);
    for hours in [1, 24, 24] {
        game.pass(60 * hours);
        assert_eq!(game.waits(), ["errors"]);
    }
    assert_eq!(game.topics_for("referee"), ["waiting for you"; 2]);
}

#[test]
fn s2_a_player_whom_a_caretaker_plays_is_not_waited_for_until_they_write() {
    let game = Game::under_way();
    let away = "[setattr(cell(page, book[page].cell(row, 1).value, 'Silent months'), 'value', 3) \
                for page in ['Realms', 'Corporations'] for row in [2, 3, 4] if book[page].cell(row, 2).value != 'Ada']";
    game.scratch.edit_workbook(&month(1), away);
    game.order(1, "ada");
    assert!(game.waits().is_empty(), "one of three is a Quorum when two are away");

    game.set_day(12);
    game.order(2, "ada");
    // It is January's form, and Bo has written no word with it.
    let late =
        attached("bo@example.org", "a/b", "late.xlsx", &game.scratch.filled(1, "bo", &["Brill|Invest||1"]));
    game.receive(&late);
    assert_eq!(game.waits(), ["returns"]);
    game.set_day(21);
    assert!(game.waits().is_empty());
    assert_eq!(Table::read(&game.scratch, &month(3), "Realms").lines(&["Silent months"]), ["", "", "5"]);
}

#[test]
fn turn_fetches_first_and_is_held_if_it_cannot_or_if_what_comes_has_a_doubt() {
    let game = Game::under_way();
    let errors = |arguments: &[&str]| {
        let document = game.json(arguments).1;
        let all =
            column(&document["problems"], "code").into_iter().zip(column(&document["problems"], "severity"));
        all.filter(|(_, severity)| severity == "error").map(|(code, _)| code).collect::<Vec<_>>()
    };
    ["ada", "bo"].iter().for_each(|player| game.order(1, player));
    game.answer(1, "cy", &[]);
    game.ok(&["status"]);
    assert_eq!(errors(&["turn", "--dry-run"]), ["no-quorum"]);
    assert!(game.scratch.list("inbox").is_empty());

    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    game.use_servers(&game.servers.send, &closed);
    assert_eq!(errors(&["turn"]), ["unfetched", "no-quorum"]);
    game.use_servers(&game.servers.send, &game.servers.fetch);
    assert_eq!(errors(&["turn"]), ["unfetched"]);
    assert_eq!(column(&game.ok(&["turn"])["returns"], "player"), ["Ada", "Bo", "Cy"]);
}

#[test]
fn a_late_month_gives_its_full_days_and_redo_verify_and_a_repeat_agree() {
    for (day, deadline) in [(4, "2031-01-20"), (11, "2031-01-20"), (16, "2031-01-25")] {
        let game = Game::under_way();
        game.set_day(day);
        game.ok(&["turn", "--anyway"]);
        assert_eq!(game.ok(&["status"])["deadline"], deadline);
        let written = game.scratch.bytes(&month(2));
        game.set_day(40);
        game.ok(&["verify", &month(1), &month(2)]);
        game.ok(&["redo"]);
        game.ok(&["turn", &month(1)]);
        assert!(game.scratch.bytes(&month(2)) == written, "day {day}");
    }
}

#[test]
fn two_players_with_one_address_get_no_mail_until_the_referee_allows_it() {
    let game = Game::new("none");
    game.scratch.edit_workbook(&month(1), "[setattr(it, 'value', 'ADA@example.org') for page in book for row in page.rows for it in row if it.value == 'bo@example.org']");
    let (status, document) = game.json(&["send", "--yes"]);
    assert_eq!((status, column(&document["problems"], "code")), (1, vec!["shared-address".into(); 2]));
    assert_eq!(game.post_bag(0), ["cy January 1247: your report"]);
    assert!(!game.scratch.text("westmark-1247-01/westmark-1247-01-ada.eml").contains("ada@example.org"));
    game.scratch.edit_workbook(&month(1), "setting('Shared addresses', 'yes')");
    game.ok(&["send", "--yes"]);
    assert_eq!(game.post_bag(1), ["ada January 1247: your report", "ADA January 1247: your report"]);
}

/// The referee rules on something each month, and saves last month's workbook again after looking at it.
#[test]
fn a_year_with_no_mistakes_takes_one_command_a_month_and_never_anyway() {
    let game = Game::under_way();
    for number in 1..=12 {
        game.set_day(10 * i64::from(number) - 5);
        ["ada", "bo", "cy"].iter().for_each(|player| game.order(number, player));
        game.scratch.edit_workbook(
            &month(number),
            "add('Orders', Realm='Brill', Order='Ruling', Detail='gain 5 gold')",
        );
        if number % 4 == 0 {
            game.scratch.edit_workbook(&month(number - 1), "pass");
            game.ok(&["turn"]);
            game.ok(&["send", "--yes"]);
        } else {
            game.ok(&["run"]);
        }
        assert!(game.scratch.path(&month(number + 1)).exists(), "month {number}");
    }
    assert!(game.delivered().iter().all(|mail| !mail.subject.contains("Corrected")));
    assert_eq!(game.topics_for("cy").iter().filter(|topic| *topic == "your report").count(), 13);
}
