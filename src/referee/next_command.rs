//! Works out which command the referee should type next.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::campaign_file::CampaignFile;
use super::correspondence::{DraftsOnDisk, Envelope, MailState, MonthSoFar};
use super::folder::{Folder, Heard, INBOX, JournaledCommand};
use crate::base::joined;
use crate::game::campaign::{CampaignData, Player};
use crate::referee::campaign_file::MailKind;

/// The one command that the referee should type next.
#[derive(Clone)]
pub struct NextCommand {
    /// The command's name and options.
    pub words: &'static [&'static str],
    /// The command's label in the menu.
    pub label: &'static str,
    /// Advice on what to do or know before the command. It may be empty.
    pub advice: String,
    folder: PathBuf,
}

impl NextCommand {
    fn new(folder: &Path, words: &'static [&'static str], label: &'static str, advice: &str) -> Self {
        Self { words, label, advice: advice.into(), folder: folder.into() }
    }

    /// Works out the next command for a folder. Returns `None` if the path can't be opened as a campaign's folder.
    pub fn in_folder(path: &Path) -> Option<Self> {
        let folder = Folder::open(path).ok()?;
        MonthSoFar::open(folder).map_or_else(|_| Some(Self::check(path)), |month| Self::after(&month))
    }

    /// Works out the next command for a month that is open already, and whose workbook and inbox have not changed since.
    pub fn after(month: &MonthSoFar) -> Option<Self> {
        let Folder { path, .. } = &month.folder;
        if !month.folder.is_campaign_folder() {
            return Self::in_folder(path);
        }
        Some(month.unsent(&[]).map_or_else(|_| Self::check(path), |unsent| Self::for_month(month, &unsent)))
    }

    pub fn if_campaign_folder(folder: &Folder) -> Option<Self> {
        folder.is_campaign_folder().then(|| Self::in_folder(&folder.path)).flatten()
    }

    pub fn finish(folder: &Path, job: JournaledCommand) -> Self {
        let words: &[&str] = if job == JournaledCommand::Turn { &["turn"] } else { &["redo"] };
        Self::new(folder, words, "Finish it", &format!("A {job} was interrupted."))
    }

    pub fn check(folder: &Path) -> Self {
        Self::new(folder, &["check"], "Check the month", "Mend the errors, save, and check again.")
    }

    fn turn(folder: &Path, advice: &str) -> Self {
        Self::new(folder, &["turn"], "Resolve the month", advice)
    }

    fn book(folder: &Path) -> Self {
        Self::new(folder, &["book"], "Make the book of the game", "The game is over.")
    }

    fn run(folder: &Path) -> Self {
        Self::new(folder, &["run"], "Fetch the replies, and resolve the month if it is ready", "")
    }

    fn send(folder: &Path, drafts: &Path, opened: &CampaignFile) -> Self {
        if opened.mail_account().is_ok() {
            return Self::new(folder, &["send"], "Send the mail", "");
        }
        let by_hand = format!("Open each draft in {} with your mail program, and send it.", drafts.display());
        Self::new(folder, &["send", "--mark-sent"], "Note that you have sent the drafts", &by_hand)
    }

    /// Works out the next command after a turn, without reading the files that the turn has just written.
    pub fn after_turn(folder: &Path, opened: &CampaignFile) -> Self {
        if opened.campaign.is_by_mail() {
            Self::send(folder, &folder.join(opened.stem()), opened)
        } else {
            Self::at_a_table(folder, &opened.campaign, &[])
        }
    }

    /// Works out the next command in a game that has no mail. `awaited` are the players whose orders are not yet in.
    fn at_a_table(folder: &Path, campaign: &CampaignData, awaited: &[&Player]) -> Self {
        if campaign.is_over() {
            return Self::book(folder);
        }
        let awaited = joined(awaited.iter().map(|player| &player.name), "and");
        let advice =
            if awaited.is_empty() { awaited } else { format!("First type in any orders for {awaited}.") };
        Self::turn(folder, &advice)
    }

    pub fn for_month(month: &MonthSoFar, unsent: &[Envelope]) -> Self {
        let MonthSoFar { folder: Folder { path: folder, .. }, opened, roll_call, .. } = month;
        if !opened.campaign.is_by_mail() {
            let awaited: Vec<&Player> = roll_call.missed().collect();
            let has_errors = month.errors().next().is_some();
            return if has_errors {
                Self::check(folder)
            } else {
                Self::at_a_table(folder, &opened.campaign, &awaited)
            };
        }
        let has_gone_by_hand =
            roll_call.has_a_return() || !unsent.iter().any(|it| it.key.kind == MailKind::Report);
        let uses_server = opened.mail_account().is_ok() && (month.record.is_in_use() || !has_gone_by_hand);
        let can_fetch = month.record.can_fetch(opened);
        let is_to_go = |mail: &&Envelope| {
            if uses_server {
                return !mail.to.is_empty();
            }
            // Someone who sends by hand need not say so: an answer shows that the forms went out, even one that they typed in.
            let is_typed_for =
                roll_call.heard_as(&[Heard::Typed]).any(|player| player.name == mail.key.player);
            !(mail.key.kind == MailKind::Report
                && mail.state == MailState::Unsent
                && mail.has_a_draft()
                && (roll_call.has_a_return() || is_typed_for))
        };
        let to_go: Vec<&Envelope> = unsent.iter().filter(is_to_go).collect();
        let drafts = LazyCell::new(|| {
            let reports: Vec<_> =
                to_go.iter().copied().filter(|it| it.key.kind == MailKind::Report).collect();
            // If the reports can't be made, `players` will say why.
            month.drafts_on_disk(&reports).unwrap_or(DraftsOnDisk::Missing)
        });
        let awaited = joined(month.awaited().map(|player| &player.name), "and");
        let has_errors = month.errors().next().is_some();

        // Once all have answered, their reports are of no more use to them, unless they are corrections.
        let is_worth_sending = to_go.iter().any(|mail| {
            mail.key.kind != MailKind::Report || mail.state == MailState::Changed || !roll_call.has_a_return()
        });

        if month.referees_errors().next().is_some() {
            Self::check(folder)
        } else if opened.campaign.is_over() && to_go.is_empty() {
            Self::book(folder)
        } else if awaited.is_empty() && !has_errors && !is_worth_sending {
            // A second thought may be waiting in the mailbox.
            if can_fetch && roll_call.has_a_return() { Self::run(folder) } else { Self::turn(folder, "") }
        } else if !uses_server && *drafts != DraftsOnDisk::Current {
            let words: &[&str] =
                if *drafts == DraftsOnDisk::Outdated { &["players", "--force"] } else { &["players"] };
            let advice = "Make any changes to the workbook first, and save it.";
            Self::new(folder, words, "Make the players' reports", advice)
        } else if let Some(drafts) = to_go.first().and_then(|mail| mail.draft.as_ref()?.parent()) {
            Self::send(folder, drafts, opened)
        } else if can_fetch {
            Self::run(folder)
        } else if has_errors {
            let advice = "A player's orders have a mistake. Mend it after `hexreeve collect`, or ask them to send them again.";
            Self { advice: advice.into(), ..Self::check(folder) }
        } else if roll_call.has_quorum()
            && (roll_call.has_a_return() || roll_call.heard_as(&[Heard::Typed]).next().is_some())
        {
            Self::turn(folder, &format!("You may wait for {awaited}, or go on without."))
        } else {
            let advice =
                format!("Save each reply, or just its workbook, in {}.", folder.join(INBOX).display());
            Self::new(folder, &["status"], "Look again", &advice)
        }
    }

    /// Changes the advice for a month that is held, if the command would be to resolve the month or to look again.
    pub fn advise_of_holds(&mut self) {
        if matches!(self.words, ["turn" | "status" | "run"]) {
            self.advice = "First see to what holds the month.".into();
        }
    }

    /// Returns the command line as the referee would type it.
    pub fn command(&self) -> String {
        let folder = self.folder.display().to_string();
        let is_plain = folder.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
        let folder = if is_plain { folder } else { format!("\"{folder}\"") };
        format!("hexreeve {} {folder}", self.words.join(" ")).trim_end().into()
    }
}
