//! This file finds columns that the program filled and that are now missing, which would otherwise be read as blank.

use super::provenance::Provenance;
use crate::base::{Address, Code, Format, Problem, RowId};
use crate::formats::grid::{Row, Value};
use crate::tables::layout::{FoundTable, Layout};
use crate::tables::schema::context::Context;
use crate::tables::schema::declaration::Table;

/// A search for one table's missing columns. `format` is the format that the workbook had before any upgrade.
pub struct MissingColumnSearch<'a> {
    pub layout: &'a Layout,
    pub found: &'a FoundTable,
    pub context: &'a Context,
    pub format: Format,
}

impl MissingColumnSearch<'_> {
    /// Returns each missing column's name with its error. A table with no rows has nothing to misread, so it gets none.
    pub fn run<R: Default>(&self, table: &Table<R>, provenance: &Provenance) -> Vec<(&'static str, Problem)> {
        let FoundTable { schema, columns, ids, .. } = self.found;
        if ids.is_empty() || schema.is_rewritten || self.found.sheet >= self.layout.own_sheets {
            return Vec::new();
        }
        let was_filled = |place: usize| match provenance {
            Provenance::Typed => false,
            Provenance::Listed(written) => {
                written.iter().any(|it| it.sheet.is(schema.sheet) && it.column.is(schema.columns[place].name))
            }
            Provenance::Unlisted => {
                let is_filled = |at: Address| self.rows().any(|row| !row.value(at.column).is_blank());
                schema.columns[place].since <= self.format
                    && (self.header_in_place_of(place).is_some_and(is_filled)
                        || self.is_always_written(table, place))
            }
        };
        let missing = (0..columns.len())
            .filter(|&place| columns[place].is_none() && !schema.columns[place].only_explains);
        missing
            .filter(|&place| was_filled(place))
            .map(|place| (schema.columns[place].name, self.error(place)))
            .collect()
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.found.ids().filter_map(|id| Some(self.layout.row(id)?.1))
    }

    /// Returns the referee's own header that stands where a missing column belongs, which may be that column renamed.
    fn header_in_place_of(&self, place: usize) -> Option<Address> {
        let column = self.found.columns[place.checked_sub(1)?]?.checked_add(1)?;
        let headers = &self.layout.grid.sheets[self.found.sheet].rows[self.found.header];
        let is_theirs = !self.found.has_column_at(column) && !headers.value(column).is_blank();
        is_theirs.then_some(Address::new(headers.number, column))
    }

    /// Returns whether the program would fill the missing column for any of the table's rows, even given no value.
    fn is_always_written<R: Default>(&self, table: &Table<R>, place: usize) -> bool {
        self.rows().any(|row| {
            let mut item = R::default();
            let cells: Vec<&Value> = self.found.values(row).collect();
            table.read_into(&mut item, RowId::NEW, &cells, self.context).is_empty()
                && !table.write(item, self.context).1[place].is_blank()
        })
    }

    fn error(&self, place: usize) -> Problem {
        let sheet = &self.layout.grid.sheets[self.found.sheet];
        let name = self.found.schema.columns[place].name;
        let cause = format!(
            "the {name} column of {} is gone, and it had something in it when the program wrote this workbook",
            self.found.schema.sheet
        );
        let (at, cure) = match self.header_in_place_of(place) {
            Some(cell) => {
                (self.layout.place_on(sheet, Some(cell)), format!("if this is it, head it \"{name}\" again"))
            }
            None => {
                (self.layout.header_of(self.found), "undo that, or copy it back from an earlier copy".into())
            }
        };
        let cure =
            format!("{cure}; if you mean its cells to be blank, add an empty column headed \"{name}\"");
        Problem::error(Code::MissingColumn, at, cause, cure)
    }
}
