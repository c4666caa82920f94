//! The Map sheet.

use rust_xlsxwriter::{Workbook, XlsxError};

use crate::view::atlas::Atlas;

/// Adds a sheet named Map after those that the workbook has so far.
pub fn add_sheet(workbook: &mut Workbook, atlas: &Atlas) -> Result<(), XlsxError> {
    workbook.add_worksheet().set_name("Map")?.write_string(0, 0, &atlas.title)?;
    Ok(())
}
