//! Cells, and the files that hold them: xlsx, ods, xls, CSV and hex maps. It also writes files safely.
//!
//! This room imports `base`, and `game` for the land on a map. It does not know what any sheet or column means.

mod apple_numbers;
mod calamine_values;
mod csv;
mod detect;
mod disk;
mod file_fault;
pub mod grid;
pub mod libreoffice;
pub mod maps;
pub mod ods;
pub mod other_programs;
mod package;
pub mod passthrough;
mod patience;
mod text;
mod writing;
pub mod xls;
mod xlsx;
mod xml;
pub mod zip_writer;

pub use csv::{ExpectedSheet, csv_files};
pub use disk::{
    are_the_same_zip, as_json, bytes_of, files_in, has_extension, is_litter, lock_file, name_of, paths_in,
    read_json,
};
pub use file_fault::FileFault;
pub use grid::SheetFilter;
pub use text::decode;
pub use xlsx::filled_down;

pub use writing::{Batch, Output, Overwrite, WrittenFiles, remove, write_record};

use std::path::Path;

use crate::base::Problem;
use grid::{Grid, MOST_FILE_BYTES};
use package::Package;

/// Reads a folder of CSV files, or a workbook in any supported format, whatever its extension says.
pub fn open(path: &Path, expected: &[ExpectedSheet]) -> Result<Grid, Problem> {
    if path.is_dir() {
        csv::read_folder(path, expected)
    } else {
        workbook(&path.display().to_string(), &bytes_of(path)?)
    }
}

pub fn workbook(file: &str, bytes: &[u8]) -> Result<Grid, Problem> {
    workbook_as(SheetFilter::Whole, file, bytes)
}

pub fn workbook_as(wanted: SheetFilter, file: &str, bytes: &[u8]) -> Result<Grid, Problem> {
    let mut grid = detect::grid(wanted, bytes).map_err(|fault| fault.about(file))?;
    if !matches!(wanted, SheetFilter::Whole) {
        undo_numbers_export(&mut grid);
    }
    Ok(Grid { file: file.into(), ..grid })
}

/// Takes out the sheets and titles that Apple Numbers has added to a player's workbook, and gives the sheets their names back.
fn undo_numbers_export(grid: &mut Grid) {
    grid.sheets.retain(|sheet| !apple_numbers::is_added(&sheet.name));
    for place in 0..grid.sheets.len() {
        let name = &grid.sheets[place].name;
        let former = apple_numbers::former_name(name);
        if former != name && grid.position(former).is_none() {
            grid.sheets[place].name = former.into();
        }
        if let Some(top) = grid.sheets[place].rows.first_mut() {
            top.cells.retain(|cell| !apple_numbers::is_table_title(&cell.value.as_text()));
        }
    }
}

/// Whether a workbook that has just been made is small enough to be read again.
pub fn is_within_limits(workbook: &[u8]) -> bool {
    workbook.len() as u64 <= MOST_FILE_BYTES && Package::open(workbook).is_ok()
}
