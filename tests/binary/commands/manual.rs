//! The commands that the manual shows are run as they are written.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::support::{Run, Scratch, in_repository};

fn page(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

/// Runs the page's commands in order, calling `before` ahead of each. Returns what they printed.
fn follow(path: &str, before: impl Fn(&Scratch, &str)) -> (Scratch, String) {
    let (scratch, mut printed) = (Scratch::new(), String::new());
    scratch.copy("examples", "examples");
    for line in page(path).lines() {
        let Some(arguments) = line.strip_prefix("hexreeve ").or(line.strip_prefix("cargo run -- ")) else {
            continue;
        };
        before(&scratch, arguments);
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_hexreeve")]);
        let run = Run::from(shell.current_dir(scratch.path("")).output().unwrap());
        assert_eq!(run.status, Some(0), "{line}\n{}", run.errors);
        printed += &run.out;
    }
    (scratch, printed)
}

#[test]
fn the_readme_resolves_a_month_and_prints_what_it_shows() {
    let (scratch, printed) = follow("README.md", |_, _| ());
    assert!(scratch.path("out/saltmarch-1247-04.xlsx").exists());
    let readme = page("README.md");
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(printed.contains(shown), "{printed}");
    assert!(readme.contains(&page("examples/ada.txt")));
    let report = scratch.text("out/saltmarch-1247-04/saltmarch-1247-04-ada.txt");
    let quoted: Vec<&str> = readme.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    assert!(quoted.len() == 3 && quoted.iter().all(|line| report.contains(line)), "{report}");
}

#[test]
fn the_first_month_page_leads_to_the_second_month() {
    let reply = |scratch: &Scratch, arguments: &str| {
        for player in ["ada", "bo"].iter().filter(|_| arguments == "turn") {
            scratch.write(&format!("inbox/{player}.txt"), "Invest 2");
        }
    };
    let (scratch, _) = follow("docs/first-month.md", reply);
    assert!(scratch.path("westmark-1247-04/westmark-1247-04-bo.html").exists());
}

#[test]
fn the_commands_page_has_every_command_and_option() {
    let (scratch, page) = (Scratch::new(), page("docs/commands.md"));
    let help = scratch.ok(&["--help"]).out;
    let listed = help.split("Options:").next().unwrap().lines().filter_map(|line| line.strip_prefix("  "));
    let commands: Vec<&str> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(commands[..5], ["status", "check", "turn", "send", "run"]);
    // The script for completions lists every command, whether or not a group has it.
    let script = scratch.ok(&["completions", "fish"]).out;
    let all = script
        .lines()
        .filter(|line| line.contains("needs_command"))
        .filter_map(|line| line.split("-a \"").nth(1)?.split('"').next());
    assert_eq!(all.filter(|&it| it != "help").collect::<BTreeSet<_>>(), commands.iter().copied().collect());
    for command in commands {
        assert!(page.contains(&format!("### {command}\n")), "{command}");
        let help = scratch.ok(&[command, "--help"]).out;
        for option in help.split_whitespace().filter(|word| word.starts_with("--")) {
            assert!(page.contains(&format!("`{option}")), "{command} {option}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let docs = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "examples/README.md"].map(in_repository));
    for path in pages.filter(|path| path.is_file()) {
        let text = fs::read_to_string(&path).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("https://")) {
            assert!(path.with_file_name(target.replace("%20", " ")).exists(), "{}: {target}", path.display());
        }
    }
}
