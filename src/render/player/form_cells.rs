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

impl<'a> FormCells<'a> {
    /// Returns a reference to a column's cell in the first of the rows, such as "$B9". Formulas are written for that row.
    pub fn cell(&self, column: &str) -> String {
        format!("${}", Address::new(*self.rows.start(), self.place(column)))
    }

    /// Returns a column's position on the sheet. It panics if the form has no such column, which would be a bug.
    pub fn place(&self, column: &str) -> u16 {
        self.area.column(column).expect("the form has every column that its formulas name")
    }

    /// Returns a function that gives a column's value in any row.
    pub fn values(&self, column: &str) -> impl Fn(u32) -> &'a Value + use<'a> {
        let (sheet, place) = (self.sheet, self.place(column));
        move |row| sheet.row(row).map_or(&Value::Empty, |row| row.value(place))
    }

    /// Fills a column with a formula. `cell` gives each row's saved result and format.
    pub fn fill<'f>(
        &mut self,
        column: &str,
        formula: &str,
        cell: impl Fn(u32) -> (Value, Option<&'f Format>),
    ) -> Result<(), XlsxError> {
        cells::fill_down(self.page, self.place(column), self.rows.clone(), formula, cell)
    }
}
