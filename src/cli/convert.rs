//! `hexreeve convert`.

use std::path::{Path, PathBuf};

use super::options::Destination;
use super::outcome::Outcome;
use crate::formats::{self, Output};
use crate::referee::campaign_file::{CampaignFile, Failure};
use crate::referee::folder::Folder;
use crate::referee::next_command::NextCommand;
use crate::tables::Strictness;

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// The campaign's folder, a workbook, or a folder of CSV files
    from: PathBuf,
    /// A name that ends in .xlsx, or else the folder for the CSV files
    #[arg(value_parser = target)]
    to: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

fn has_extension(path: &Path, kinds: &[&str]) -> bool {
    path.extension().is_some_and(|kind| kinds.iter().any(|known| kind.eq_ignore_ascii_case(known)))
}

fn target(text: &str) -> Result<PathBuf, &'static str> {
    let is_other_file = has_extension(Path::new(text), &["ods", "xls", "xlsm", "csv"]);
    if is_other_file || text.is_empty() {
        Err("give a name that ends in .xlsx, or a folder")
    } else {
        Ok(text.into())
    }
}

pub fn run(arguments: &ConvertArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let from = Folder::find(Some(&arguments.from))?;
    outcome.problems = from.open_elsewhere();
    let mut opened = CampaignFile::open(&from.workbook, Strictness::Strict)?;
    let to = arguments.destination.out.clone().unwrap_or_default().join(&arguments.to);
    let (outputs, folder) = if has_extension(&to, &["xlsx"]) {
        (vec![Output { path: to.clone(), bytes: opened.workbook()? }], to.parent().unwrap_or(Path::new("")))
    } else {
        let sheets = formats::csv_files(&opened.plain_sheets()?);
        (
            sheets.into_iter().map(|(name, bytes)| Output { path: to.join(name), bytes }).collect(),
            to.as_path(),
        )
    };
    outcome.problems.extend(opened.problems());
    outcome.written = arguments.destination.write(outputs, folder, std::slice::from_ref(&from.workbook))?;
    outcome.next = NextCommand::if_whole(&from);

    outcome.tell_of_upgrade(opened.format);
    let cause = "this file was already in the folder, and will be read as a sheet of the campaign";
    outcome.warn_of_leftovers(&to, "csv", cause, "delete it if the workbook no longer has that sheet");
    Ok(())
}
