//! Writes the cells of a sheet that is redrawn each month, such as the Overview. The sheet gets a seal, by which
//! next month's reading tells it from the referee's own sheets and sees whether anything was typed on it.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{Format, Url, Workbook, Worksheet, XlsxError};

use super::{cells, style};
use crate::base::Address;
use crate::formats::grid::{Grid, Value};
use crate::player::form::WrittenCells;
use crate::tables::drawn::{self, NOTICE, SheetFingerprint};
use crate::tables::schema::TabGroup;

/// Adds an empty sheet to be drawn on. It is hidden, and known to macros, as the referee had it last month.
pub fn add<'a>(
    workbook: &'a mut Workbook,
    usual_name: &str,
    is_usually_hidden: bool,
    grid: &Grid,
) -> Result<&'a mut Worksheet, XlsxError> {
    let tab = drawn::as_it_was(usual_name, grid);
    let page = workbook.add_worksheet().set_name(drawn::free_name(usual_name, grid))?;
    if let Some(name) = tab.and_then(|tab| tab.code_name.as_ref()) {
        // A name that Excel would not allow can't be one that a macro uses.
        page.set_vba_name(name).ok();
    }
    Ok(page.set_hidden(tab.map_or(is_usually_hidden, |tab| tab.is_hidden)))
}

pub struct DrawnSheet<'a> {
    pub page: &'a mut Worksheet,
    written: WrittenCells,
}

impl<'a> DrawnSheet<'a> {
    pub fn new(page: &'a mut Worksheet) -> Self {
        page.set_screen_gridlines(false).set_tab_color(style::group_colour(TabGroup::Record));
        Self { page, written: Vec::new() }
    }

    fn value(&mut self, row: u32, column: u16, value: &Value, format: &Format) -> Result<(), XlsxError> {
        let at = Address::new(row, column);
        self.written.push((at, value.clone()));
        cells::write_value(self.page, at, value, format)
    }

    pub fn text(&mut self, row: u32, column: u16, text: &str, format: &Format) -> Result<(), XlsxError> {
        self.value(row, column, &Value::text(text), format)
    }

    pub fn number(&mut self, row: u32, column: u16, number: f64, format: &Format) -> Result<(), XlsxError> {
        self.value(row, column, &Value::Number(number), format)
    }

    /// Writes text in a cell that is merged from the first column to the last.
    pub fn merged_text(
        &mut self,
        row: u32,
        (first, last): (u16, u16),
        text: &str,
        format: &Format,
    ) -> Result<(), XlsxError> {
        if first < last {
            self.page.merge_range(row, first, row, last, "", format)?;
        }
        self.text(row, first, text, format)
    }

    /// Writes a sheet's name as a link to that sheet.
    pub fn link(&mut self, row: u32, column: u16, sheet: &str, format: &Format) -> Result<(), XlsxError> {
        let url = Url::new(format!("internal:{}!A1", quote_sheet_name(sheet)));
        self.page.write_url(row, column, url)?;
        self.text(row, column, sheet, format)
    }

    /// Writes the notice that the sheet is redrawn each month, with the seal in an invisible cell below the notice. Returns
    /// all the sheet's cells.
    pub fn close(mut self, row: u32, column: u16) -> Result<WrittenCells, XlsxError> {
        self.text(row, column, NOTICE, &style::aside())?;
        let mut seal = SheetFingerprint::default();
        self.written.iter().for_each(|(_, value)| seal.add(value));
        // The seal is hidden by its colour, since Gnumeric's ods files leave out any text that a number format hides.
        self.text(row + 1, column, &seal.text(), &Format::new().set_font_color(style::WHITE))?;
        Ok(self.written)
    }
}
