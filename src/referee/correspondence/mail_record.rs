//! The archive's record of every mail that has been sent or fetched, so that none is sent or fetched twice.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::{Failure, Month, Name, file_slug};
use crate::formats::{self, as_json, read_json};
use crate::mail::Bookmarks;
use crate::referee::campaign_file::{
    CampaignFile, MAIL_RECORD_ENDING, MailKind, SendAttempt, SendProgress, Snapshot,
};
use crate::referee::folder::Folder;

/// Identifies a mail by its month, kind and addressee, whatever it says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MailKey {
    pub month: Month,
    pub kind: MailKind,
    /// The player that the mail is for. The name is blank for a mail to the referee.
    pub player: Name,
}

/// Says whether a mail has been sent, according to the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MailState {
    Unsent,
    /// An earlier version of the mail has been sent, and it said something else.
    Changed,
    InDoubt,
    Sent,
}

impl MailState {
    /// Whether the mail is new: no mail that says the same has been sent, or may have been.
    pub fn is_new(self) -> bool {
        matches!(self, Self::Unsent | Self::Changed)
    }
}

/// The facts about a mail's contents that the record keeps.
pub struct RecordedContents {
    pub digest: String,
    pub fingerprint: String,
    pub workbook: Option<Snapshot>,
}

/// Says how far the mailbox has been searched, with which filter and from what time on.
#[derive(Serialize, Deserialize)]
pub struct SearchProgress {
    /// The digest of the mail filter that the search used.
    #[serde(rename = "sieve")]
    pub filter: String,
    pub since: i64,
    pub bookmarks: Bookmarks,
}

/// A doubt or a hold that `run` has been waiting on, with its month and the time when the wait began.
#[derive(Serialize, Deserialize)]
struct WaitRecord {
    month: String,
    key: String,
    since: i64,
    /// For a doubt, the number of mails that had come from its player when the wait began.
    mails: usize,
}

#[derive(Serialize, Deserialize)]
pub struct FetchedMail {
    pub id: String,
    pub digest: String,
}

/// The archive's record of every mail that has gone or come, by which each is sent or fetched only once.
#[derive(Default, Serialize, Deserialize)]
pub struct MailRecord {
    #[serde(skip)]
    path: PathBuf,
    sent: Vec<SendAttempt>,
    /// The indexes in `sent` of each month's attempts, since ten years of a large game have tens of thousands.
    #[serde(skip)]
    by_month: HashMap<String, Vec<usize>>,
    pub(super) fetched: Vec<FetchedMail>,
    /// The time at which the last complete fetch began, in seconds from 1970.
    pub(super) fetched_at: Option<i64>,
    pub(super) looked_at: Option<SearchProgress>,
    /// The doubts that players have been told of.
    #[serde(default)]
    doubts: Vec<WaitRecord>,
    /// The holds that only the referee can lift.
    #[serde(default)]
    holds: Vec<WaitRecord>,
}

impl MailRecord {
    /// Reads the campaign's record of mail. A renamed campaign takes over the record that has its former name.
    pub fn open(folder: &Folder, campaign: &str) -> Result<Self, Failure> {
        let path = |slug: &str| folder.archive().path(&format!("{slug}{MAIL_RECORD_ENDING}"));
        let own = path(&file_slug(campaign));
        let former = || folder.slugs().map(path).find(|path| path.exists());
        let found = if own.exists() { own.clone() } else { former().unwrap_or(own.clone()) };
        let mut record = Self { path: own, ..read_json(&found)?.unwrap_or_default() };
        for (place, sent) in record.sent.iter().enumerate() {
            record.by_month.entry(sent.month.clone()).or_default().push(place);
        }
        Ok(record)
    }

    /// Whether the folder has a record of mail for any campaign, which can be known without opening a workbook.
    pub fn is_any_in(folder: &Folder) -> bool {
        let records = formats::paths_in(&folder.archive().path(""), "json").unwrap_or_default();
        records.iter().any(|path| formats::name_of(path).ends_with(MAIL_RECORD_ENDING))
    }

    pub(super) fn save(&self) -> Result<(), Failure> {
        formats::write_record(self.path.clone(), as_json(self))
    }

