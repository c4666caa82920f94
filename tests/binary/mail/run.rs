//! When `run` finds a month ready, and what it says when it doesn't.

use super::Game;
use crate::commands::wrappings::{attached, winmail, zip};
use crate::support::{column, month};

impl Game {
    /// Its reasons for waiting. With none, it has resolved the month.
    #[track_caller]
    pub(super) fn waits(&self) -> Vec<String> {
        let document = self.ok(&["run"]);
        let waits = column(&document["waiting"], "code");
        assert_eq!(document["resolved"], waits.is_empty());
        waits
    }

    fn all_answer(&self, number: u32) {
        ["ada", "bo", "cy"].iter().for_each(|player| self.order(number, player));
    }
}

#[test]
fn it_waits_for_errors_an_open_workbook_and_hold_and_resolves_one_month_a_day() {
    let game = Game::under_way();
    assert_eq!(game.waits(), ["no-return", "returns"]);
    game.all_answer(1);
    let sound = game.scratch.bytes(&month(1));
    for (edit, wait) in [
        ("setting('Hold', 'yes')", "hold"),
        ("add('Orders', Realm='Avalon', Order='Ruling', Detail='be happy')", "errors"),
        ("cell('Realms', 'Brill', 'Gold').value = 'lots'", "errors"),
        ("setting('Deadline', 'soon')", "errors"),
    ] {
        game.scratch.edit_workbook(&month(1), edit);
        assert_eq!(game.waits(), [wait], "{edit}");
        game.scratch.write(&month(1), &sound);
    }
    game.scratch.write(&format!("~${}", month(1)), "");
    assert_eq!(game.waits(), ["open"]);
    std::fs::remove_file(game.scratch.path(&format!("~${}", month(1)))).unwrap();
    game.pass(11 * 60);
    assert!(game.waits().is_empty());

    game.all_answer(2);
    assert_eq!(game.waits(), ["resolved-today"]);
    game.pass(2 * 60);
    assert_eq!(game.waits(), ["resolved-today"], "it is only just past midnight");
    game.set_day(2);
    assert!(game.waits().is_empty());
}

#[test]
fn past_the_deadline_it_needs_a_quorum_and_tells_the_referee_once() {
    let game = Game::under_way();
    game.answer(1, "ada", &["Avalon|Invest||many"]);
    for day in [7, 8, 9, 10] {
        game.set_day(day);
        assert_eq!(game.waits(), ["returns"]);
        assert_eq!(game.delivered().len(), if day == 7 { 4 } else { 6 }, "day {day}");
    }
    for day in [11, 12] {
        game.set_day(day);
        assert_eq!(game.waits(), ["no-quorum"]);
    }
    let topics =
        ["ada your orders need mending", "bo a reminder", "cy a reminder", "referee stuck past the Deadline"];
    assert_eq!(game.post_bag(3), topics.map(|topic| topic.replacen(' ', " January 1247: ", 1)));
    assert!(game.delivered()[6].text.contains("1 of 3 players"));

    game.answer(1, "bo", &[]);
    assert!(game.waits().is_empty());
    let word = game.delivered().pop().unwrap();
    assert!(
        word.to == "referee"
            && word.text.contains("\"many\"")
            && word.text.contains("Cy has given no orders"),
        "{}",
        word.text
    );
}

#[test]
fn a_deadline_less_than_two_days_after_the_forms_does_not_count() {
    for (day, waits) in [(8, &[][..]), (9, &["returns", "short-notice"])] {
        let game = Game::new("none");
        game.scratch.edit_workbook(&month(1), "setting('Deadline', '2031-01-10')");
        game.set_day(day);
        assert!(game.waits().contains(&"short-notice".into()) && game.delivered().is_empty());
        game.ok(&["send", "--yes"]);
        ["ada", "bo"].iter().for_each(|player| game.order(1, player));
        game.set_day(11);
        assert_eq!(game.waits(), waits);
    }
}

#[test]
fn it_resolves_no_month_without_a_return_and_tells_of_a_broken_workbook_past_the_deadline() {
    let game = Game::under_way();
    game.scratch
        .edit_workbook(&month(1), "setting('Quorum', '0%'); cell('Realms', 'Brill', 'Gold').value = 'lots'");
    game.set_day(11);
    assert_eq!(game.waits(), ["errors"]);
    assert!(game.delivered()[3].text.contains("Realms!E3"));
    game.scratch.edit_workbook(&month(1), "cell('Realms', 'Brill', 'Gold').value = 5");
    assert_eq!(game.waits(), ["no-return"]);
}

#[test]
fn a_report_that_was_refused_goes_once_its_address_is_mended_even_a_month_later() {
    let game = Game::under_way();
    game.all_answer(1);
    game.ok(&["fetch"]);
    game.ok(&["reply"]);
    game.ok(&["send", "--yes"]);
    game.servers.set_fault("refuse cy@example.org");
    assert_eq!(game.json(&["run"]).0, 1);
    assert!(game.delivered().pop().unwrap().text.contains("Cy's report was refused"));
    ["ada", "bo"].iter().for_each(|player| game.answer(2, player, &[]));
    game.set_day(21);
    assert_eq!(game.json(&["run"]).1["resolved"], true);
    game.scratch.edit_workbook(&month(3), "cell('Realms', 'Corvane', 'Email').value = 'cyril@example.org'");
    let before = game.delivered().len();
    game.ok(&["run"]);
    assert_eq!(game.post_bag(before), ["cyril February 1247: your report", "cyril March 1247: your report"]);
    let is_belated = |mail: &super::Delivered| mail.text.contains("its month is over");
    assert!(game.delivered()[before..].iter().map(is_belated).eq([true, false]));
}

#[test]
fn a_form_that_goes_out_after_its_deadline_says_so() {
    let game = Game::under_way();
    game.all_answer(1);
    game.ok(&["turn"]);
    // February's Deadline is the 20th.
    game.set_day(21);
    game.ok(&["send", "--yes"]);
    let reports = game.delivered().into_iter().filter(|mail| mail.form.is_some());
    assert!(reports.map(|mail| mail.text.contains("has passed")).eq([false, false, false, true, true, true]));
}

#[test]
fn it_takes_wrapped_returns_answers_a_lapse_once_and_tells_the_referee_what_was_not_read() {
    let game = Game::under_way();
    let [ada, bo] = [("ada", "Avalon|Invest||1"), ("bo", "Brill|Invest||1")]
        .map(|(player, row)| game.scratch.filled(1, player, &[row]));
    let zipped = zip(&[("bo.xlsx", &bo), ("sketch.pdf", b"%PDF-1.4")]);
    game.receive(&attached(
        "ada@example.org",
        "application/ms-tnef",
        "winmail.dat",
        &winmail("a.xlsx", &ada),
    ));
    game.receive(&attached("bo@example.org", "application/zip", "bo.zip", &zipped));
    game.receive(&attached(
        "cy@example.org",
        "application/zip",
        "cy.numbers",
        &zip(&[("Index/Document.iwa", b"")]),
    ));
    for _ in 0..2 {
        assert_eq!(game.waits(), ["returns"]);
        let receipts = [("ada", "are in"), ("bo", "are in"), ("cy", "could not be read")];
        assert_eq!(
            game.post_bag(3),
            receipts.map(|(to, how)| format!("{to} January 1247: your orders {how}"))
        );
    }
    game.order(1, "cy");
    assert!(game.waits().is_empty() && game.scratch.list("inbox").is_empty());
    let word = game.delivered().pop().unwrap().text;
    assert!(["sketch.pdf", "cy.numbers"].iter().all(|it| word.contains(it)), "{word}");
}
