//! The archive's record of every mail that has gone or come, by which each does so once.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::{Failure, Month, Name, file_slug};
use crate::formats::{self, as_json, read_json};
use crate::mail::Bookmarks;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::campaign_file::editions::Snapshot;
use crate::referee::folder::Folder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MailKind {
    Report,
    Receipt,
    Reminder,
    /// To the referee, as is the next.
    Resolved,
    Stuck,
}

impl fmt::Display for MailKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// Which mail, whatever it says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MailKey {
    pub month: Month,
    pub kind: MailKind,
    /// Blank for the referee.
    pub player: Name,
}

/// A mail as the record has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MailState {
    Unsent,
    /// Another has gone in its place.
    Changed,
    InDoubt,
    Sent,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SendProgress {
    Begun,
    Sent,
    SentByHand,
}

/// Later releases must read these, so a field may be added but never changed. Times are seconds from 1970.
#[derive(Serialize, Deserialize)]
pub(super) struct Sent {
    month: String,
    kind: MailKind,
    player: String,
    digest: String,
    at: i64,
    pub progress: SendProgress,
    /// What its Message-ID begins with. Formats 1 and 2 have neither this nor the next.
    fingerprint: Option<String>,
    /// The workbook that a report was made from.
    pub workbook: Option<Snapshot>,
}

/// What the record keeps of a mail's contents.
pub struct RecordedContents {
    pub digest: String,
    pub fingerprint: String,
    pub workbook: Option<Snapshot>,
}

/// How far the mailbox has been looked through, by that sieve and from that time on.
#[derive(Serialize, Deserialize)]
pub struct LookedAt {
    pub sieve: String,
    pub since: i64,
    pub bookmarks: Bookmarks,
}

