//! The referee is told of every player whose files are not those that may have been sent.

use serde_json::json;

use crate::support::{Scratch, killer, month};

const AGAIN: [&str; 5] = ["turn", "westmark-1247-01.xlsx", "--out", "out", "--force"];

/// With February written, and January then changed.
fn mended(statements: &str) -> Scratch {
    let scratch = Scratch::westmark();
    assert_eq!(scratch.json(&AGAIN).1["changed_players"], json!([]));
    scratch.edit_workbook(&month(1), statements);
    scratch
}

#[test]
fn none_is_named_when_only_the_referees_workbook_changes() {
    let scratch = mended("book.create_sheet('Plans')['A1'] = 'Secret'");
    assert!(scratch.ok(&AGAIN).out.contains("No player's report needs to be sent again."));
    assert_eq!(scratch.json(&AGAIN).1["changed_players"], json!([]));
}

#[test]
fn a_player_who_is_new_or_renamed_is_named() {
    let scratch = mended("cell('Realms', 'Brill', 'Player').value = 'Di'");
    let players = scratch.json(&AGAIN).1["changed_players"].clone();
    assert!(players.as_array().unwrap().contains(&json!("Di")), "{players}");

    // Here nothing at all is replaced.
    let scratch = Scratch::westmark();
    scratch.ok(&["players"]);
    let rename =
        "for sheet in book:\n for row in sheet:\n  for it in row:\n   if it.value == 'Bo': it.value = 'Di'";
    scratch.edit_workbook(&month(1), rename);
    assert_eq!(scratch.json(&["players"]).1["changed_players"], json!(["Di"]));
}

#[test]
fn so_is_one_whose_files_an_interrupted_run_changed() {
    let scratch = mended("cell('Realms', 'Avalon', 'Gold').value += 500");
    // It is killed when Ada has her two files, and only the month is left to be replaced.
    let start = scratch.files(".");
    let replaced_after = |point: usize| {
        let scratch = Scratch::new();
        start.iter().for_each(|(name, bytes)| scratch.write(name, bytes));
        let mut command = scratch.command(&AGAIN);
        let end = command.env("LD_PRELOAD", killer()).env("KILL_AT", point.to_string()).output().unwrap();
        assert_eq!(end.status.code(), None);
        scratch.json(&AGAIN).1
    };
    let document =
        (6..).map(replaced_after).find(|it| it["replaced"].as_array().unwrap().len() == 1).unwrap();
    assert!(document["changed_players"].as_array().unwrap().contains(&json!("Ada")));
}
