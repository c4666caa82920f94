//! A workbook of format 1 opens whole in every release. No fixture is ever regenerated.

mod recorded;
mod upgrade;

use super::*;

const FIXTURE: &str = "format-1.xlsx";

fn with_fixture() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(&format!("tests/fixtures/{FIXTURE}"), FIXTURE);
    scratch
}

#[test]
fn its_next_month_has_the_state_that_it_always_had() {
    let scratch = with_fixture();
    scratch.copy("tests/fixtures/format-1-next", "expected");
    scratch.ok(&["turn", FIXTURE]);
    let mut game = Game::of(&scratch, "saltmarch-1247-05.xlsx");
    let expected = Game::in_folder(&scratch, "expected");
    // A later format may add sheets and columns.
    game.0.retain(|sheet, _| expected.0.contains_key(sheet));
    for (sheet, rows) in &mut game.0 {
        let headers = rows_of(&scratch, &format!("expected/{sheet}.csv")).remove(0);
        rows.iter_mut().for_each(|row| row.retain(|column, _| headers.contains(column)));
    }
    game.assert_is(&expected, "format 1");
}

#[test]
fn the_referees_additions_are_all_still_there() {
    let scratch = with_fixture();
    assert_eq!(not_carried(&scratch, &["convert", FIXTURE, "copy.xlsx"]), None);
    scratch.libreoffice(&["copy.xlsx"], "xlsx", "saved");
    referee(&scratch, &["check", "R2", "saved/copy.xlsx"]);
}