/// Something that `run` has been waiting on in that month, since that time.
#[derive(Serialize, Deserialize)]
struct Noted {
    month: String,
    key: String,
    since: i64,
    /// For a doubt, how many mails had come from its player by then.
    mails: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Fetched {
    pub id: String,
    pub digest: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct MailRecord {
    #[serde(skip)]
    path: PathBuf,
    sent: Vec<Sent>,
    pub(super) fetched: Vec<Fetched>,
    /// The start of the last fetch that came to its end.
    pub(super) fetched_at: Option<i64>,
    pub(super) looked_at: Option<LookedAt>,
    /// The doubts that players have been told of, and the holds that only the referee can lift.
    #[serde(default)]
    doubts: Vec<Noted>,
    #[serde(default)]
    holds: Vec<Noted>,
}

impl MailRecord {
    const ENDING: &str = "-mail.json";

    /// A campaign that has been renamed takes its record along.
    pub fn open(folder: &Folder, campaign: &str) -> Result<Self, Failure> {
        let path = |slug: &str| folder.archive().path(&format!("{slug}{}", Self::ENDING));
        let own = path(&file_slug(campaign));
        let former = || folder.slugs().map(path).find(|path| path.exists());
        let found = if own.exists() { own.clone() } else { former().unwrap_or(own.clone()) };
        Ok(Self { path: own, ..read_json(&found)?.unwrap_or_default() })
    }

    /// Whether the folder has such a record for any campaign, which is known without opening a workbook.
    pub fn is_any_in(folder: &Folder) -> bool {
        let records = formats::paths_in(&folder.archive().path(""), "json").unwrap_or_default();
        records.iter().any(|path| formats::name_of(path).ends_with(Self::ENDING))
    }

    pub(super) fn save(&self) -> Result<(), Failure> {
        formats::write_record(self.path.clone(), as_json(self))
    }

    pub(super) fn attempts_at(&self, key: &MailKey) -> impl DoubleEndedIterator<Item = &Sent> {
        let month = key.month.to_string();
        self.sent.iter().filter(move |sent| {
            sent.month == month && sent.kind == key.kind && Name::new(&sent.player) == key.player
        })
    }

    /// Whether the program has ever sent or fetched. A well-known address alone doesn't say that it is wanted.
    pub fn is_in_use(&self) -> bool {
        self.fetched_at.is_some() || self.sent.iter().any(|sent| sent.progress != SendProgress::SentByHand)
    }

    pub fn can_fetch(&self, opened: &CampaignFile) -> bool {
        self.is_in_use() && opened.mail_account().is_ok_and(|account| account.fetch.is_ok())
    }

    pub fn has(&self, key: &MailKey) -> bool {
        self.attempts_at(key).next().is_some()
    }

    pub(super) fn standing(&self, key: &MailKey, digest: &str) -> MailState {
        match self.attempts_at(key).last() {
            None => MailState::Unsent,
            Some(last) if last.digest != digest => MailState::Changed,
            Some(last) if last.progress == SendProgress::Begun => MailState::InDoubt,
            Some(_) => MailState::Sent,
        }
    }

    pub(super) fn fingerprints(&self) -> impl Iterator<Item = String> {
        self.sent.iter().filter_map(|sent| sent.fingerprint.clone())
    }

    pub(super) fn has_any_without_fingerprint(&self, month: Month) -> bool {
        self.sent.iter().any(|sent| sent.month == month.to_string() && sent.fingerprint.is_none())
    }

    /// When its player was told of that doubt, and how many mails had come from them by then.
    pub(super) fn told_of(&self, month: Month, doubt: &str) -> Option<(Timestamp, usize)> {
        let noted =
            self.doubts.iter().find(|noted| noted.month == month.to_string() && noted.key == doubt)?;
        Some((Timestamp::from_second(noted.since).ok()?, noted.mails))
    }

    pub(super) fn note_doubt(
        &mut self,
        month: Month,
        doubt: &str,
        mails: usize,
        now: Timestamp,
    ) -> Result<(), Failure> {
        if self.told_of(month, doubt).is_some() {
            return Ok(());
        }
        let month = month.to_string();
        self.doubts.retain(|noted| noted.month == month);
        self.doubts.push(Noted { month, key: doubt.into(), since: now.as_second(), mails });
        self.save()
    }

    /// Makes those the month's holds. Returns when the oldest began, of those that the referee has had no mail since.
    pub fn note_holds(
        &mut self,
        month: Month,
        codes: &[&str],
        now: Timestamp,
    ) -> Result<Option<Timestamp>, Failure> {
        let told = self
            .attempts_at(&MailKey { month, kind: MailKind::Stuck, player: Name::default() })
            .map(|sent| sent.at)
            .max();
        let (month, had) = (month.to_string(), self.holds.len());
        self.holds.retain(|noted| noted.month == month && codes.contains(&noted.key.as_str()));
        let mut is_changed = self.holds.len() != had;
        for &code in codes {
            if self.holds.iter().all(|noted| noted.key != code) {
                self.holds.push(Noted {
                    month: month.clone(),
                    key: code.into(),
                    since: now.as_second(),
                    mails: 0,
                });
                is_changed = true;
            }
        }
        if is_changed {
            self.save()?;
        }
        let untold =
            self.holds.iter().map(|noted| noted.since).filter(|&since| told.is_none_or(|told| told < since));
        Ok(untold.min().and_then(|since| Timestamp::from_second(since).ok()))
    }

    /// How many have surely gone.
    pub(super) fn edition(&self, key: &MailKey) -> usize {
        self.attempts_at(key).filter(|sent| sent.progress != SendProgress::Begun).count()
    }

    /// It is not saved yet.
    pub(super) fn add(
        &mut self,
        key: &MailKey,
        contents: RecordedContents,
        progress: SendProgress,
        at: Timestamp,
    ) {
        let (month, player) = (key.month.to_string(), key.player.to_string());
        self.sent.push(Sent {
            month,
            kind: key.kind,
            player,
            digest: contents.digest,
            at: at.as_second(),
            progress,
            fingerprint: Some(contents.fingerprint),
            workbook: contents.workbook,
        });
    }

    /// Of the mail last added. With no progress, it is known not to have gone.
    pub(super) fn end(&mut self, progress: Option<SendProgress>) -> Result<(), Failure> {
        let begun = self.sent.pop();
        self.sent.extend(begun.zip(progress).map(|(begun, progress)| Sent { progress, ..begun }));
        self.save()
    }

    /// When each player was first sent the month's form, and whether that was by hand.
    pub(super) fn forms_sent(&self, month: Month) -> Vec<(Timestamp, bool)> {
        let (month, mut players) = (month.to_string(), HashSet::new());
        let reports = self.sent.iter().filter(|sent| sent.month == month && sent.kind == MailKind::Report);
        let firsts = reports.filter(|sent| players.insert(&sent.player));
        firsts
            .filter_map(|sent| {
                Some((Timestamp::from_second(sent.at).ok()?, sent.progress == SendProgress::SentByHand))
            })
            .collect()
    }

    /// The latest month before that one whose forms have gone out.
    pub(super) fn month_sent_before(&self, month: Month) -> Option<Month> {
        let reports = self.sent.iter().filter(|sent| sent.kind == MailKind::Report);
        reports.filter_map(|sent| Month::parse(&sent.month)).filter(|&sent| sent < month).max()
    }
}
