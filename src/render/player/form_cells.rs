//! Reads and writes the cells of a player's Orders form by the names of their columns.

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use crate::base::Address;
use crate::formats::grid::{Sheet, Value};
use crate::render::cells;
use crate::tables::TableArea;

/// The Orders form while its formulas are written. `rows` are the rows that get formulas.
pub struct FormCells<'a> {
    pub page: &'a mut Worksheet,
    pub sheet: &'a Sheet,
    pub area: &'a TableArea,
    pub rows: std::ops::RangeInclusive<u32>,
}

impl FormCells<'_> {
    /// Returns a reference to a cell with its column fixed, such as "$B9".
    pub fn cell(&self, column: &str, row: u32) -> String {
        format!("${}", Address::new(row, self.place(column)))
    }

    /// Returns a column's position on the sheet. It panics if the form has no such column, which would be a bug.
    pub fn place(&self, column: &str) -> u16 {
        self.area.column(column).expect("the form has every column that its formulas name")
    }

    pub fn value(&self, column: &str, row: u32) -> &Value {
        self.sheet.row(row).map_or(&Value::Empty, |row| row.value(self.place(column)))
    }

    pub fn formula(
        &mut self,
        column: &str,
        row: u32,
        text: &str,
        result: &Value,
        format: &Format,
    ) -> Result<(), XlsxError> {
        cells::write_formula(self.page, Address::new(row, self.place(column)), text, result, format)
    }
}
