//! Keeps what each workbook was made from, and a copy of it as it was written, for `redo`.
//!
//! For `NAME.xlsx` there are `archive/NAME.xlsx` and `archive/NAME.json`. Returns are in a folder named after
//! their month. None is ever replaced, and a record's lists of them are only ever added to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::months::MonthFile;
use crate::base::{Awaits, Failure, Month, Place, Problem, digest};
use crate::formats::{self, Output, as_json, name_of, read_json};
use crate::game::campaign::CampaignData;
use crate::referee::campaign_file::{ARCHIVE, CampaignFile, Editions, Snapshot};
use crate::referee::returns::{
    LinesMail, MailText, MonthReturns, MonthWorkbook, ReturnFiles, Standing, WrittenWorkbook,
};
use crate::tables::Strictness;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Says how a workbook was made. Later releases must read this, so a field may be added but never changed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ArchiveRecord {
    /// The month that was resolved or collected.
    month: String,
    /// The name of the workbook that was read.
    pub input: String,
    /// The digest of the workbook that was read, if returns were collected into a copy of it.
    pub input_digest: Option<String>,
    /// The path, within the archive, of each file with a return that has ever counted.
    pub returns: Vec<String>,
    /// The paths of the mails of which only the text counted, as a letter. A record with `mail_texts` ignores them.
    #[serde(default)]
    letters: Vec<String>,
    /// The digests of all the files that can leave the inbox, because the archive has them.
    pub spent: Vec<String>,
    pub lenient: bool,
    pub in_folder: bool,
    pub unattended: Option<Unattended>,

    /// The release that made the workbook. Records of formats 1 and 2 lack this field and all those below.
    release: Option<String>,
    /// A snapshot of the workbook that was read, as it was at the time.
    pub input_snapshot: Option<Snapshot>,
    /// The day from which the next Deadline was counted, if the month had one.
    resolved_on: Option<String>,
    /// Whether the month was resolved as the game's last, by `turn --last`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_made_last: bool,
    /// Each return that has ever counted.
    #[serde(default)]
    pub counted: Vec<CountedReturn>,
    /// The files among `returns` that came late, in one list for each `redo` that was given any.
    #[serde(default)]
    late: Vec<Vec<String>>,
    /// The texts that were taken from the players' mails.
    #[serde(rename = "said")]
    mail_texts: Option<Vec<MailText>>,
    /// The digests of the files that have been read, whose texts are not to be taken again.
    #[serde(default)]
    taken_in: Vec<String>,
    /// The rows of the returns that were refused, and the holds that were passed.
    #[serde(default)]
    excused: Vec<String>,
    /// The lines of the players' mails and text files, as they were read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lines: Vec<LinesMail>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CountedReturn {
    pub player: String,
    /// The file that the return is in, which is one of the record's `returns`.
    pub file: String,
    /// The digest of the form's rows.
    pub digest: String,
}

/// The extra facts that are recorded for a month that `run` resolved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Unattended {
    /// The time at which the month was resolved, in seconds from 1970.
    pub at: i64,
    /// The players whose reports `run` is to send.
    pub players: Vec<String>,
    /// The text of the mail that `run` is to send to the referee.
    pub summary: String,
}

impl ArchiveRecord {
    pub fn new(month: Month, input: &Path, files: &ReturnFiles) -> Self {
        let input = name_of(input);
        Self { month: month.to_string(), input, in_folder: files.in_folder, ..Self::default() }
    }

    pub fn month(&self) -> Option<Month> {
        Month::parse(&self.month)
    }

    /// Whether any form or line counted.
    pub fn has_returns(&self) -> bool {
        !self.returns.is_empty() || self.lines.iter().any(LinesMail::is_to_be_added)
    }

    pub fn is_from_an_older_release(&self) -> bool {
        self.release.as_deref() != Some(RELEASE)
    }

    pub fn resolved_on(&self) -> Option<Date> {
        self.resolved_on.as_ref()?.parse().ok()
    }

    /// Gives a campaign what the recorded turn had besides its workbook and returns: its day, and whether it was the last.
    pub fn set_up(&self, opened: &mut CampaignFile) {
        opened.campaign.mailing.count_deadline_from(self.resolved_on());
        if self.was_made_last {
            opened.end_with_this_month();
        }
    }

    pub fn set_resolved_on(&mut self, day: Option<Date>) {
        self.resolved_on = day.map(|day| day.to_string());
    }

    /// Gives `files` the mail texts and lines that this record holds, in place of whatever would be read from the mails now.
    pub fn with_its_words(&self, mut files: ReturnFiles) -> ReturnFiles {
        files.mail_texts = self.mail_texts.clone().unwrap_or_default();
        files.lines.clone_from(&self.lines);
        files.taken_in.extend(self.taken_in.iter().cloned());
        files
    }

    /// Whether a row of a return was refused before. A record of format 1 or 2 knows only that some may have been.
    pub fn has_refused(&self, row: &Place) -> bool {
        self.release.is_none() && self.lenient || self.excused.contains(&row_key(row))
    }

