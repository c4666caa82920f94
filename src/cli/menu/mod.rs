//! A menu over the same commands, for someone who has double-clicked the program or dropped a file on it.

mod new_campaign;

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser};

use super::ask;
use super::commands::Cli;
use super::options::{month, name};
use super::outcome::Outcome;
use super::terminal::{BOLD, printable};
use crate::base::Code;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::commands::new::open_map;
use crate::referee::folder::{Folder, INBOX, Months};
use crate::referee::next_command::NextCommand;
use new_campaign::{as_argument, ask_for, ask_for_campaign, ask_for_path, ask_for_player};

pub struct Menu {
    folder: PathBuf,
    /// A file that was dropped on the program and is in no campaign's folder. It may be a map or a misnamed campaign.
    stray: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum MenuChoice {
    Command(&'static [&'static str]),
    Workbook,
    Drafts,
    Inbox,
    Redo,
    Join,
}

const USUAL: [(&str, MenuChoice); 9] = [
    ("Open the workbook", MenuChoice::Workbook),
    ("Open the folder of drafts", MenuChoice::Drafts),
    ("Open the inbox", MenuChoice::Inbox),
    ("Check the month", MenuChoice::Command(&["check"])),
    ("Resolve the month", MenuChoice::Command(&["turn"])),
    ("Redo a month that you have mended", MenuChoice::Redo),
    ("Add a player", MenuChoice::Join),
    ("Sign in to your mail", MenuChoice::Command(&["login"])),
    ("Draft receipts and reminders", MenuChoice::Command(&["reply", "--remind"])),
];

impl Menu {
    pub fn if_wanted() -> Option<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return None;
        }
        let is_command = |word: &OsString| word == "help" || Cli::command().find_subcommand(word).is_some();
        match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
            [] => {
                // macOS starts the program in the home folder, wherever the program is kept.
                let beside = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
                let folder = beside.filter(|it| !Months::may_be_in(Path::new("")) && Months::may_be_in(it));
                Some(Self { folder: folder.unwrap_or_default(), stray: None })
            }
            [path] if Path::new(path).exists() && !is_command(path) => {
                let path = Path::new(path);
                let folder = Folder::around(Some(path));
                let stray =
                    (!Folder::is_given(Some(path)) && !Months::may_be_in(&folder)).then(|| path.into());
                Some(Self { folder, stray })
            }
            _ => None,
        }
    }

    pub fn show(mut self) {
        if self.begin().is_some() {
            while self.offer_choices().is_some() {}
        }
        // The window of a double click closes with the program, which would hide the last messages.
        ask::line("Press Enter to close.");
    }

    fn begin(&mut self) -> Option<()> {
        let map = self.stray.as_deref().filter(|stray| open_map(stray).is_ok());
        if let (Some(stray), None) = (&self.stray, map) {
            return adopt(stray, &self.folder);
        }
        while !Months::may_be_in(&self.folder) {
            let (words, folder) = ask_for_campaign(&self.folder, map)?;
            if carry_out(words).is_some_and(|outcome| !outcome.found.has_failed) {
                self.folder = folder;
            }
        }
        Some(())
    }

    /// Shows the status and the menu, and carries out one choice. Returns `None` when it is time to quit.
    fn offer_choices(&self) -> Option<()> {
        ask::tell(&format!("\n{}\n", "-".repeat(72)));
        let next = self.command(&["status"], []).and_then(|status| status.found.next);
        let next = next.unwrap_or_else(|| NextCommand::check(&self.folder));
        ask::tell(&format!("\n{}\n  {BOLD}Enter  {}{BOLD:#}", printable(&next.advice), next.label));
        for (number, (label, choice)) in (1..).zip(USUAL) {
            if choice != MenuChoice::Command(next.words) {
                ask::tell(&format!("  {number:>5}  {label}"));
            }
        }
        ask::tell("      q  Quit\n");
        let choice = loop {
            match ask::line("Your choice:")?.to_lowercase().as_str() {
                "" => break MenuChoice::Command(next.words),
                "q" | "quit" | "exit" => return None,
                typed => match typed.parse().ok().and_then(|number: usize| USUAL.get(number.checked_sub(1)?))
                {
                    Some(&(_, choice)) => break choice,
                    None => ask::tell("Type one of the numbers or q, or just press Enter."),
                },
            }
        };
        ask::tell("");
        self.act(choice)
    }

    fn act(&self, choice: MenuChoice) -> Option<()> {
        let workbook = Folder::latest_workbook(&self.folder).unwrap_or_else(|_| self.folder.clone());
        match choice {
            MenuChoice::Workbook => open(&workbook),
            MenuChoice::Drafts => open(&Months::drafts_of(&workbook)),
            MenuChoice::Inbox => {
                Folder::make_inbox(&self.folder);
                open(&self.folder.join(INBOX))
            }
            MenuChoice::Redo => {
                let from = ask_for("Which month did you mend, like 1247-04? (Enter for the last)", month)?;
                let late =
                    ask_for_path("If a return came too late for it, drag that here (Enter for none):")?;
                let options =
                    [("from", from), ("orders", late)].into_iter().filter(|(_, typed)| !typed.is_empty());
                let options = options.map(|(name, typed)| format!("--{name}={typed}").into());
                self.run_with_retries(&["redo"], options.collect());
            }
            MenuChoice::Join => {
                let (player, options) = ask_for_player("The new player's name (Enter to go back):", name)?;
                if !player.is_empty() {
                    self.command(&["join"], options);
                }
            }
            MenuChoice::Command(words) if words != ["status"] => self.run_with_retries(words, Vec::new()),
            MenuChoice::Command(_) => {}
        }
        Some(())
    }

    /// Runs a command, and if it fails offers the option that gets past the obstacle, which the menu can't take.
    fn run_with_retries(&self, words: &[&str], mut options: Vec<OsString>) {
        while let Some(outcome) = self.command(words, options.clone()).filter(|it| it.found.has_failed) {
            let errors = || outcome.found.problems.iter().filter(|problem| problem.is_error());
            let is_due_to = |code| errors().any(|error| error.code == code);
            let is_held = errors().any(|it| it.awaits.is_some()) && !options.contains(&"--anyway".into());
            let (option, question) = match words {
                ["turn"] if is_held => ("--anyway", "Resolve it anyway?"),
                ["turn"] if is_due_to(Code::OutputExists) => {
                    ("--force", "Replace those files, keeping the old ones?")
                }
                ["turn"] => ("--lenient", "Go on without the orders and returns that can't be read?"),
                ["redo"] if is_held => ("--anyway", "Go on without what no longer fits?"),
                _ => return,
            };
            if options.contains(&option.into()) || ask::yes_or_no(question) != Some(true) {
                return;
            }
            options.push(option.into());
        }
    }

    fn command(&self, words: &[&str], options: impl IntoIterator<Item = OsString>) -> Option<Outcome> {
        let words = words.iter().map(OsString::from).chain(options);
        carry_out(words.chain(["--".into(), as_argument(&self.folder)]).collect())
    }
}

