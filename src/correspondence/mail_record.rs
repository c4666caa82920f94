//! The archive's record of every mail that has gone or come, by which each does so once.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::{Month, Name, file_slug};
use crate::campaign_file::{CampaignFile, Failure};
use crate::files;
use crate::folder::{Archive, as_json, read_json};
use crate::mail::Account;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Report,
    Receipt,
    Reminder,
    /// To the referee, as is the next.
    Resolved,
    Stuck,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// Which mail, whatever it says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub month: Month,
    pub kind: Kind,
    /// Blank for the referee.
    pub player: Name,
}

/// A mail as the record has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Unsent,
    /// Another has gone in its place.
    Changed,
    InDoubt,
    Sent,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Progress {
    Begun,
    Sent,
    SentByHand,
}

/// Later releases must read these, so a field may be added but never changed. Times are seconds from 1970.
#[derive(Serialize, Deserialize)]
struct Sent {
    month: String,
    kind: Kind,
    player: String,
    digest: String,
    at: i64,
    progress: Progress,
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
}

impl MailRecord {
    pub fn open(archive: &Archive, campaign: &str) -> Result<Self, Failure> {
        let path = archive.path(&format!("{}-mail.json", file_slug(campaign)));
        Ok(Self { path: path.clone(), ..read_json(&path)?.unwrap_or_default() })
    }

    pub(super) fn save(&self) -> Result<(), Failure> {
        files::write_record(self.path.clone(), as_json(self))
    }

    fn of(&self, key: &Key) -> impl Iterator<Item = &Sent> {
        let month = key.month.to_string();
        self.sent.iter().filter(move |sent| {
            sent.month == month && sent.kind == key.kind && Name::new(&sent.player) == key.player
        })
    }

    /// Whether the program has ever sent or fetched. A well-known address alone doesn't say that it is wanted.
    pub fn is_in_use(&self) -> bool {
        self.fetched_at.is_some() || self.sent.iter().any(|sent| sent.progress != Progress::SentByHand)
    }

    pub fn can_fetch(&self, opened: &CampaignFile) -> bool {
        self.is_in_use() && Account::of(opened).is_ok_and(|account| account.fetch.is_ok())
    }

    pub fn has(&self, key: &Key) -> bool {
        self.of(key).next().is_some()
    }

    pub(super) fn standing(&self, key: &Key, digest: &str) -> Standing {
        match self.of(key).last() {
            None => Standing::Unsent,
            Some(last) if last.digest != digest => Standing::Changed,
            Some(last) if last.progress == Progress::Begun => Standing::InDoubt,
            Some(_) => Standing::Sent,
        }
    }

    /// Whether a different one has gone before.
    pub(super) fn is_correction(&self, key: &Key, digest: &str) -> bool {
        self.of(key).any(|sent| sent.digest != digest)
    }

    /// How many have surely gone.
    pub(super) fn edition(&self, key: &Key) -> usize {
        self.of(key).filter(|sent| sent.progress != Progress::Begun).count()
    }

    /// It is not saved yet.
    pub(super) fn add(&mut self, key: &Key, digest: &str, progress: Progress, at: Timestamp) {
        let (month, player) = (key.month.to_string(), key.player.to_string());
        self.sent.push(Sent {
            month,
            kind: key.kind,
            player,
            digest: digest.into(),
            at: at.as_second(),
            progress,
        });
    }

    /// Of the mail last added. With no progress, it is known not to have gone.
    pub(super) fn end(&mut self, progress: Option<Progress>) -> Result<(), Failure> {
        let begun = self.sent.pop();
        self.sent.extend(begun.zip(progress).map(|(begun, progress)| Sent { progress, ..begun }));
        self.save()
    }

    /// When each player was first sent the month's form, and whether that was by hand.
    pub(super) fn forms_sent(&self, month: Month) -> Vec<(Timestamp, bool)> {
        let (month, mut players) = (month.to_string(), HashSet::new());
        let reports = self.sent.iter().filter(|sent| sent.month == month && sent.kind == Kind::Report);
        let firsts = reports.filter(|sent| players.insert(&sent.player));
        firsts
            .filter_map(|sent| {
                Some((Timestamp::from_second(sent.at).ok()?, sent.progress == Progress::SentByHand))
            })
            .collect()
    }

    /// The latest month before that one whose forms have gone out.
    pub(super) fn month_sent_before(&self, month: Month) -> Option<Month> {
        let reports = self.sent.iter().filter(|sent| sent.kind == Kind::Report);
        reports.filter_map(|sent| Month::parse(&sent.month)).filter(|&sent| sent < month).max()
    }
}
