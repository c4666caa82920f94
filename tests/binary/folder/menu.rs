//! The menu, through a real terminal that `script` gives it.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::{begun, lines};
use crate::support::{Scratch, month};

const CHOICE: &str = "Your choice:";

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
            .env("XDG_CONFIG_HOME", scratch.path(".settings"))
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

    #[track_caller]
    fn answer_all(&mut self, answers: &[(&str, &str)]) -> String {
        answers.iter().map(|(prompt, typed)| self.answer(prompt, typed)).collect()
    }

    fn close(mut self) {
        self.wait_for("Press Enter to close.");
        assert!(self.child.try_wait().unwrap().is_none());
        self.enter("");
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn at_a_table_it_leads_from_nothing_to_the_book_and_never_speaks_of_mail() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::start(&scratch, "");
    terminal.answer_all(&[(CHOICE, ""), ("called?", "Westmark"), (CHOICE, "realms"), (CHOICE, "")]);
    let mut screen = terminal.answer_all(&[
        ("1's name", "Ada"),
        ("2's name", "ada"),
        ("2's name", "Dev"),
        ("3's name", ""),
        ("The first month", "1247-13"),
        ("The first month", "1247-01"),
        ("How many months", "lots"),
        ("How many months", ""),
        ("a map of your own", ""),
        ("The folder", ""),
        (CHOICE, "type"),
        (">", "Tell Dev: good luck"),
        (">", "Invest 2"),
        (">", "bild a mill"),
        (">", "."),
        ("Type y if", "y"),
        (">", "Survey 9999"),
        (">", "Invset 3"),
        (">", "."),
        ("9999\" again", ""),
        ("Type y if", "n"),
        ("as it should be", "Invest 3"),
    ]);
    screen += &terminal.choose("Resolve the month", "");
    screen += &terminal.answer_all(&[
        (CHOICE, "more"),
        (CHOICE, "replace"),
        (CHOICE, "Dev"),
        ("new player's name", "Ada"),
        ("new player's name", "Fay"),
        (CHOICE, "more"),
        (CHOICE, "rename"),
        ("present name", "Adda"),
        ("present name", "Ada"),
        ("new name", "Fay"),
        ("new name", "Adele"),
        (CHOICE, "more"),
        (CHOICE, "add"),
        ("new player's name", "Gus"),
        (CHOICE, "more"),
        (CHOICE, "take"),
        (CHOICE, "Gus"),
        (CHOICE, ""),
        ("[y/n]", "y"),
        (CHOICE, "more"),
        (CHOICE, "end"),
        ("[y/n]", "y"),
    ]);
    screen += &terminal.choose("Make the book", "");
    screen += &terminal.choose("Make the book", "q");
    terminal.close();
    for word in ["mail", "draft", "quorum", "unsent"] {
        assert!(!screen.to_lowercase().contains(word), "{word}\n{screen}");
    }
    let [second, last] = [2, 3].map(|number| format!("westmark/{}", month(number)));
    assert!(lines(&scratch, &second, "Ledger", &["Reason", "Change"]).contains(&"Invest order|-70".into()));
    assert!(lines(&scratch, &second, "Ledger", &["Reason", "Change"]).contains(&"Build order|-300".into()));
    assert!(lines(&scratch, &second, "Ledger", &["Reason", "Change"]).contains(&"Invest order|-105".into()));

    assert!(scratch.sheet(&second, "Chronicle").concat().contains(&"good luck".into()));
    let mut players = lines(&scratch, &last, "Realms", &["Player"]);
    players.sort();
    assert_eq!(players, ["", "Adele", "Fay"]);
    assert!(scratch.path("westmark/westmark-book.html").exists());

    // The next start, from outside the campaign's folder, offers the same campaign.
    let mut terminal = Terminal::start(&scratch, "");
    terminal.choose("Go on with", "");
    terminal.choose("Make the book", "q");
    terminal.close();
}

#[test]
fn by_mail_it_opens_a_campaign_from_elsewhere_mends_a_mistake_and_offers_the_book_at_the_end() {
    let (campaign, elsewhere) = (begun(), Scratch::new());
    let mut terminal = Terminal::start(&elsewhere, "");
    terminal.answer_all(&[(CHOICE, "open"), ("Drag its folder", "nowhere")]);
    terminal.answer("Drag its folder", &format!("'{}'", campaign.path("").display()));
    terminal.choose("Note that you have sent the drafts", "");
    terminal.choose("Look again", "resolve");
    terminal.answer("Resolve it anyway?", "n");
    terminal.wait_for(CHOICE);
    campaign.write("inbox/ada.xlsx", campaign.filled(1, "ada", &["Avalon|Invest||many"]));
    campaign.write("inbox/bo.txt", "No orders");
    terminal.enter("");
    terminal.answer(CHOICE, "mend");
    terminal.wait_for(CHOICE);
    let collected = "westmark-1247-01-orders.xlsx";
    let mend = "assert book.active.title == 'Orders'
at = book.active[book.active.sheet_view.selection[-1].activeCell]
assert at.value == 'many', at
at.value = 2";
    campaign.edit_workbook(collected, mend);
    terminal.enter("more");
    terminal.answer_all(&[(CHOICE, "end"), ("[y/n]", "y")]);
    terminal.choose("Note that you have sent the drafts", "");
    terminal.choose("Make the book", "");
    terminal.answer("Send it to the players too?", "y");
    terminal.choose("Note that you have sent the drafts", "q");
    terminal.close();
    assert!(
        lines(&campaign, &month(2), "Ledger", &["Reason", "Change"]).contains(&"Invest order|-70".into())
    );
    assert!(elsewhere.text("opened").trim_end().ends_with("westmark-book.html"));
}

