//! A workbook as it is about to be written.

use crate::grid::{Address, Grid};
use crate::schema::{Choices, Column, Heading};

/// A workbook's cells, and where its tables are among them.
#[derive(Clone, Debug, Default)]
pub struct Book {
    pub grid: Grid,
    pub areas: Vec<Area>,
}

/// A table as written.
#[derive(Clone, Debug)]
pub struct Area {
    pub sheet: String,
    pub heading: &'static Heading,
    pub header: u32,
    /// Its last row, or the header if it has none.
    pub last: u32,
    /// How many rows down to the last hold nothing of the table's.
    pub gaps: u32,
    /// For each declared column.
    pub columns: Vec<u16>,
    /// Dropdowns for single cells, on the sheets of settings.
    pub choices: Vec<(Address, Choices)>,
}

impl Area {
    pub fn column(&self, name: &str) -> Option<u16> {
        self.heading.position(name).map(|place| self.columns[place])
    }

    pub fn declared(&self) -> impl Iterator<Item = (u16, &'static Column)> {
        self.columns.iter().copied().zip(&self.heading.columns)
    }
}

impl Book {
    pub fn area(&self, sheet: &str) -> Option<&Area> {
        self.areas.iter().find(|area| area.heading.sheet == sheet)
    }
}
