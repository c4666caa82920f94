//! Workbooks and mails as bytes.

mod cells;
mod charts;
mod drawn_sheet;
mod dropdowns;
pub mod forecast;
mod highlights;
mod looks;
pub mod mail;
mod map;
mod measure;
mod odds;
mod overview;
pub mod player;
mod table;
mod widths;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use crate::campaign::Campaign;
use crate::sheets::{Book, drawn};
use crate::view::atlas::Atlas;

/// The referee's workbook.
pub fn workbook(book: &Book, campaign: &Campaign) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = titled(&format!("{}, {}", campaign.name, campaign.state.month.in_words()))?;
    let [overview, map] = [drawn::OVERVIEW, drawn::MAP].map(|usual| drawn::free_name(usual, &book.grid));
    overview::write(workbook.add_worksheet().set_name(overview)?.set_active(true), campaign, book)?;
    let page = workbook.add_worksheet().set_name(map)?;
    match campaign.state.map.lands().len() {
        hexes if hexes > map::MOST_HEXES => map::write_too_large(page, hexes)?,
        _ => map::write(page, &Atlas::whole(campaign))?,
    }
    add_sheets(&mut workbook, book)?;
    workbook.save_to_buffer()
}

fn titled(title: &str) -> Result<Workbook, XlsxError> {
    let mut workbook = Workbook::new();
    // The real date would give the same month different bytes each time.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_title(title).set_creation_datetime(&created));
    Ok(workbook)
}

fn add_sheets(workbook: &mut Workbook, book: &Book) -> Result<(), XlsxError> {
    /// From this many rows a sheet goes to a temporary file as it is written, not to memory.
    const LONG: usize = 5_000;
    if book.grid.sheets.iter().any(|sheet| sheet.rows.len() > LONG) {
        workbook.set_zip_compression_level(2);
    }
    for sheet in &book.grid.sheets {
        let area = book.area_on(sheet);
        // Such a sheet is written strictly in order, which merges and array formulas are not.
        let is_in_order = || {
            sheet.merges.is_empty()
                && sheet.links.is_empty()
                && area.is_none_or(|area| !table::has_formulas(area))
                && sheet.cells().all(|(_, cell)| cell.formula.is_none())
        };
        let page = if sheet.rows.len() > LONG && is_in_order() {
            workbook.add_worksheet_with_low_memory()?
        } else {
            workbook.add_worksheet()
        };
        page.set_name(&sheet.name)?.set_formula_result_default("");
        match area {
            Some(area) => table::write(page, sheet, area, book)?,
            None => cells::write_own_sheet(page, sheet, &book.grid)?,
        }
        page.set_hidden(sheet.is_hidden);
    }
    cells::define_names(workbook, &book.grid)
}
