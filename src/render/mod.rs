//! Makes the bytes of what people look at: the referee's workbook, the players' workbooks, the report and the map.
//!
//! This room imports the rooms up to `player`. It decides how things look, and never what happens or who may know it.

mod cells;
mod charts;
mod drawn_sheet;
mod dropdowns;
pub mod forecast;
mod highlights;
mod map;
mod measure;
mod overview;
pub mod player;
mod purchase_formulas;
mod style;
mod table;
mod widths;

use rust_xlsxwriter::utility::check_sheet_name;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use crate::formats::grid::Grid;
use crate::game::campaign::CampaignData;
use crate::player::view::atlas::Atlas;
use crate::tables::{OutputBook, drawn};
use cells::PlainCells;

/// Makes the program's part of the referee's workbook. `formats::passthrough` then adds the plain cells and
/// everything that is the referee's own.
pub fn referee_workbook(book: &OutputBook, campaign: &CampaignData) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = new_workbook(&format!("{}, {}", campaign.name, campaign.state.month_in_words()))?;
    let [overview, map] = [drawn::OVERVIEW, drawn::MAP].map(|usual| drawn::free_name(usual, &book.grid));
    overview::write(workbook.add_worksheet().set_name(overview)?.set_active(true), campaign, book)?;
    let hexes = campaign.state.map.lands().len();
    let drawn =
        if hexes > map::MOST_HEXES { map::too_large(hexes) } else { map::draw(&Atlas::whole(campaign))? };
    map::write(workbook.add_worksheet().set_name(map)?, &drawn)?;
    add_sheets(&mut workbook, book, PlainCells::LeftOut)?;
    workbook.set_zip_compression_level(1).save_to_buffer()
}

/// Makes a workbook for the archive from a folder of CSV files, with each cell just as it was typed. A sheet whose
/// name xlsx doesn't allow can't be one of the game's, and is left out.
pub fn workbook_as_typed(grid: &Grid) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = new_workbook("")?;
    for sheet in grid.sheets.iter().filter(|sheet| check_sheet_name(&sheet.name).is_ok()) {
        let page = workbook.add_worksheet().set_name(&sheet.name)?;
        for (at, cell) in sheet.cells().filter(|(_, cell)| !cell.value.is_blank()) {
            page.write_string(at.row, at.column, cell.value.shown())?;
        }
    }
    to_bytes(&mut workbook)
}

/// Returns the bytes of a finished workbook, repacked so that they are the same on every machine.
fn to_bytes(workbook: &mut Workbook) -> Result<Vec<u8>, XlsxError> {
    Ok(crate::formats::zip_writer::repacked(&workbook.set_zip_compression_level(1).save_to_buffer()?)?)
}

fn new_workbook(title: &str) -> Result<Workbook, XlsxError> {
    let mut workbook = Workbook::new();
    // The creation date is fixed, so that the same month always gives the same bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_title(title).set_creation_datetime(&created));
    Ok(workbook)
}

fn add_sheets(workbook: &mut Workbook, book: &OutputBook, plain: PlainCells) -> Result<(), XlsxError> {
    for sheet in &book.grid.sheets {
        let page = workbook.add_worksheet().set_name(&sheet.name)?.set_formula_result_default("");
        match book.area_on(sheet) {
            Some(area) => table::write(page, sheet, area, book, plain)?,
            None if sheet.original.is_some() && !sheet.has_reapplied_edits => {}
            None => cells::write_own_sheet(page, sheet, &book.grid, plain)?,
        }
        page.set_hidden(sheet.is_hidden);
    }
    Ok(())
}
