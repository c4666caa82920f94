//! The public Rust API. All of it is promised for good, so it is small.

use std::path::{Path, PathBuf};

use crate::base::Problem;
use crate::formats::{Batch, Output};
use crate::referee::campaign_file::{CampaignFile, PlayedMonth, Recipients};
use crate::referee::folder::Lock;
use crate::referee::returns::MonthReturns;
use crate::tables::Strictness;

/// A campaign at the start of a month, with everything that the referee has added to its workbook.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    opened: CampaignFile,
    /// The file that it was opened from, which is never replaced.
    input: PathBuf,
    warnings: Vec<Problem>,
}

/// Why a campaign could not be opened, resolved or saved.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct Error {
    problems: Vec<Problem>,
}

impl Error {
    /// Every problem found, in sheet order. At least one is an error.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

fn error(problems: Vec<Problem>) -> Error {
    Error { problems }
}

impl Campaign {
    /// Reads an `.xlsx`, `.xlsm`, `.ods` or `.xls` workbook, or a folder with one `.csv` per sheet.
    ///
    /// # Errors
    /// If it can't be read, or anything in it can't be understood or can't be true.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let opened = CampaignFile::open(path.as_ref(), Strictness::Strict).map_err(error)?;
        Ok(Self { warnings: opened.problems(), opened, input: path.as_ref().into() })
    }

    /// The campaign's name.
    pub fn name(&self) -> &str {
        &self.opened.campaign.name
    }

    /// The year of the month to be resolved next.
    pub fn year(&self) -> i64 {
        self.opened.campaign.state.month.year
    }

    /// The month to be resolved next, from 1 to the number of months in the campaign's year.
    pub fn month(&self) -> u8 {
        self.opened.campaign.state.month.number
    }

    /// The warnings from opening the campaign, or from resolving the month that led to it.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// What may go wrong in the month ahead. It gives no hidden roll away.
    pub fn check(&self) -> Vec<Problem> {
        let mut opened = self.opened.clone();
        opened.check().err().unwrap_or_else(|| opened.problems())
    }

    /// Resolves the month, and returns the campaign at the start of the next.
    ///
    /// # Errors
    /// If the Dice sheet holds a result that its dice can't show, or the new month is past a limit.
    pub fn resolve(&self) -> Result<Self, Error> {
        let played = PlayedMonth::play(
            self.opened.clone(),
            &MonthReturns::default(),
            Path::new(""),
            Recipients::RefereeAlone,
        );
        let played = played.map_err(error)?;
        Ok(Self {
            opened: PlayedMonth::next(&played.workbook).map_err(error)?,
            input: self.input.clone(),
            warnings: played.problems,
        })
    }

    /// Writes the campaign as an `.xlsx` workbook, whole or not at all.
    ///
    /// # Errors
    /// If the file can't be written, or already exists and differs.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let output =
            Output { path: path.as_ref().into(), bytes: self.opened.clone().workbook().map_err(error)? };
        let _lock = Lock::to_write_in(output.path.parent().unwrap_or(Path::new(""))).map_err(error)?;
        Batch { outputs: vec![output], inputs: vec![self.input.clone()], ..Batch::default() }
            .write()
            .map(drop)
            .map_err(error)
    }
}
