//! A menu over the same commands, for someone who has double-clicked the program or dropped a file on it.

mod finding;
mod new_campaign;
mod people;
mod questions;
mod running;
mod typing_orders;

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::ask;
use super::commands::Cli;
use super::terminal::printable;
use crate::base::{Code, Month, Name};
use crate::game::campaign::CampaignData;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::commands::new::open_map;
use crate::referee::commands::players::write_reports;
use crate::referee::commands::{Destination, Findings};
use crate::referee::folder::{Folder, INBOX, Months};
use crate::referee::next_command::NextCommand;
use crate::tables::Strictness;
use questions::{ask_for, ask_for_path, choose, confirm};
use running::{command, has_worked, open};

pub struct Menu {
    folder: PathBuf,
    /// A file that was dropped on the program and is in no campaign's folder. It may be a map or a misnamed campaign.
    stray: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum MenuChoice {
    Command(&'static [&'static str]),
    TypeOrders,
    Mend,
    Workbook,
    Reports,
    Inbox,
    More,
    Redo,
    Join,
    Replace,
    Leave,
    Rename,
    End,
    AnotherCampaign,
}

/// How the month stands, as far as that decides what the menu offers.
struct MenuState {
    /// The campaign, unless its workbook has errors.
    campaign: Option<CampaignData>,
    next: NextCommand,
    has_a_mistake: bool,
    /// The players who have given no orders yet.
    awaited: Vec<Name>,
}

