//! The archive's record of what has gone out to the players: the text of each mail and draft, and the workbook
//! that it was made from.
//!
//! The texts let a quotation in a reply be recognised. The workbooks show what has been renamed or typed since a form
//! was made, which offers its player saw, and whether a report has changed. No record is ever replaced.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::conversions::{self, ARCHIVE};
use super::opened::stem_of;
use crate::base::{Failure, Month, digest};
use crate::formats::{self, Output, SheetFilter, as_json, name_of, read_json};
use crate::game::campaign::CampaignData;
use crate::mail::Author;
use crate::mail::compose::message::Mail;
use crate::mail::unpack::{self, Words, html_as_text};

/// Names an archived copy of a workbook. Later releases must read this, so a field may be added but never changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The name of the workbook's file, without the extension.
    pub name: String,
    pub digest: String,
}

/// The record of the mails that one command made, as it is stored in `archive/sent/`.
#[derive(Serialize, Deserialize)]
pub struct Edition {
    pub campaign: String,
    /// A digest of the Seed, which tells one campaign from another whatever each is called.
    seed: String,
    /// The day on which the mails were made, by UTC, as in "2027-01-15".
    pub day: String,
    /// The workbook that the forms were made from. It is `None` if none of the mails has a form.
    pub workbook: Option<Snapshot>,
    /// Whether an older release made the mails. If so, only their texts and the workbook that it wrote are known.
    pub is_adopted: bool,
    pub mails: Vec<RecordedMail>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct RecordedMail {
    pub player: String,
    /// The text that the mail's Message-ID begins with.
    pub fingerprint: String,
    /// The Edition on the Stamp of the mail's form, if the mail has a form.
    pub form: Option<String>,
    pub subject: String,
    pub text: String,
    pub html: Option<String>,
    /// For a receipt, the keys of its player's mails that had come when it was made, and the digests of their form.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<String>,
}

impl From<&Mail> for RecordedMail {
    fn from(mail: &Mail) -> Self {
        Self {
            player: mail.addressee.to_string(),
            fingerprint: mail.fingerprint(),
            form: mail.edition.clone(),
            subject: mail.subject.clone(),
            text: mail.text.clone(),
            html: mail.html.clone(),
            covers: mail.covers.clone(),
        }
    }
}

/// Reads and adds to the editions in the archive of one campaign folder.
#[derive(Clone)]
pub struct Editions {
    pub folder: PathBuf,
}

fn seed_digest(campaign: &CampaignData) -> String {
    digest(&[campaign.seed.as_bytes()])
}

impl Edition {
    fn new(campaign: &CampaignData, workbook: Option<Snapshot>, mails: Vec<RecordedMail>) -> Self {
        let day = Timestamp::now().to_zoned_datetime(TimeZone::UTC).date().to_string();
        let seed = seed_digest(campaign);
        Self { campaign: campaign.name.to_string(), seed, day, workbook, is_adopted: false, mails }
    }
}

impl Snapshot {
    pub fn from_workbook(workbook: &Output) -> Self {
        let name = workbook.path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, digest: workbook.digest() }
    }
}

