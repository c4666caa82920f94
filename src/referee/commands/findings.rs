//! Keeps what a command has found and written so far.

use std::path::Path;

use crate::base::{Code, Failure, Place, Problem};
use crate::formats::{self, WrittenFiles};
use crate::referee::campaign_file::CampaignFile;
use crate::referee::folder::Folder;
use crate::referee::next_command::NextCommand;
use crate::tables::Strictness;

/// The problems and files of a command. The command adds to them as it goes, so they are known even if it fails.
#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub written: WrittenFiles,
    pub has_failed: bool,
    pub next: Option<NextCommand>,
}

impl Findings {
    /// Finds and reads the campaign that was given, and warns if its workbook is open in another program.
    pub fn open(&mut self, given: Option<&Path>) -> Result<(Folder, CampaignFile), Failure> {
        let folder = Folder::find(given)?;
        self.problems = folder.open_elsewhere();
        let mut opened = CampaignFile::open(&folder.workbook, Strictness::Strict)?;
        opened.past = folder.past_months();
        Ok((folder, opened))
    }

    /// Adds problems that do not undo the work already done. Any error among them fails the command.
    pub fn report(&mut self, problems: Vec<Problem>) {
        self.has_failed |= problems.iter().any(Problem::is_error);
        self.problems.extend(problems);
    }

    /// Warns of each file in the folder that has that ending and that the command did not write.
    pub fn warn_of_leftovers(&mut self, folder: &Path, ending: &str, cause: &str, cure: &str) {
        for path in formats::paths_in(folder, ending).unwrap_or_default() {
            if !self.written.paths.contains(&path) {
                let place = Place::file(path.display());
                self.problems.push(Problem::warning(Code::StrayFile, place, cause, cure));
            }
        }
    }
}