/// Offers to copy a dropped campaign to a file with a month's name, by which the program finds it in the folder.
fn adopt(stray: &Path, folder: &Path) -> Option<()> {
    let opened = CampaignFile::open_header(stray);
    let Ok(name) = opened.map(|opened| format!("{}.xlsx", opened.stem())) else {
        return carry_out(vec!["check".into(), "--".into(), stray.into()]).and(None);
    };
    let question = format!("hexreeve finds a campaign by the names of its months. Copy this one to {name}?");
    ask::yes_or_no(&question).filter(|&yes| yes)?;
    let outcome = carry_out(vec!["convert".into(), "--".into(), stray.into(), folder.join(name).into()])?;
    (!outcome.found.has_failed).then_some(())
}

/// Runs a command and prints its outcome, except for the next command, which the menu offers instead.
fn carry_out(words: Vec<OsString>) -> Option<Outcome> {
    let arguments = Cli::try_parse_from(["hexreeve".into()].into_iter().chain(words));
    let outcome = arguments.and_then(|mut arguments| {
        arguments.is_from_menu = true;
        arguments.carry_out()
    });
    let mut outcome = outcome.inspect_err(|usage| drop(usage.print())).ok()?;
    let next = outcome.found.next.take();
    outcome.print(false).ok();
    outcome.found.next = next;
    Some(outcome)
}

fn open(path: &Path) {
    let absolute = std::path::absolute(path).unwrap_or(path.into());
    let advice = if path.is_dir() { "" } else { " Save and close it before you go on." };
    ask::tell(&printable(&match path.exists().then(|| opener::open(&absolute)) {
        Some(Ok(())) => format!("Opening {}.{advice}", absolute.display()),
        Some(Err(_)) => format!("It can't be opened from here. It is {}", absolute.display()),
        None => "There is none yet.".into(),
    }));
}
