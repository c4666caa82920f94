//! A workbook as it is about to be written.

use super::schema::{Choices, Column, TableSchema};
use crate::base::{Address, Problem};
use crate::formats::grid::{Grid, Sheet};

/// A workbook's cells, and where its tables are among them.
#[derive(Clone, Debug, Default)]
pub struct OutputBook {
    pub grid: Grid,
    pub areas: Vec<Area>,
    /// It is filled in once, and in any program. The referee's has lists that grow.
    pub is_a_players: bool,
    /// Those that stop its month from being resolved, each at its cell in this book.
    pub errors: Vec<Problem>,
}

/// A table as written.
#[derive(Clone, Debug)]
pub struct Area {
    pub sheet: String,
    pub heading: &'static TableSchema,
    pub header: u32,
    /// Its last row, or the header if it has none.
    pub last: u32,
    /// How many rows down to the last hold nothing of the table's.
    pub gaps: u32,
    /// For each declared column.
    pub columns: Vec<u16>,
    /// Dropdowns for single cells, on the sheets of settings.
    pub choices: Vec<(Address, Choices)>,
    /// The cells there that take a date.
    pub days: Vec<Address>,
}

impl Area {
    pub fn column(&self, name: &str) -> Option<u16> {
        self.heading.position(name).map(|place| self.columns[place])
    }

    /// Those that say which row is which.
    pub fn key_columns(&self) -> Vec<u16> {
        let keys: Vec<u16> = self.heading.key.iter().filter_map(|key| self.column(key)).collect();
        if keys.is_empty() { vec![self.columns[0]] } else { keys }
    }

    pub fn declared(&self) -> impl Iterator<Item = (u16, &'static Column)> {
        self.columns.iter().copied().zip(&self.heading.columns)
    }
}

impl OutputBook {
    /// None for a sheet of the referee's own.
    pub fn area_on(&self, sheet: &Sheet) -> Option<&Area> {
        self.areas.iter().find(|area| area.sheet == sheet.name)
    }

    pub fn area(&self, sheet: &str) -> Option<&Area> {
        self.areas.iter().find(|area| area.heading.sheet == sheet)
    }
}
