//! Options that several commands share.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::error::ErrorKind;

use crate::base::{Calendar, Month, Name, Word, file_slug, joined, tidy};
use crate::formats::{Batch, Output, Overwrite, WrittenFiles};
use crate::game::campaign::addresses;
use crate::game::state::Steward;
use crate::referee::campaign_file::Failure;
use crate::referee::correspondence::MonthSoFar;
use crate::referee::folder::{Folder, Lock};
use crate::tables::Strictness;

#[derive(Args)]
pub struct CampaignArg {
    /// The campaign's folder, a workbook, or a folder of CSV files [default: this folder]
    pub campaign: Option<PathBuf>,
}

impl CampaignArg {
    pub fn is_folder(&self) -> bool {
        Folder::is_given(self.campaign.as_deref())
    }

    /// The folder that it is, or is in.
    pub fn around(&self) -> PathBuf {
        Folder::around(self.campaign.as_deref())
    }

    pub fn find(&self) -> Result<Folder, Failure> {
        Folder::find(self.campaign.as_deref())
    }

    /// That of the campaign's folder, if that is what was given.
    pub fn lock(&self) -> Result<Option<Lock>, Failure> {
        self.is_folder().then(|| Lock::on(&self.around())).transpose()
    }

    /// For the commands of mail, which share one record however the campaign is named.
    pub fn month_so_far(&self) -> Result<(Lock, MonthSoFar), Failure> {
        Ok((Lock::on(&self.around())?, MonthSoFar::open(self.find()?)?))
    }
}

#[derive(Args)]
pub struct Leniency {
    /// Refuse and log an order or purchase that can't be understood, instead of stopping
    #[arg(long)]
    pub lenient: bool,
}

impl Leniency {
    pub fn strictness(&self) -> Strictness {
        if self.lenient { Strictness::Lenient } else { Strictness::Strict }
    }
}

#[derive(Args)]
pub struct ReturnPaths {
    /// A player's returned workbook, a saved mail that carries one, or a folder of them; several may follow
    #[arg(long, value_name = "PATH")]
    pub orders: Vec<PathBuf>,
}

#[derive(Args, Default)]
pub struct Destination {
    /// The folder to write to, made if missing [default: beside the input]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace outputs that exist and differ, keeping the old ones in replaced/
    #[arg(long)]
    pub force: bool,
}

impl Destination {
    pub fn folder(&self, campaign: &Folder) -> PathBuf {
        self.out.clone().unwrap_or_else(|| campaign.path.clone())
    }

    /// For a command that reads a month and writes what follows from it, from its start to its end.
    pub fn lock(&self, which: &CampaignArg) -> Result<[Option<Lock>; 2], Failure> {
        let (campaign, around) = (which.lock()?, which.around());
        let folder = self.out.as_ref().unwrap_or(&around);
        let is_locked = campaign.is_some() && Output::is_same_place(folder, &around);
        Ok([campaign, (!is_locked).then(|| Lock::to_write_in(folder)).transpose()?])
    }

    /// For a command that needs the lock only while it writes.
    pub fn write(
        &self,
        outputs: Vec<Output>,
        folder: &Path,
        inputs: &[PathBuf],
    ) -> Result<WrittenFiles, Failure> {
        let _lock = Lock::to_write_in(folder)?;
        self.batch(outputs, folder, inputs).write()
    }

    pub fn batch(&self, outputs: Vec<Output>, folder: &Path, inputs: &[PathBuf]) -> Batch {
        let overwrite = if self.force { Overwrite::Keeping } else { Overwrite::Never };
        Batch { outputs, folder: folder.into(), inputs: inputs.into(), overwrite, ..Batch::default() }
    }
}

pub fn name(text: &str) -> Result<Name, &'static str> {
    match text {
        _ if file_slug(text).is_empty() => Err("it needs a letter or a digit"),
        _ if text.chars().count() > 200 => Err("it is longer than 200 characters"),
        _ => Ok(Name::new(text)),
    }
}

/// A blank one is none, so that it can hold a place in a list.
pub fn email(text: &str) -> Result<String, &'static str> {
    let is_sound = |typed: &String| typed.is_empty() || !addresses(typed).is_empty() && typed.len() <= 1_000;
    Some(tidy(text)).filter(is_sound).ok_or("write it like ada@example.org")
}

pub fn month(text: &str) -> Result<Month, &'static str> {
    Calendar::default().read(text).ok_or("write it as year and month, like 1247-03")
}

pub fn wrong_usage(cause: impl Display) -> clap::Error {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{cause}\n"))
}

pub fn steward(text: &str) -> Result<Steward, String> {
    Steward::parse(text).ok_or_else(|| format!("it must be {}", joined(Steward::words(), "or")))
}