    /// Whether a hold was passed before. The releases of formats 1 and 2 only warned of what needed a correction.
    pub fn has_passed(&self, hold: &Problem) -> bool {
        self.release.is_none() && hold.awaits == Some(Awaits::Correction)
            || self.excused.contains(&hold_key(hold))
    }
}

/// Identifies a row by its file's name and its cell, since a return keeps its name in the archive but not its folder.
fn row_key(row: &Place) -> String {
    format!("{}, {}", name_of(row.file.as_deref().unwrap_or_default()), row.reference())
}

fn hold_key(hold: &Problem) -> String {
    format!("{} at {}", hold.code(), hold.place.reference())
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The campaign and returns that a turn or a collection was made from.
#[derive(Clone, Copy)]
pub struct TurnInputs<'a> {
    /// The campaign, with the month's returns merged into it.
    pub opened: &'a CampaignFile,
    pub files: &'a ReturnFiles,
    pub returns: &'a MonthReturns,
}

/// The `archive` folder, which keeps what each workbook was made from.
#[derive(Clone)]
pub struct Archive(Editions);

impl Archive {
    pub fn in_folder(folder: &Path) -> Self {
        Self(Editions::in_folder(folder))
    }

    pub fn editions(&self) -> &Editions {
        &self.0
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.folder.join(ARCHIVE).join(name)
    }

    fn beside(&self, workbook: &Path, ending: &str) -> PathBuf {
        self.path(&format!("{}.{ending}", workbook.file_stem().unwrap_or_default().to_string_lossy()))
    }

    /// Returns the path of the archive's copy of a workbook, as the program wrote that workbook.
    pub fn copy_of(&self, workbook: &Path) -> PathBuf {
        self.beside(workbook, "xlsx")
    }

    /// Whether a workbook's bytes differ from the archive's copy. Returns `None` if either can't be read.
    pub fn is_edited(&self, workbook: &Path) -> Option<bool> {
        Some(formats::bytes_of(&self.copy_of(workbook)).ok()? != formats::bytes_of(workbook).ok()?)
    }

    pub fn record_path(&self, workbook: &Path) -> PathBuf {
        self.beside(workbook, "json")
    }

    pub fn record_of(&self, workbook: &Path) -> Result<Option<ArchiveRecord>, Failure> {
        read_json(&self.record_path(workbook))
    }

    /// Finds the record of an earlier turn that resolved the open month, if there was one.
    pub fn record_of_turn(&self, opened: &CampaignFile) -> Option<ArchiveRecord> {
        let next = opened.stem_for(opened.campaign.state.next_month());
        let record = self.record_of(Path::new(&format!("{next}.xlsx"))).ok()??;
        (record.month() == Some(opened.campaign.state.month)).then_some(record)
    }

    /// Returns all that the archive knows of how a workbook was made, with no return files added yet.
    pub fn history_of(&self, workbook: &Path) -> ReturnFiles {
        let mut files = ReturnFiles { editions: Some(self.0.clone()), ..ReturnFiles::default() };
        let round = |file: &Path| MonthFile::parse(file).map_or(0, |file| file.round);
        let mut next = Some(PathBuf::from(workbook));
        while let Some(file) = next.take() {
            if round(&file) > 0
                && let Ok(Some(collection)) = self.record_of(&file)
            {
                files.taken_in.extend(collection.spent);
                files.lines_collected.extend(collection.lines.into_iter().map(|mail| mail.key));
                next = Some(self.0.folder.join(collection.input)).filter(|input| round(input) < round(&file));
            }
            if self.copy_of(&file).exists() {
                let workbook = MonthWorkbook::Stored(self.copy_of(&file));
                let collect_input = next.clone().map(MonthWorkbook::Stored);
                files.as_written.insert(0, WrittenWorkbook { workbook, collect_input });
            }
        }
        files
    }

    /// Keeps `old` as the month's `workbook` as it was written, if the archive has no copy of that month, as in a campaign's
    /// first. What has been renamed is found by comparing with such a copy.
    pub fn keep_if_only_copy(
        &self,
        workbook: &Path,
        old: &Path,
        campaign: &CampaignData,
    ) -> Result<(), Failure> {
        if self.copy_of(workbook).exists() || !self.0.of_month(campaign.state.month, campaign)?.is_empty() {
            return Ok(());
        }
        formats::write_record(
            self.copy_of(workbook),
            formats::bytes_of(old).map_err(|problem| vec![problem])?,
        )
    }