impl Editions {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(ARCHIVE).join(name)
    }

    fn record(&self, month: Month, number: usize) -> PathBuf {
        self.path(&format!("sent/{month}-{number}.json"))
    }

    /// Lists the month and number of each edition in the archive, oldest first.
    fn records(&self) -> Vec<(Month, usize)> {
        let parsed = |path: &PathBuf| {
            let name = name_of(path);
            let (month, number) = name.strip_suffix(".json")?.rsplit_once('-')?;
            Some((Month::parse(month)?, number.parse().ok()?))
        };
        let paths = formats::paths_in(&self.path("sent"), "json").unwrap_or_default();
        let mut records: Vec<(Month, usize)> = paths.iter().filter_map(parsed).collect();
        records.sort();
        records
    }

    /// Lists the months that have any edition, oldest first.
    pub fn months(&self) -> Vec<Month> {
        let mut months: Vec<Month> = self.records().into_iter().map(|(month, _)| month).collect();
        months.dedup();
        months
    }

    /// Reads a month's editions, oldest first, leaving out any whose Seed and campaign name both differ.
    pub fn of_month(&self, month: Month, campaign: &CampaignData) -> Result<Vec<Edition>, Failure> {
        let mut editions = Vec::new();
        for (_, number) in self.records().into_iter().filter(|record| record.0 == month) {
            editions.extend(read_json::<Edition>(&self.record(month, number))?);
        }
        let seed = seed_digest(campaign);
        editions.retain(|edition| edition.seed == seed || *edition.campaign == *campaign.name);
        Ok(editions)
    }

    /// Finds the archive's copy of the workbook that forms were last made from, even if the original is gone.
    pub fn last_workbook(&self) -> Option<PathBuf> {
        let workbook = |(month, number)| read_json::<Edition>(&self.record(month, number)).ok()??.workbook;
        self.records().into_iter().rev().find_map(workbook).map(|snapshot| self.locate(&snapshot))
    }

    /// Returns the text of each mail of the month, so that quotations of those mails can be found in replies.
    pub fn texts(&self, month: Month, campaign: &CampaignData) -> Vec<String> {
        let editions = self.of_month(month, campaign).unwrap_or_default();
        if editions.is_empty() {
            return self.drafted(month, campaign);
        }
        let mails = editions.into_par_iter().flat_map(|edition| edition.mails);
        mails
            .flat_map_iter(|mail| [mail.text].into_iter().chain(mail.html.as_deref().map(html_as_text)))
            .collect()
    }

    /// Reads the texts of the drafts in a month's folder, which are the only texts that older releases kept.
    fn drafted(&self, month: Month, campaign: &CampaignData) -> Vec<String> {
        let folder = self.folder.join(stem_of(&campaign.name, month));
        let drafts = [folder.join("replies"), folder]
            .map(|folder| formats::paths_in(&folder, "eml").unwrap_or_default());
        let texts = |draft: &PathBuf| {
            let bytes = formats::bytes_of(draft).unwrap_or_default();
            let found = unpack::deliveries(draft, false, &bytes, SheetFilter::Sheets(|_| false));
            let words = found.iter().flat_map(|mail| &mail.words);
            let own = words.filter(|it| it.postmark.author == Author::Ourselves);
            own.flat_map(Words::both_texts).filter(|text| !text.trim().is_empty()).collect::<Vec<_>>()
        };
        drafts.iter().flatten().flat_map(texts).collect()
    }

    /// Returns what an older release made for this month: the texts of its drafts, and the workbook that it wrote.
    pub fn unrecorded(&self, campaign: &CampaignData) -> Result<(Vec<String>, Option<Snapshot>), Failure> {
        let month = campaign.state.month;
        Ok(match self.of_month(month, campaign)?.into_iter().next() {
            Some(first) if first.is_adopted => {
                (first.mails.into_iter().map(|mail| mail.text).collect(), first.workbook)
            }
            Some(_) => (Vec::new(), None),
            None => {
                let path = self.as_written(&stem_of(&campaign.name, month));
                let written = formats::bytes_of(&path).ok().map(|bytes| Output { path, bytes });
                (self.drafted(month, campaign), written.as_ref().map(Snapshot::from_workbook))
            }
        })
    }

    /// Records the mails that are not recorded yet, with a snapshot of `workbook` if any has a form. What an older
    /// release made for the month is recorded first, since its drafts may be about to be replaced. The new records are
    /// added to `pending`, which holds the archive files that the command is about to write.
    pub fn add<'a>(
        &self,
        campaign: &CampaignData,
        workbook: &Output,
        mails: impl IntoIterator<Item = &'a Mail>,
        pending: &mut Vec<Output>,
    ) -> Result<(), Failure> {
        let known = self.of_month(campaign.state.month, campaign)?;
        if known.is_empty() {
            let (texts, workbook) = self.unrecorded(campaign)?;
            let mails: Vec<_> =
                texts.into_iter().map(|text| RecordedMail { text, ..RecordedMail::default() }).collect();
            if workbook.is_some() || !mails.is_empty() {
                let adopted = Edition { is_adopted: true, ..Edition::new(campaign, workbook, mails) };
                self.write(adopted, campaign, pending);
            }
        }
        let mut mails: Vec<RecordedMail> = mails.into_iter().map(RecordedMail::from).collect();
        mails.retain(|mail| !known.iter().any(|edition| edition.mails.contains(mail)));
        if !mails.is_empty() {
            let workbook = mails.iter().any(|mail| mail.form.is_some()).then(|| self.keep(workbook, pending));
            self.write(Edition::new(campaign, workbook, mails), campaign, pending);
        }
        Ok(())
    }

    fn write(&self, edition: Edition, campaign: &CampaignData, pending: &mut Vec<Output>) {
        let is_free = |path: &PathBuf| !path.exists() && pending.iter().all(|file| file.path != *path);
        let path =
            (1..).map(|number| self.record(campaign.state.month, number)).find(is_free).unwrap_or_default();
        pending.push(Output { path, bytes: as_json(&edition) });
    }

    /// Returns the path of the archive's copy of the named workbook, as the program wrote that workbook.
    pub fn as_written(&self, name: &str) -> PathBuf {
        self.path(&format!("{name}.xlsx"))
    }

    fn snapshot_path(&self, digest: &str) -> PathBuf {
        self.path(&format!("editions/{digest}.xlsx"))
    }

    pub fn locate(&self, Snapshot { name, digest }: &Snapshot) -> PathBuf {
        let own = self.snapshot_path(digest);
        if own.exists() { own } else { self.as_written(name) }
    }

    /// Takes a snapshot of a workbook. An unedited workbook is in the archive already, and is not copied again.
    pub fn keep(&self, workbook: &Output, pending: &mut Vec<Output>) -> Snapshot {
        let snapshot = Snapshot::from_workbook(workbook);
        conversions::keep(&self.folder, &snapshot.digest, pending);
        let as_written = self.as_written(&snapshot.name);
        let is_pending = pending.iter().any(|file| file.path == as_written && file.bytes == workbook.bytes);
        if !is_pending && !formats::bytes_of(&as_written).is_ok_and(|bytes| bytes == workbook.bytes) {
            self.keep_apart(workbook.bytes.clone(), pending);
        }
        snapshot
    }

    /// Stores the xlsx copy that has been made of an ods or xls workbook, so that reading it again needs no LibreOffice.
    pub fn keep_conversion(&self, workbook: &Path, pending: &mut Vec<Output>) {
        if !formats::zip_writer::is_as_the_program_wrote_it(workbook)
            && let Ok(bytes) = formats::bytes_of(workbook)
        {
            conversions::keep(&self.folder, &digest(&[&bytes]), pending);
        }
    }

    /// Stores a workbook that the program has just written. A different copy under that name becomes a snapshot.
    pub fn keep_as_written(&self, workbook: &Output, pending: &mut Vec<Output>) {
        let path = self.as_written(&workbook.path.file_stem().unwrap_or_default().to_string_lossy());
        if let Some(old) = formats::bytes_of(&path).ok().filter(|old| *old != workbook.bytes) {
            self.keep_apart(old, pending);
        }
        pending.push(Output { path, bytes: workbook.bytes.clone() });
    }

    fn keep_apart(&self, bytes: Vec<u8>, pending: &mut Vec<Output>) {
        let path = self.snapshot_path(&digest(&[&bytes]));
        if !path.exists() && pending.iter().all(|file| file.path != path) {
            pending.push(Output { path, bytes });
        }
    }
}
