//! The menu, through a real terminal that `script` gives it.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::{begun, lines};
use crate::support::{Scratch, month};

struct Terminal {
    child: Child,
    printed: Receiver<u8>,
}

impl Terminal {
    /// What it is asked to open is written in `opened`.
    fn start(scratch: &Scratch, arguments: &str) -> Self {
        scratch.write(
            ".bin/xdg-open",
            format!("#!/bin/sh\necho \"$1\" > '{}'\n", scratch.path("opened").display()),
        );
        assert!(
            Command::new("chmod").arg("+x").arg(scratch.path(".bin/xdg-open")).status().unwrap().success()
        );
        let mut command = Command::new("script");
        command.args(["-qec", &format!("'{}' {arguments}", env!("CARGO_BIN_EXE_hexreeve")), "/dev/null"]);
        command.env("PATH", format!("{}:{}", scratch.path(".bin").display(), std::env::var("PATH").unwrap()));
        command
            .env("NO_COLOR", "1")
            .current_dir(scratch.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let (mut child, (sender, printed)) = (command.spawn().unwrap(), mpsc::channel());
        let screen = std::io::BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            screen.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        Self { child, printed }
    }

    /// All that is printed up to the prompt.
    #[track_caller]
    fn wait_for(&mut self, prompt: &str) -> String {
        let mut screen = Vec::new();
        while !screen.ends_with(prompt.as_bytes()) {
            let byte = self.printed.recv_timeout(Duration::from_secs(120));
            screen.push(
                byte.unwrap_or_else(|_| panic!("no {prompt} after {}", String::from_utf8_lossy(&screen))),
            );
        }
        String::from_utf8(screen).unwrap()
    }

    fn enter(&mut self, typed: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{typed}").unwrap();
    }

    #[track_caller]
    fn answer(&mut self, prompt: &str, typed: &str) -> String {
        let screen = self.wait_for(prompt);
        self.enter(typed);
        screen
    }

    #[track_caller]
    fn choose(&mut self, default: &str, typed: &str) -> String {
        let screen = self.answer("Your choice:", typed);
        assert!(screen.contains(&format!("Enter  {default}")), "{screen}");
        screen
    }

    fn close(mut self) {
        self.wait_for("Press Enter to close.");
        assert!(self.child.try_wait().unwrap().is_none());
        self.enter("");
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn the_menu_leads_from_nothing_to_a_second_month() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::start(&scratch, "");
    for (prompt, typed) in [
        ("called?", "Westmark"),
        ("Player 1's name", "Ada"),
        ("Ada's mail address", "ada at home"),
        ("Ada's mail address", "ada@example.org"),
        ("Player 2's name", "ada"),
        ("Player 2's name", "Bo"),
        ("Bo's mail address", ""),
        ("Player 3's name", ""),
        ("Your own mail address", "referee@example.org"),
        ("The first month", "1247-01"),
        ("a map of your own", ""),
        ("The folder", ""),
    ] {
        terminal.answer(prompt, typed);
    }
    terminal.choose("Make the players' forms", "1");
    terminal.choose("Make the players' forms", "");
    terminal.choose("Note that you have sent the drafts", "");
    terminal.choose("Look again", "5");
    terminal.answer("Resolve it anyway?", "n");
    terminal.wait_for("Your choice:");
    for player in ["ada", "bo"] {
        scratch.write(&format!("inbox/{player}.xlsx"), scratch.filled(1, player, &[]));
    }
    terminal.enter("");
    terminal.choose("Resolve the month", "");
    assert!(terminal.choose("Note that you have sent the drafts", "q").contains("February 1247"));
    terminal.close();
    assert_eq!(lines(&scratch, &month(2), "History", &["Month"]), ["1", "1"]);
    assert!(scratch.text("opened").trim_end().ends_with(&month(1)));
}

#[test]
fn a_map_is_asked_for_until_it_can_be_read_unless_one_was_dropped_on_it() {
    for dropped in ["", "'my map.csv'"] {
        let scratch = Scratch::new();
        scratch.write("my map.csv", "Plains,Plains,Plains,Plains\n".repeat(4));
        let mut terminal = Terminal::start(&scratch, dropped);
        let players = [("called?", "Westmark"), ("1's name", "Ada"), ("address", ""), ("2's name", "")];
        for (prompt, typed) in players.into_iter().chain([("Your own", ""), ("first month", "1247-01")]) {
            terminal.answer(prompt, typed);
        }
        if dropped.is_empty() {
            terminal.answer("a map of your own", "my map");
            assert!(terminal.answer("a map of your own", "'my map.csv'").contains("did you mean"));
        }
        terminal.answer("Ada's capital", "0303");
        terminal.answer("The folder", "");
        terminal.choose("Note that you have sent the drafts", "q");
        terminal.close();
        assert_eq!(lines(&scratch, &month(1), "Realms", &["Capital"]), ["0303"]);
    }
}

#[test]
fn a_file_that_is_dropped_on_it_opens_its_folder() {
    let (campaign, elsewhere) = (begun(), Scratch::new());
    let mut terminal = Terminal::start(&elsewhere, campaign.path(&month(1)).to_str().unwrap());
    terminal.choose("Note that you have sent the drafts", "7");
    terminal.answer("name", "Ed");
    terminal.answer("address", "");
    assert!(terminal.choose("Make the players' forms", "q").contains("Ed joins Westmark"));
    terminal.close();

    // One with a name of the referee's own is copied to the name that a folder goes by.
    elsewhere.write("My game.xlsx", campaign.bytes(&month(1)));
    let mut terminal = Terminal::start(&elsewhere, "'My game.xlsx'");
    terminal.answer("[y/n]", "y");
    terminal.choose("Make the players' forms", "q");
    terminal.close();
    assert!(elsewhere.path(&month(1)).exists());
}
