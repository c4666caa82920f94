//! Two commands never write in one folder at once.

use std::fs::{self, File};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::{Scratch, column, month};

fn start(scratch: &Scratch, words: &str) -> Child {
    let arguments: Vec<&str> = words.split(' ').chain(["--json"]).collect();
    scratch.command(&arguments).stdout(Stdio::piped()).spawn().unwrap()
}

/// Its exit status, and the codes of its errors.
fn finish(child: Child) -> (Option<i32>, Vec<String>) {
    let output = child.wait_with_output().unwrap();
    let mut document: Value = serde_json::from_slice(&output.stdout).unwrap();
    document["problems"].as_array_mut().unwrap().retain(|problem| problem["severity"] == "error");
    (output.status.code(), column(&document["problems"], "code"))
}

#[test]
fn no_command_writes_in_a_folder_that_another_has() {
    let scratch = Scratch::westmark();
    scratch.write("out/named.xlsx", scratch.bytes(&month(1)));
    scratch.write(&format!("game/{}", month(1)), scratch.bytes(&month(1)));
    let folder = File::open(scratch.path("out")).unwrap();
    folder.lock().unwrap();
    let commands = [
        "new Eastmark --blank --out out",
        "turn out/named.xlsx",
        "turn westmark-1247-01.xlsx --out out",
        "turn game --anyway --out out",
        "players out/named.xlsx",
        "join out/named.xlsx --player Di",
        "forecast out/named.xlsx --runs 1 --months 1",
        "convert westmark-1247-01.xlsx out",
        "convert westmark-1247-01.xlsx out/copy.xlsx",
    ];
    for (child, words) in commands.map(|words| start(&scratch, words)).into_iter().zip(commands) {
        assert_eq!(finish(child), (Some(1), vec!["busy".into()]), "{words}");
    }
    scratch.ok(&["turn", "out/named.xlsx", "--dry-run"]);
    assert_eq!(scratch.list("out"), ["named.xlsx"]);
}

#[test]
fn of_two_turns_into_one_folder_the_one_that_succeeds_has_every_file() {
    let scratch = Scratch::westmark();
    scratch.write("other.xlsx", scratch.bytes(&month(1)));
    scratch.edit_workbook("other.xlsx", "cell('Realms', 'Avalon', 'Gold').value += 500");
    let inputs = [month(1), "other.xlsx".into()];
    let alone = inputs.each_ref().map(|input| {
        scratch.ok(&["turn", input, "--out", &format!("from-{input}")]);
        scratch.files(&format!("from-{input}"))
    });
    for _ in 0..3 {
        let ends =
            inputs.each_ref().map(|input| start(&scratch, &format!("turn {input} --out out"))).map(finish);
        let winners: Vec<usize> = (0..2).filter(|&place| ends[place].0 == Some(0)).collect();
        assert!(winners.len() == 1 && scratch.files("out") == alone[winners[0]], "{ends:?}");
        fs::remove_dir_all(scratch.path("out")).unwrap();
    }
}

#[test]
fn scripts_that_write_different_files_may_run_side_by_side() {
    let scratch = Scratch::westmark();
    let children =
        ["a", "b", "c"].map(|name| start(&scratch, &format!("convert {} out/{name}.xlsx", month(1))));
    assert_eq!(children.map(|child| finish(child).0), [Some(0); 3]);
    assert_eq!(scratch.list("out"), ["a.xlsx", "b.xlsx", "c.xlsx"]);
}

#[test]
fn a_folder_is_locked_once_however_it_is_spelt_and_none_is_left_for_a_lock_alone() {
    let scratch = Scratch::westmark();
    scratch.ok(&["turn", "--anyway", "--out", "inbox/.."]);
    assert_eq!(scratch.run(&["turn", "missing.xlsx", "--out", "new/deep"]).status, Some(1));
    assert!(!scratch.path("new").exists());
}
