//! Says where a month's returns are, and by which rules they are sorted.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::form_origins::{FormHistory, WrittenWorkbook};
use super::lines_mail::LinesMail;
use super::mail_text::MailText;
use crate::base::Failure;
use crate::formats::Output;
use crate::referee::campaign_file::{CampaignFile, Editions, WorkbookSource};
use crate::tables::Strictness;

/// Where a month's returns are, and the rules by which they are sorted.
#[derive(Clone, Default)]
pub struct ReturnFiles {
    pub paths: Vec<PathBuf>,
    /// The files that the library was given as bytes. Each outranks those before it.
    pub in_memory: Vec<Arc<Output>>,
    /// The files that each earlier `redo` was given, in turn. Each outranks any earlier return from its player.
    pub late: Vec<Vec<PathBuf>>,
    /// The files and folders that this `redo` is given, which outrank those in `late`.
    pub given_now: Vec<PathBuf>,
    /// The mails of which only the text counted, when a turn of an older release is redone.
    pub letters: Vec<PathBuf>,
    /// The texts that a turn took from the mails, when that turn is redone.
    pub mail_texts: Vec<MailText>,
    /// The digests of the mails whose texts are not to be read again, since `mail_texts` or the workbook has them.
    pub taken_in: Vec<String>,
    /// The lines that a turn or a collection read, when it is redone. They are not read from the mails again.
    pub lines: Vec<LinesMail>,
    /// The keys of the mails and text files whose lines have been collected this month.
    pub lines_collected: Vec<String>,
    /// The text files that counted last month, and that nothing has cleared away since.
    pub left_over: Vec<PathBuf>,
    /// Whether `collect` is reading the files, which takes unconfirmed lines too.
    pub is_collecting: bool,
    /// Whether `redo` is reading the files, in which case returns for other months are ignored.
    pub is_replay: bool,
    /// Whether a return takes the place of one that was collected, as it does for `run` and for a turn that is redone.
    pub outrank_collected: bool,

    /// Whether the files are a folder's inbox. Nobody has looked at that mail, so the program screens it itself.
    pub in_folder: bool,
    pub strictness: Strictness,
    /// The archive's record of what went out to the players, if there is a folder to have one.
    pub editions: Option<Editions>,
    /// The month's workbooks as the program wrote them, from its turn's to its last collection's.
    pub as_written: Vec<WrittenWorkbook>,
}

impl ReturnFiles {
    pub(super) fn all(&self) -> Vec<PathBuf> {
        let late = self.late.iter().flatten().chain(&self.given_now);
        self.paths.iter().chain(late).chain(&self.letters).cloned().collect()
    }

    pub fn is_given_now(&self, file: &Path) -> bool {
        self.given_now.iter().any(|given| file.starts_with(given))
    }

    /// Adds a file that is not on disk. If its name is taken, it goes in a numbered folder, as in the archive.
    pub fn add_from_memory(&mut self, mut file: Output) {
        if self.in_memory.iter().any(|earlier| earlier.path == file.path) {
            file.path = format!("{}/{}", self.in_memory.len() + 1, file.path.display()).into();
        }
        self.in_memory.push(Arc::new(file));
    }

    /// Returns 0 for a file that came in time, and a higher rank for each later `redo` or file in memory.
    pub fn rank_of(&self, file: &Path) -> usize {
        let has_it = |given: &Vec<PathBuf>| given.iter().any(|path| file.starts_with(path));
        let rounds: Vec<&Vec<PathBuf>> = self.late.iter().chain([&self.given_now]).collect();
        let in_memory = || self.in_memory.iter().position(|given| given.path == file);
        rounds.into_iter().rposition(has_it).or_else(in_memory).map_or(0, |round| round + 1)
    }

    pub(super) fn history<'a>(
        &'a self,
        now: &'a CampaignFile,
        source: WorkbookSource<'a>,
    ) -> Result<FormHistory<'a>, Failure> {
        FormHistory::new(now, source, self.editions.as_ref(), &self.as_written)
    }
}
