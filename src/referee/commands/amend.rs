//! Changes the open month and writes it again, which `join`, `leave` and `rename` all do.

use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::findings::Findings;
use crate::base::{Failure, Fault, Place, Problem};
use crate::formats::{Batch, Output, Overwrite, WrittenFiles, has_extension, name_of};
use crate::referee::campaign_file::CampaignFile;
use crate::referee::next_command::NextCommand;

pub struct Amended<T> {
    pub opened: CampaignFile,
    /// What the change itself returned.
    pub result: T,
    pub rewrote_csv_files: bool,
}

/// Opens the month, makes a change, and writes the month in place of the old one, or else to the destination's folder.
pub fn amend<T>(
    given: Option<&Path>,
    destination: &Destination,
    found: &mut Findings,
    change: impl FnOnce(&mut CampaignFile) -> Result<T, Failure>,
) -> Result<Amended<T>, Failure> {
    let _locks = destination.lock(given)?;
    let (campaign, mut opened) = found.open(given)?;
    campaign.check_name(&opened)?;
    let result = change(&mut opened)?;
    opened.check_players()?;

    let input = &campaign.workbook;
    let folder = destination.folder(&campaign);
    let is_in_place = destination.out.is_none();
    let mut batch = destination.batch(&folder, [input]);
    if is_in_place {
        batch = Batch { inputs: Vec::new(), overwrite: Overwrite::Keeping, ..batch };
    }
    let rewrote_csv_files = is_in_place && input.is_dir();
    let is_xlsx = has_extension(input, &["xlsx"]);
    if rewrote_csv_files {
        batch.outputs = opened.csv_files(input)?;
    } else {
        let name = if input.is_dir() { PathBuf::from(opened.stem()) } else { name_of(input).into() };
        let path =
            if is_in_place && is_xlsx { input.clone() } else { folder.join(name).with_extension("xlsx") };
        batch.outputs.push(Output { path, bytes: opened.workbook()? });
    }
    found.problems.extend(opened.problems());
    // An xlsx takes the place of a workbook that was in another format.
    let retired = (is_in_place && !is_xlsx && !rewrote_csv_files).then_some(input);
    retired.into_iter().try_for_each(|path| WrittenFiles::may_retire(path))?;
    found.written = batch.write()?;
    retired.into_iter().try_for_each(|path| found.written.retire(path, &folder))?;
    found.next = NextCommand::in_folder(&folder);
    Ok(Amended { opened, result, rewrote_csv_files })
}

/// Makes the failure of a change that can't be made to a workbook.
pub fn refusal(opened: &CampaignFile, fault: Fault) -> Failure {
    Problem::at(Place::file(opened.layout.file()), fault).into()
}