    pub(super) fn attempts_at(
        &self,
        key: &MailKey,
    ) -> impl DoubleEndedIterator<Item = &SendAttempt> + use<'_> {
        let MailKey { month, kind, player } = key.clone();
        let places = self.by_month.get(&month.to_string()).into_iter().flatten();
        places
            .map(|&place| &self.sent[place])
            .filter(move |sent| sent.kind == kind && player.is_spelt(&sent.player))
    }

    /// Whether the program has ever sent or fetched mail. An address at a well-known provider is not enough to opt in.
    pub fn is_in_use(&self) -> bool {
        self.fetched_at.is_some() || self.sent.iter().any(|sent| sent.progress != SendProgress::SentByHand)
    }

    pub fn can_fetch(&self, opened: &CampaignFile) -> bool {
        self.is_in_use() && opened.mail_account().is_ok_and(|account| account.fetch.is_ok())
    }

    pub fn has(&self, key: &MailKey) -> bool {
        self.attempts_at(key).next().is_some()
    }

    /// Says whether a mail has been sent. Its `digest` is worked out only if there has been an attempt.
    pub(super) fn state(&self, key: &MailKey, digest: impl FnOnce() -> String) -> MailState {
        match self.attempts_at(key).last() {
            None => MailState::Unsent,
            Some(last) if last.digest != digest() => MailState::Changed,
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

    /// Returns when a player was told of a doubt, and how many mails had come from them by then.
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
        self.doubts.push(WaitRecord { month, key: doubt.into(), since: now.as_second(), mails });
        self.save()
    }

    /// Records the month's holds. Returns when the oldest began, of those that the referee has had no mail about.
    pub fn note_holds(
        &mut self,
        month: Month,
        codes: &[&str],
        now: Timestamp,
    ) -> Result<Option<Timestamp>, Failure> {
        let stuck = MailKey { month, kind: MailKind::Stuck, player: Name::default() };
        let told = self.attempts_at(&stuck).map(|sent| sent.at).max();
        let month = month.to_string();
        let had = self.holds.len();
        self.holds.retain(|noted| noted.month == month && codes.contains(&noted.key.as_str()));
        let mut is_changed = self.holds.len() != had;
        for &code in codes {
            if self.holds.iter().all(|noted| noted.key != code) {
                let since = now.as_second();
                self.holds.push(WaitRecord { month: month.clone(), key: code.into(), since, mails: 0 });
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

    /// Counts the versions of a mail that have certainly been sent.
    pub(super) fn edition(&self, key: &MailKey) -> usize {
        self.attempts_at(key).filter(|sent| sent.progress != SendProgress::Begun).count()
    }

    /// Adds an attempt to the record, without saving the record.
    pub(super) fn add(
        &mut self,
        key: &MailKey,
        contents: RecordedContents,
        progress: SendProgress,
        at: Timestamp,
    ) {
        self.by_month.entry(key.month.to_string()).or_default().push(self.sent.len());
        self.sent.push(SendAttempt {
            month: key.month.to_string(),
            kind: key.kind,
            player: key.player.to_string(),
            digest: contents.digest,
            at: at.as_second(),
            progress,
            fingerprint: Some(contents.fingerprint),
            workbook: contents.workbook,
        });
    }

    /// Saves the result of the last attempt. `None` removes the attempt, since the mail is known not to have gone.
    pub(super) fn end(&mut self, progress: Option<SendProgress>) -> Result<(), Failure> {
        if let Some(progress) = progress {
            self.sent.last_mut().into_iter().for_each(|begun| begun.progress = progress);
        } else if let Some(begun) = self.sent.pop() {
            self.by_month.entry(begun.month).or_default().pop();
        }
        self.save()
    }

    /// Returns when each player was first sent the month's form, and whether it was sent by hand.
    pub(super) fn forms_sent(&self, month: Month) -> Vec<(Timestamp, bool)> {
        let month = month.to_string();
        let mut players = HashSet::new();
        let reports = self.sent.iter().filter(|sent| sent.month == month && sent.kind == MailKind::Report);
        let when = |sent: &SendAttempt| {
            Some((Timestamp::from_second(sent.at).ok()?, sent.progress == SendProgress::SentByHand))
        };
        reports.filter(|sent| players.insert(&sent.player)).filter_map(when).collect()
    }

    /// Returns the latest month before `month` whose forms have gone out.
    pub(super) fn month_sent_before(&self, month: Month) -> Option<Month> {
        let reports = self.sent.iter().filter(|sent| sent.kind == MailKind::Report);
        reports.filter_map(|sent| Month::parse(&sent.month)).filter(|&sent| sent < month).max()
    }
}
