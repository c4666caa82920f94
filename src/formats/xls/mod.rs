//! Reads the old xls format, from which calamine gives values but no formulas or formatting.

mod notes;
mod opening;
mod records;
mod striking;
mod strip_sheets;

pub use strip_sheets::strip_sheets;

use std::io::Cursor;

use calamine::{Dimensions, Reader, SheetType, SheetVisible, XlsError, Xlsx, XlsxError};

use super::grid::original::MACROS;
use super::grid::{Grid, MOST_SPANNED, Sheet};
use super::{FileFault, calamine_values};
use crate::base::{Address, Span};
use striking::Striking;

pub fn read(bytes: &[u8]) -> Result<Grid, FileFault> {
    let mut workbook = match opening::open(bytes) {
        Ok(workbook) => workbook,
        Err(XlsError::Password) => return Err(FileFault::Password),
        Err(_) if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) => {
            return Err(FileFault::Password);
        }
        // Other files, such as Word documents, have the same container but no Workbook stream.
        Err(XlsError::Cfb(error)) if error.to_string().contains("Workbook") => {
            return Err(FileFault::NotAWorkbook);
        }
        Err(_) => return Err(FileFault::Damaged),
    };
    let listed = workbook.sheets_metadata().to_vec();
    let mut left_behind = vec![(None, "any formulas, looks, links and charts of your own")];
    if records::has_macros(bytes) || listed.iter().any(|entry| entry.typ == SheetType::MacroSheet) {
        left_behind.push((None, MACROS));
    }
    let styles = calamine_values::styles();
    let mut grid =
        Grid { hides_percent_cells: true, other_format: Some("xls"), left_behind, styles, ..Grid::default() };
    let stream = records::stream(bytes).unwrap_or_default();
    let striking = Striking::read(&stream);
    let records_of = |place| records::sheets(&stream).nth(place).into_iter().flatten();
    for (place, entry) in listed.iter().enumerate().filter(|(_, entry)| entry.typ == SheetType::WorkSheet) {
        let mut sheet = Sheet::new(&entry.name);
        sheet.frozen = records::frozen_panes(records_of(place));
        sheet.notes = notes::read(records_of(place));
        sheet.is_hidden = entry.visible != SheetVisible::Visible;
        calamine_values::fill(&mut sheet, &workbook.worksheet_range(&entry.name)?)?;
        if let Some(striking) = &striking {
            striking.mark(&mut sheet, records_of(place));
        }
        let merge = |merge: Dimensions| {
            let [first, last] = [merge.start, merge.end].map(|(row, column)| Address::checked(row, column));
            Some(Span { first: first?, last: last? })
                .filter(|span| span.holds(span.last) && span.size() <= MOST_SPANNED)
        };
        sheet.merges =
            workbook.merge_cells_by_sheet_name(&entry.name)?.into_iter().filter_map(merge).collect();
        grid.sheets.push(sheet);
    }
    Ok(grid)
}
