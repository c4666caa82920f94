//! Finds one of the program's tables as an older format had it, and makes room in it for new columns and settings.

use std::collections::HashSet;

use super::renaming;
use crate::base::{Address, Format, Name, tidy};
use crate::formats::grid::formulas::{Renamed, Renaming};
use crate::formats::grid::{Cell, Row, Sheet, Value};
use crate::tables::headers::{self, Headers};
use crate::tables::schema::{TableSchema, defaults};

pub struct OldTable<'a> {
    sheet: &'a mut Sheet,
    schema: &'a TableSchema,
    was: Format,
    header: u32,
    /// The sheet's column for each column that the table had in the older format, followed by any that were added.
    columns: Vec<Option<u16>>,
}

impl<'a> OldTable<'a> {
    pub fn find(sheet: &'a mut Sheet, schema: &'a TableSchema, was: Format) -> Option<Self> {
        let Headers { row, columns } =
            headers::find(sheet, &schema.narrowed(|column| column.since <= was)).0?;
        Some(Self { header: sheet.rows[row].number, sheet, schema, was, columns })
    }

    /// Removes the older format's header notes so that they are written afresh. Notes that the referee changed stay.
    pub fn forget_notes(&mut self) {
        let ours = defaults::frozen_header_notes(self.was);
        for cell in self.columns.iter().flatten().map(|&column| Address::new(self.header, column)) {
            let note = self.sheet.notes.get(&cell).map(|note| tidy(note));
            if note.is_some_and(|note| ours.lines().any(|line| line == note)) {
                self.sheet.notes.remove(&cell);
            }
        }
    }

    /// Returns the address and text of each header that the referee has added.
    fn own_headers(&self) -> Vec<(Address, String)> {
        let cells = self.sheet.row(self.header).into_iter().flat_map(|row| &row.cells);
        let own = cells.filter(|cell| cell.is_filled() && !self.columns.contains(&Some(cell.column)));
        own.map(|cell| (Address::new(self.header, cell.column), cell.value.shown())).collect()
    }

    /// Renames the referee's columns that have a new column's name.
    pub fn free_columns(&mut self) -> Vec<Renaming> {
        let was = self.was;
        let mut renamings = Vec::new();
        let new_columns = self.schema.columns.iter().filter(|column| column.since > was);
        for column in new_columns.clone() {
            let is_like = |typed: &str, name: &str| headers::key(typed) == headers::key(name);
            for (cell, old) in self.own_headers().into_iter().filter(|(_, typed)| is_like(typed, column.name))
            {
                let is_taken = |name: &str| self.own_headers().iter().any(|(_, typed)| is_like(typed, name));
                let new = renaming::free_name(&old, is_taken);
                renamings.push(self.rename(cell, Renamed::Column(cell), old, new));
            }
        }
        // Adding the new columns keeps a similarly named column from being taken for a misspelling of one.
        let is_slip = |typed: &str| new_columns.clone().any(|column| headers::is_slip(typed, column.name));
        if self.own_headers().iter().any(|(_, typed)| is_slip(typed)) {
            new_columns.for_each(|column| self.add_header(column.name));
        }
        renamings
    }

    /// Fills a new column on each row that has something under the old column `from`. `value` is given the row's
    /// position among those rows, counting from 1, and the row's cell under `from`.
    pub fn fill(&mut self, column: &str, from: &str, value: impl Fn(usize, &Value) -> Value) {
        if self.column_headed(column).is_none() {
            self.add_header(column);
        }
        let Some(column) = self.column_headed(column) else { return };
        let Some(from) = self.column_headed(from) else { return };
        let rows =
            self.sheet.rows.iter().filter(|row| row.number > self.header && !row.value(from).is_blank());
        let values: Vec<(u32, Value)> =
            rows.zip(1..).map(|(row, number)| (row.number, value(number, row.value(from)))).collect();
        for (row, value) in values {
            self.sheet.cell_mut(Address::new(row, column)).value = value;
        }
    }

    pub fn column_headed(&self, name: &str) -> Option<u16> {
        let mut cells = self.sheet.row(self.header)?.cells.iter();
        cells.find(|cell| headers::key(&cell.value.shown()) == headers::key(name)).map(|cell| cell.column)
    }

    pub fn add_header(&mut self, name: &str) {
        let below = self.sheet.cells().filter(|(at, cell)| at.row >= self.header && cell.is_filled());
        let used: HashSet<u16> = below.map(|(at, _)| at.column).collect();
        let own = self.own_headers().into_iter().map(|(at, _)| at.column);
        let last = self.columns.iter().flatten().copied().chain(own).max().unwrap_or(0);
        if let Some(free) = (last..=Address::LAST.column).chain(0..last).find(|column| !used.contains(column))
        {
            self.sheet.cell_mut(Address::new(self.header, free)).value = Value::text(name);
            self.columns.push(Some(free));
        }
    }

    /// Returns the address and text of each cell that has this setting's name, on a sheet of settings.
    fn settings_named(&self, name: &str) -> Vec<(Address, String)> {
        let names = self.columns[0].unwrap_or(0);
        let rows = self.sheet.rows.iter().filter(|row| row.number > self.header);
        let named = rows.map(|row| (Address::new(row.number, names), row.value(names).shown()));
        named.filter(|(_, typed)| Name::new(typed) == Name::new(name)).collect()
    }

    /// Renames the referee's rows that have a new setting's name, and gives each new setting a blank row, so that no
    /// row of the referee's can be taken for a misspelling of that setting.
    pub fn free_settings(&mut self, settings: &TableSchema) -> Vec<Renaming> {
        let was = self.was;
        let mut renamings = Vec::new();
        for setting in settings.columns.iter().filter(|setting| setting.since > was) {
            for (cell, old) in self.settings_named(setting.name) {
                let new = renaming::free_name(&old, |name| !self.settings_named(name).is_empty());
                renamings.push(self.rename(cell, Renamed::Setting(cell), old, new));
            }
            self.set(setting.name, Value::Empty);
        }
        renamings
    }

    /// Returns whether a setting has no row, or a blank Value.
    pub fn is_unset(&self, setting: &str) -> bool {
        let values = self.columns[1].unwrap_or(0);
        let mut rows =
            self.settings_named(setting).into_iter().filter_map(|(cell, _)| self.sheet.row(cell.row));
        rows.all(|row| row.value(values).is_blank())
    }

    /// Sets a setting's Value. If the setting has no row, one is added below the table and any remarks under it.
    pub fn set(&mut self, setting: &str, value: Value) {
        let [names, values] = [0, 1].map(|place| self.columns[place].unwrap_or(0));
        let row = self.settings_named(setting).first().map(|(cell, _)| cell.row).unwrap_or_else(|| {
            let is_in_table = |row: &&Row| self.columns.iter().flatten().any(|&at| !row.value(at).is_blank());
            let last = self.sheet.rows.iter().rfind(is_in_table).map_or(self.header, |row| row.number);
            let is_remark = |&number: &u32| {
                self.sheet.row(number).is_some_and(|row| row.cells.iter().any(Cell::is_typed))
            };
            let row = last + 1 + (last + 1..).take_while(is_remark).count() as u32;
            self.sheet.cell_mut(Address::new(row, names)).value = Value::text(setting);
            row
        });
        self.sheet.cell_mut(Address::new(row, values)).value = value;
    }

    fn rename(&mut self, at: Address, what: Renamed, old: String, new: String) -> Renaming {
        let cell = self.sheet.cell_mut(at);
        cell.value = Value::text(new.as_str());
        cell.formula = None;
        Renaming { sheet: self.sheet.name.clone(), what, old, new }
    }
}