    /// Adds to `history` the returns, mail texts and options that the recorded turn or collection had.
    pub fn replay(&self, record: &ArchiveRecord, history: &ReturnFiles) -> ReturnFiles {
        let paths = |names: &[String]| names.iter().map(|name| self.path(name)).collect::<Vec<_>>();
        let late: Vec<Vec<PathBuf>> = record.late.iter().map(|round| paths(round)).collect();
        let mut in_time = paths(&record.returns);
        in_time.retain(|path| !late.iter().any(|round| round.contains(path)));
        let in_archive = |mail: &LinesMail| LinesMail {
            file: self.path(&mail.file).display().to_string(),
            ..mail.clone()
        };
        ReturnFiles {
            paths: in_time,
            late,
            lines: record.lines.iter().map(in_archive).collect(),
            letters: if record.mail_texts.is_none() { paths(&record.letters) } else { Vec::new() },
            is_replay: true,
            in_folder: record.in_folder,
            strictness: if record.lenient { Strictness::Lenient } else { Strictness::Strict },
            ..record.with_its_words(history.clone())
        }
    }

    /// Adds a turn's or a collection's returns to its record, and adds to `kept` each file that the archive lacks.
    /// Returns the digests of the files that can now leave the inbox.
    pub fn take_in(
        &self,
        record: &mut ArchiveRecord,
        &TurnInputs { opened, files, returns }: &TurnInputs,
        kept: &mut Vec<Output>,
    ) -> Result<Vec<String>, Failure> {
        let sorted = &returns.sorted;
        let stem = opened.stem();
        let mut spent = Vec::new();
        let mut late = Vec::new();
        let mut kept_as = HashMap::new();
        for path in &sorted.read {
            let counted = || sorted.counting().filter(|it| it.path == *path);
            let is_counted = counted().next().is_some();
            let is_here = |mail: &&LinesMail| mail.arrival.as_ref().is_some_and(|(own, _)| own == path);
            let mails = || sorted.lines.iter().filter(is_here).filter(|mail| !mail.lines.is_empty());
            let bytes = match formats::bytes_of(path) {
                Ok(bytes) => bytes,
                Err(problem) if is_counted => return Err(vec![problem]),
                // The unreadable file has been reported, and stays where it is.
                Err(_) => continue,
            };
            let own = digest(&[&bytes]);
            add(&mut record.taken_in, own.clone());
            let mut name = record.returns.iter().find(|name| self.path(name) == *path).cloned();
            if name.is_none() {
                spent.extend((!sorted.for_other_months.contains(path)).then_some(own));
                let has_lines = mails().any(|mail| mail.standing == Standing::Counts);
                let within = if is_counted || has_lines { stem.clone() } else { format!("{stem}/set-aside") };
                let file = self.keep(&within, &name_of(path), bytes, kept);
                kept_as.insert(path, file.clone());
                if is_counted {
                    late.extend((files.rank_of(path) > 0).then(|| file.clone()));
                    name = Some(file);
                }
            }
            for (file, returned) in name.iter().flat_map(|name| counted().map(move |it| (name, it))) {
                add(&mut record.returns, file.clone());
                let digest = returned.form.digest();
                if !record.counted.iter().any(|it| it.file == *file && it.digest == digest) {
                    let player = returned.player.name.to_string();
                    record.counted.push(CountedReturn { player, file: file.clone(), digest: digest.into() });
                }
            }
        }
        let mut has_late_lines = false;
        for mail in sorted.lines.iter().filter(|mail| !mail.is_collected && !mail.lines.is_empty()) {
            let Some((path, file)) = mail.arrival.as_ref().and_then(|(path, _)| kept_as.get_key_value(path))
            else {
                continue;
            };
            // A mail that came in a zip has its own name after the file's.
            let own_name = mail.file.strip_prefix(&path.display().to_string()).unwrap_or_default();
            record.lines.push(LinesMail { file: format!("{file}{own_name}"), ..mail.clone() });
            has_late_lines |= mail.round > 0;
        }
        record.late.extend((!late.is_empty() || has_late_lines).then_some(late));
        let texts = record.mail_texts.get_or_insert_default();
        sorted.mail_texts.iter().for_each(|words| add(texts, words.clone()));
        let problems = returns.problems(opened);
        let holds = problems.iter().filter(|problem| problem.awaits_referee()).map(hold_key);
        for key in holds.chain(returns.unreadable_rows(opened).iter().map(row_key)) {
            add(&mut record.excused, key);
        }
        record.lenient = files.strictness == Strictness::Lenient;
        record.release = Some(RELEASE.into());
        Ok(spent)
    }

    /// Archives a file and returns its path there. The Log cites returns by name, so a clash gets a numbered folder.
    fn keep(&self, within: &str, name: &str, bytes: Vec<u8>, kept: &mut Vec<Output>) -> String {
        let mut copy = Output { path: PathBuf::new(), bytes };
        let mut number = 0;
        loop {
            number += 1;
            let place =
                if number == 1 { format!("{within}/{name}") } else { format!("{within}/{number}/{name}") };
            copy.path = self.path(&place);
            match kept.iter().find(|other| other.path == copy.path) {
                Some(other) if other.bytes == copy.bytes => return place,
                None if !copy.path.exists() || copy.is_on_disk() => {
                    kept.push(copy);
                    return place;
                }
                _ => {}
            }
        }
    }

    pub fn entry(&self, workbook: &Path, record: &ArchiveRecord) -> Output {
        Output { path: self.record_path(workbook), bytes: as_json(record) }
    }
}