impl MenuState {
    /// Lists the jobs of an ordinary month, and then those that are under More.
    fn jobs(&self) -> [Vec<(&'static str, MenuChoice)>; 2] {
        let is_by_mail = self.campaign.as_ref().is_some_and(CampaignData::is_by_mail);
        let is_readable = self.campaign.is_some();
        let is_in_play = self.campaign.as_ref().is_some_and(|campaign| !campaign.is_over());
        let usual = vec![
            (is_in_play, "Type or paste the players' orders", MenuChoice::TypeOrders),
            (true, "Open the workbook", MenuChoice::Workbook),
            (is_readable, "Open the players' reports", MenuChoice::Reports),
            (true, "More: players come and go, renaming, corrections, the end of the game", MenuChoice::More),
            (is_in_play && self.has_a_mistake, "Mend a player's mistake", MenuChoice::Mend),
            (is_in_play && is_by_mail, "Resolve the month", MenuChoice::Command(&["turn"])),
            (is_in_play && is_by_mail, "Open the inbox", MenuChoice::Inbox),
            (is_by_mail, "Sign in to your mail", MenuChoice::Command(&["login"])),
        ];
        let more = vec![
            (is_in_play, "Add a player", MenuChoice::Join),
            (is_in_play, "Replace a player with a newcomer", MenuChoice::Replace),
            (is_in_play, "Take a player out of the game", MenuChoice::Leave),
            (is_readable, "Rename something", MenuChoice::Rename),
            (true, "Check the month, and see how it looks", MenuChoice::Command(&["check"])),
            (true, "Redo a past month that you have corrected", MenuChoice::Redo),
            (is_in_play, "End the game", MenuChoice::End),
            (is_readable, "Make the book of the game", MenuChoice::Command(&["book"])),
            (true, "Open or begin another campaign", MenuChoice::AnotherCampaign),
            (
                is_in_play && is_by_mail,
                "Draft receipts and reminders",
                MenuChoice::Command(&["reply", "--remind"]),
            ),
            (
                is_in_play && is_by_mail,
                "Have this computer fetch and answer the mail every hour",
                MenuChoice::Command(&["schedule"]),
            ),
            (is_by_mail, "Stop doing so every hour", MenuChoice::Command(&["schedule", "--off"])),
        ];
        let is_next = |job: MenuChoice| job == MenuChoice::Command(self.next.words);
        [usual, more].map(|jobs| {
            jobs.into_iter()
                .filter(|&(applies, _, job)| applies && !is_next(job))
                .map(|(_, label, job)| (label, job))
                .collect()
        })
    }
}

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
        if let Some(folder) = self.first_campaign() {
            self.open_campaign(folder);
            while self.offer_jobs().is_some() {}
        }
        // The window of a double click closes with the program, which would hide the last messages.
        ask::line("Press Enter to close.");
    }

    fn first_campaign(&self) -> Option<PathBuf> {
        match self.stray.as_deref() {
            Some(map) if open_map(map).is_ok() => new_campaign::begin(&self.folder, Some(map)),
            Some(stray) => finding::adopt(stray, &self.folder),
            None if Months::may_be_in(&self.folder) => Some(self.folder.clone()),
            None => {
                ask::tell("Welcome to hexreeve.\n");
                finding::ask_for_campaign(&self.folder, finding::last_campaign().as_deref(), "Quit")
            }
        }
    }

    fn open_campaign(&mut self, folder: PathBuf) {
        finding::remember(&folder);
        self.folder = folder;
    }

    fn workbook(&self) -> PathBuf {
        Folder::latest_workbook(&self.folder).unwrap_or_else(|_| self.folder.clone())
    }

    /// Prints the status, and returns what the menu needs of it.
    fn look(&self) -> MenuState {
        let status = command(&self.folder, &["status"], &[], &[]).unwrap_or_default();
        let players =
            status.fields.get("players").and_then(|list| list.as_array()).map_or(&[][..], Vec::as_slice);
        let awaited =
            players.iter().filter(|player| player["heard"] == false).filter_map(|it| it["player"].as_str());
        MenuState {
            campaign: CampaignFile::open(&self.workbook(), Strictness::Lenient)
                .ok()
                .map(|opened| opened.campaign),
            has_a_mistake: players.iter().any(|player| player["slipped"] == true),
            awaited: awaited.map(Name::new).collect(),
            next: status.found.next.unwrap_or_else(|| NextCommand::check(&self.folder)),
        }
    }

    /// Shows the status and the menu, and does one job. Returns `None` when it is time to quit.
    fn offer_jobs(&mut self) -> Option<()> {
        ask::tell(&format!("\n{}\n", "-".repeat(72)));
        let situation = self.look();
        let NextCommand { words, label, advice, .. } = &situation.next;
        let [usual, more] = situation.jobs();
        ask::tell(&format!("\n{}", printable(advice)));
        let mut job = choose((label, MenuChoice::Command(words)), &usual, "Quit")?;
        ask::tell("");
        if job == MenuChoice::More {
            job = choose(("Go back", MenuChoice::More), &more, "Go back").unwrap_or(MenuChoice::More);
            ask::tell("");
        }
        // A job that is given up part way only leads back to the menu.
        self.act(job, &situation);
        Some(())
    }

    fn act(&mut self, job: MenuChoice, MenuState { campaign, awaited, .. }: &MenuState) -> Option<()> {
        const SAVE: &str = "Save and close it before you go on.";
        let folder = &self.folder;
        match job {
            MenuChoice::More | MenuChoice::Command(["status"]) => {}
            MenuChoice::Command(["book"]) => self.make_the_book(campaign.as_ref()?)?,
            MenuChoice::Command(words) => self.run_with_retries(words, Vec::new()),
            MenuChoice::TypeOrders => typing_orders::take_orders(folder, campaign.as_ref()?, awaited)?,
            MenuChoice::Mend => {
                if has_worked(command(folder, &["collect"], &[], &[])) {
                    open(
                        &self.workbook(),
                        &format!("The mistake is in red, and its note says what to do. {SAVE}"),
                    );
                }
            }
            MenuChoice::Workbook => open(&self.workbook(), SAVE),
            MenuChoice::Reports => self.open_reports(campaign.as_ref()?),
            MenuChoice::Inbox => {
                Folder::make_inbox(folder);
                open(&folder.join(INBOX), "Save the players' replies there.")
            }
            MenuChoice::Redo => self.redo(campaign.as_ref())?,
            MenuChoice::Join => people::join(folder, campaign.as_ref()?)?,
            MenuChoice::Replace => people::replace(folder, campaign.as_ref()?)?,
            MenuChoice::Leave => people::leave(folder, campaign.as_ref()?)?,
            MenuChoice::Rename => people::rename(folder, campaign.as_ref()?)?,
            MenuChoice::End => {
                let month = campaign.as_ref()?.state.month_in_words();
                if confirm(&format!("Resolve {month} now, as the last month of the game?"))? {
                    self.run_with_retries(&["turn"], vec!["--last".into()]);
                }
            }
            MenuChoice::AnotherCampaign => {
                let beside = std::path::absolute(Path::new(".").join(folder)).ok()?;
                let other = finding::ask_for_campaign(beside.parent().unwrap_or(&beside), None, "Go back")?;
                self.open_campaign(other);
            }
        }
        Some(())
    }

    /// Opens the folder of the month's reports. At a table they are first brought up to date, since none is ever sent.
    fn open_reports(&self, campaign: &CampaignData) {
        let mut found = Findings::default();
        let destination = Destination { force: true, ..Destination::default() };
        if !campaign.is_by_mail()
            && write_reports(Some(Path::new(&running::as_argument(&self.folder))), &destination, &mut found)
                .is_err()
        {
            // The command fails in the same way, and says why.
            command(&self.folder, &["players", "--force"], &[], &[]);
            return;
        }
        open(
            &Months::drafts_of(&self.workbook()),
            "Each player's report is the .html file with their name, and can be printed.",
        );
    }

    fn redo(&self, campaign: Option<&CampaignData>) -> Option<()> {
        let calendar = campaign.map(|it| it.state.calendar.clone()).unwrap_or_default();
        let is_a_month =
            |typed: &str| Month::parse(typed).or_else(|| calendar.read(typed)).ok_or("write it like 1247-04");
        let from = ask_for(
            "Which month's workbook did you correct, like 1247-04? (Enter for the last)",
            is_a_month,
        )?;
        let is_there =
            |typed: &str| if Path::new(typed).exists() { Ok(()) } else { Err("there is no such file") };
        let late = ask_for_path(
            "If a file of orders came too late for it, drag that here (Enter for none):",
            is_there,
        )?;
        let options = [("from", from), ("orders", late)].into_iter().filter(|(_, typed)| !typed.is_empty());
        self.run_with_retries(&["redo"], options.map(|(name, typed)| format!("--{name}={typed}")).collect());
        Some(())
    }

    /// Makes the book and opens it. Once a game by mail is over, it offers to send the book to the players.
    fn make_the_book(&self, campaign: &CampaignData) -> Option<()> {
        let made = command(&self.folder, &["book"], &[], &[])?;
        open(made.found.written.paths.first()?, "");
        let question = "Send it to the players too? It shows them every realm's land and battles.";
        if campaign.is_over() && campaign.is_by_mail() && confirm(question)? {
            command(&self.folder, &["book", "--to-players"], &[], &[]);
        }
        Some(())
    }

    /// Runs a command, and if it fails offers the option that gets past the obstacle, which the menu can't take.
    fn run_with_retries(&self, words: &[&str], mut options: Vec<String>) {
        while let Some(outcome) = command(&self.folder, words, &options, &[]).filter(|it| it.found.has_failed)
        {
            let errors = || outcome.found.problems.iter().filter(|problem| problem.is_error());
            let is_due_to = |code| errors().any(|error| error.code == code);
            let is_held = errors().any(|it| it.awaits.is_some()) && !options.contains(&"--anyway".into());
            let (option, question) = match words {
                ["turn"] if is_held => ("--anyway", "Resolve it anyway?"),
                ["turn"] if is_due_to(Code::OutputExists) => {
                    ("--force", "Replace those files, keeping the old ones?")
                }
                ["turn"] => ("--lenient", "Go on without the orders that can't be read?"),
                ["redo"] if is_held => ("--anyway", "Go on without what no longer fits?"),
                _ => return,
            };
            if options.contains(&option.into()) || confirm(question) != Some(true) {
                return;
            }
            options.push(option.into());
        }
    }
}
