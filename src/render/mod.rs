//! Makes the bytes of what people look at: the referee's workbook, the players' workbooks, the report and the map.
//!
//! This room imports the rooms up to `player`. It decides how things look, and never what happens or who may know it.

pub mod book;
mod cells;
mod charts;
mod drawn_sheet;
mod dropdowns;
mod folding;
pub mod forecast;
mod highlights;
mod map;
mod measure;
pub mod month_story;
mod order_help;
mod overview;
pub mod player;
mod purchase_formulas;
mod style;
mod table;
mod widths;

use rust_xlsxwriter::utility::check_sheet_name;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, Worksheet, XlsxError};

use crate::base::{Address, Span};
use crate::formats::filled_down;
use crate::formats::grid::Grid;
use crate::formats::zip_writer;
use crate::game::campaign::{CampaignData, GamePart};
use crate::player::view::atlas::Atlas;
use crate::tables::{OutputBook, drawn};
use cells::PlainCells;

/// Makes the program's part of the referee's workbook. `formats::passthrough` then adds the plain cells and
/// everything that is the referee's own.
pub fn referee_workbook(book: &OutputBook, campaign: &CampaignData) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = new_workbook(&format!("{}, {}", campaign.name, campaign.state.month_in_words()))?;
    let page = drawn_sheet::add(&mut workbook, drawn::OVERVIEW, false, &book.grid)?;
    let has_no_map = !campaign.plays(GamePart::Realms);
    overview::write(
        page,
        campaign,
        book,
        drawn::as_it_was(drawn::MAP, &book.grid).map_or(has_no_map, |tab| tab.is_hidden),
    )?;
    let hexes = campaign.state.map.lands().len();
    let drawn =
        if hexes > map::MOST_HEXES { map::too_large(hexes) } else { map::draw(&Atlas::whole(campaign))? };
    map::write(drawn_sheet::add(&mut workbook, drawn::MAP, has_no_map, &book.grid)?, &drawn)?;
    add_sheets(&mut workbook, book, PlainCells::LeftOut)?;
    order_help::add(&mut workbook, book, campaign)?;
    purchase_formulas::save_results(&mut workbook, book, campaign)?;
    open_at_first_error(&mut workbook, book)?;
    workbook.set_zip_compression_level(1).save_to_buffer()
}

/// Has a workbook that `collect` has marked open at the first cell that is to be mended.
fn open_at_first_error(workbook: &mut Workbook, book: &OutputBook) -> Result<(), XlsxError> {
    /// The most rows that are in view below a header on a small screen.
    const IN_VIEW: u32 = 8;
    let first = book.errors.first().and_then(|error| error.sheet().zip(error.place.cell));
    let Some((sheet, Address { row, column })) = first else { return Ok(()) };
    let page =
        workbook.worksheet_from_name(sheet)?.set_active(true).set_selection(row, column, row, column)?;
    if let Some(area) = book.areas.iter().find(|area| area.sheet == sheet && row > area.header + IN_VIEW) {
        page.set_freeze_panes(area.header + 1, table::frozen_columns(area))?;
        page.set_freeze_panes_top_cell(row - 2, table::frozen_columns(area))?;
    }
    Ok(())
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
    with_merges(workbook, &[])
}

/// Does as [`to_bytes`], and merges the given ranges on each named sheet. rust_xlsxwriter's own way to merge writes every
/// cell of a range, which on the Rulebook is nine cells in ten. The sheets must have no filter and no protection.
fn with_merges(workbook: &mut Workbook, merges: &[(&str, Vec<Span>)]) -> Result<Vec<u8>, XlsxError> {
    let names: Vec<String> = workbook.worksheets().iter().map(Worksheet::name).collect();
    let finish = |index: usize, xml: String| {
        let Some((_, spans)) = merges.iter().find(|(name, spans)| *name == names[index] && !spans.is_empty())
        else {
            return filled_down::expanded(xml);
        };
        let listed: String = spans.iter().map(|span| format!("<mergeCell ref=\"{span}\"/>")).collect();
        xml.replacen("</sheetData>", &format!("</sheetData><mergeCells>{listed}</mergeCells>"), 1)
    };
    Ok(zip_writer::repacked(&workbook.set_zip_compression_level(1).save_to_buffer()?, finish)?)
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
            None if sheet.original.is_some() && !sheet.has_changed_cells => {}
            None => cells::write_own_sheet(page, sheet, &book.grid, plain)?,
        }
        page.set_hidden(sheet.is_hidden);
    }
    Ok(())
}