#[test]
fn a_map_and_a_capital_are_asked_for_until_they_will_do_and_no_other_answer_is_lost() {
    for dropped in ["", "'my map.txt'"] {
        let scratch = Scratch::new();
        let hexes = (1..=4).flat_map(|column| (1..=4).map(move |row| format!("0{column}0{row} soil\n")));
        let hexes = hexes.collect::<String>().replace("0303 soil", "0303 soil \"Old Keep\"");
        scratch.write("my map.txt", hexes);
        let mut terminal = Terminal::start(&scratch, dropped);
        if dropped.is_empty() {
            terminal.answer(CHOICE, "");
        }
        terminal.answer_all(&[
            ("called?", "Westmark"),
            (CHOICE, ""),
            (CHOICE, "by mail"),
            ("1's name", "Ada"),
            ("Ada's mail address", "ada at home"),
            ("Ada's mail address", "ada@example.org"),
            ("2's name", ""),
            ("Your own", ""),
            ("first month", "1247-01"),
            ("How many months", "12"),
        ]);
        if dropped.is_empty() {
            terminal.answer("a map of your own", "my map");
            assert!(terminal.answer("a map of your own", "'my map.txt'").contains("did you mean"));
        }
        terminal.answer_all(&[("Ada's capital", "0909"), ("Ada's capital", "old keep"), ("The folder", "")]);
        terminal.answer(CHOICE, "q");
        terminal.close();
        let workbook = format!("westmark/{}", month(1));
        assert_eq!(lines(&scratch, &workbook, "Realms", &["Capital", "Email"]), ["0303|ada@example.org"]);
    }
}

#[test]
fn a_list_names_its_own_players_and_any_other_chooses_among_its_realms() {
    for (dropped, others) in
        [("list.csv", &[("1's name", "")][..]), ("", &[("1's name", "Bo"), ("2's name", "")])]
    {
        let scratch = Scratch::new();
        scratch.write("list.csv", "Hex,Terrain,Owner,Player\n0101,Plains,Avalon,Ada\n0102,Hills,Brill,\n");
        let mut terminal = Terminal::start(&scratch, dropped);
        if dropped.is_empty() {
            terminal.answer(CHOICE, "");
        }
        terminal.answer_all(&[("called?", "Westmark"), (CHOICE, ""), (CHOICE, "")]);
        terminal.answer_all(others);
        terminal.answer_all(&[("first month", "1247-01"), ("How many months", "")]);
        if dropped.is_empty() {
            // The map has no free land, so the first choice won't do.
            terminal.answer_all(&[("a map of your own", "list.csv"), (CHOICE, ""), (CHOICE, "brill")]);
        }
        terminal.answer_all(&[("The folder", ""), (CHOICE, "q")]);
        terminal.close();
        let players = lines(&scratch, &format!("westmark/{}", month(1)), "Realms", &["Player"]);
        assert_eq!(players, ["Ada", if dropped.is_empty() { "Bo" } else { "" }]);
    }
}

#[test]
fn a_file_that_is_dropped_on_it_opens_its_folder() {
    let (campaign, elsewhere) = (begun(), Scratch::new());
    let mut terminal = Terminal::start(&elsewhere, campaign.path(&month(1)).to_str().unwrap());
    terminal.choose("Note that you have sent the drafts", "more");
    terminal.answer_all(&[(CHOICE, "add"), ("name", "Ed"), ("address", "")]);
    assert!(terminal.choose("Make the players' reports", "q").contains("Ed joins Westmark"));
    terminal.close();

    // One with a name of the referee's own is copied to the name that a folder goes by.
    elsewhere.write("My game.xlsx", campaign.bytes(&month(1)));
    let mut terminal = Terminal::start(&elsewhere, "'My game.xlsx'");
    terminal.answer("[y/n]", "y");
    terminal.choose("Make the players' reports", "q");
    terminal.close();
    assert!(elsewhere.path(&month(1)).exists());
}

#[test]
fn long_work_shows_its_progress_on_a_terminal_and_nowhere_else() {
    let scratch = Scratch::at_a_table(&[]);
    for (command, counted) in [
        ("turn --months 3", " of 3 months"),
        ("redo --from 1247-01", " of 3 workbooks"),
        ("forecast --runs 50 --months 2 --force", " of 50 futures"),
        ("book", " of 4 months"),
    ] {
        let mut terminal = Terminal::start(&scratch, command);
        terminal.wait_for(counted);
        assert!(terminal.child.wait().unwrap().success());
    }
    assert!(!scratch.ok(&["turn", "--months", "3"]).errors.contains(" of 3 months"));
}
