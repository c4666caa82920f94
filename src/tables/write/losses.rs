//! Builds the one warning that lists whatever of the referee's a new copy of the workbook can't hold.

use std::collections::{BTreeMap, HashSet};

use super::additions::{legal_name, table_cells};
use crate::base::{Address, Code, Place, Problem, first_few, joined, tidy};
use crate::formats::grid::original::Extra;
use crate::formats::grid::{Cell, Sheet};
use crate::tables::layout::{FoundTable, Layout};
use crate::tables::schema::setting_groups::SettingGroup;
use crate::tables::schema::tables::SETTINGS;

#[derive(Default)]
pub struct Losses {
    /// A short description of each kind of thing that is lost.
    things: Vec<String>,
    /// The addresses of the referee's cells that are lost because their rows were removed.
    cells: Vec<String>,
}

impl Losses {
    /// Finds the losses that don't depend on what happens in the month.
    pub fn new(layout: &Layout) -> Self {
        let mut sheets_by_thing: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (sheet, thing) in &layout.grid.left_behind {
            sheets_by_thing.entry(thing).or_default().extend(sheet.as_deref());
        }
        for (place, sheet) in layout.grid.sheets.iter().enumerate() {
            for thing in layout.lost_from(place, sheet) {
                sheets_by_thing.entry(thing).or_default().push(&sheet.name);
            }
        }
        let in_words = |(thing, mut sheets): (&str, Vec<&str>)| {
            sheets.dedup();
            if sheets.is_empty() { thing.to_owned() } else { format!("{thing} on {}", joined(sheets, "and")) }
        };
        let mut things: Vec<String> = sheets_by_thing.into_iter().map(in_words).collect();
        let mut overwritten = Vec::new();
        let mut frozen = Vec::new();
        for found in &layout.tables {
            let sheet = &layout.grid.sheets[found.sheet].name;
            let typed = [layout.added_rows(found), layout.typed_over_formulas(found)].concat();
            overwritten.extend(named(sheet, typed));
            frozen.extend(named(sheet, layout.frozen_formulas(found)));
        }
        if !overwritten.is_empty() {
            let cells = joined(&overwritten, "and");
            things.push(format!("what you typed in cells that the program fills afresh ({cells})"));
        }
        if !frozen.is_empty() {
            let cells = joined(&frozen, "and");
            things.push(format!("formulas in the program's columns, which become their values ({cells})"));
        }
        Self { things, cells: Vec::new() }
    }

    pub fn append(&mut self, more: Self) {
        self.things.extend(more.things);
        self.cells.extend(more.cells);
    }

    pub fn add_cells(&mut self, sheet: &str, cells: Vec<Address>) {
        self.cells.extend(named(sheet, cells));
    }

    pub fn warning(&self, layout: &Layout) -> Option<Problem> {
        let gone = format!("what you added to rows that are now gone ({})", joined(&self.cells, "and"));
        let lost: Vec<&str> =
            self.things.iter().chain((!self.cells.is_empty()).then_some(&gone)).map(String::as_str).collect();
        let cause = format!("the new copy can't hold {}", lost.join("; nor "));
        let cure = "this file still has it all, so copy across what you need. To keep the most, save as .xlsx, put \
                    formulas in columns and sheets of your own, and keep macros in another workbook";
        (!lost.is_empty())
            .then(|| Problem::warning(Code::NotCarried, Place::file(layout.file()), cause, cure))
    }
}

/// Returns the addresses of the first few cells, followed by a count of the rest.
fn named(sheet: &str, mut cells: Vec<Address>) -> Vec<String> {
    const MOST_NAMED: usize = 5;
    cells.sort();
    cells.dedup();
    let mut named: Vec<String> =
        first_few(cells.iter().map(|cell| format!("{sheet}!{cell}")), MOST_NAMED).collect();
    if let Some(rest) = named.get_mut(MOST_NAMED) {
        *rest = format!("{rest} on {sheet}");
    }
    named
}

fn present<const N: usize>(things: [(bool, &'static str); N]) -> impl Iterator<Item = &'static str> {
    things.into_iter().filter_map(|(is_there, thing)| is_there.then_some(thing))
}

/// Returns whether a table is a sheet of settings, whose rows the program folds under headings.
fn has_settings(found: &FoundTable) -> bool {
    SETTINGS.iter().any(|it| it.sheet == found.schema.sheet)
}

impl Layout {
    /// Returns whether a cell is one that the program formats itself: a header, a heading, or a computed figure.
    fn is_styled_by_us(&self, place: usize, cell: Address) -> bool {
        self.table_on(place).is_some_and(|found| {
            let is_header = self.grid.sheets[place].rows[found.header].number == cell.row;
            let first = self.grid.sheets[place].row(cell.row).and_then(|row| row.cells.first());
            let is_heading = has_settings(found)
                && first.is_some_and(|it| SettingGroup::is_a_heading(&it.value.as_text()));
            found.is_derived(cell.column) || (is_header || is_heading) && found.has_column_at(cell.column)
        })
    }

    /// Returns the first cell of each row that the referee has added to a table which every turn rewrites.
    fn added_rows(&self, found: &FoundTable) -> Vec<Address> {
        let first_cell = |&id| {
            let (_, row) = self.row(id).filter(|(table, _)| table.sheet == found.sheet)?;
            let is_read = |cell: &&Cell| cell.is_filled() && found.has_column_at(cell.column);
            row.cells.iter().find(is_read).map(|cell| Address::new(row.number, cell.column))
        };
        self.typed_records.iter().filter_map(first_cell).collect()
    }

    /// Returns the cells in which the referee has a formula that the program reads and writes back as a value.
    fn frozen_formulas(&self, found: &FoundTable) -> Vec<Address> {
        let sheet = &self.grid.sheets[found.sheet];
        let is_ours = table_cells(Some(found), sheet);
        let read = sheet.cells().filter(|(_, cell)| cell.formula.is_some()).map(|(at, _)| at);
        read.chain(sheet.unread_formulas.iter().copied())
            .filter(|&at| is_ours(at) && !found.is_derived(at.column))
            .collect()
    }

    /// Returns the cells that the referee has typed in a table's computed columns.
    fn typed_over_formulas(&self, found: &FoundTable) -> Vec<Address> {
        let sheet = &self.grid.sheets[found.sheet];
        let unread: HashSet<&Address> = sheet.unread_formulas.iter().collect();
        let mut cells = Vec::new();
        for &column in found.columns.iter().flatten().filter(|&&column| found.is_derived(column)) {
            let (formulas, typed): (Vec<_>, Vec<_>) = sheet.rows[found.header + 1..]
                .iter()
                .filter_map(|row| Some((Address::new(row.number, column), row.cell(column)?)))
                .partition(|(at, cell)| cell.is_computed() || unread.contains(at));
            // In a column with no formulas, a figure is probably the program's saved result, but a word never is.
            let is_theirs = |cell: &Cell| cell.is_filled() && (!formulas.is_empty() || !cell.is_figure());
            cells.extend(typed.into_iter().filter(|(_, cell)| is_theirs(cell)).map(|(at, _)| at));
        }
        cells
    }

    fn lost_from(&self, place: usize, sheet: &Sheet) -> impl Iterator<Item = &'static str> + use<> {
        let is_ours = table_cells(self.table_on(place), sheet);
        let has_own_cells = || sheet.cells().any(|(address, cell)| cell.is_filled() && !is_ours(address));
        let has_marks = sheet.unread_styles.iter().any(|span| !self.is_styled_by_us(place, span.last));
        let hides_cells = |found: &FoundTable| {
            let header = sheet.rows[found.header].number;
            sheet.merges.iter().any(|span| span.meets(header, found.columns.iter().flatten().copied()))
        };

        let has_formulas = sheet.unread_formulas.iter().any(|&cell| !is_ours(cell));
        let has_styles = has_marks || self.grid.hides_styles && has_own_cells();
        present([
            (has_formulas, "this .ods file's formulas (their values are kept)"),
            (has_styles, "this .ods file's colours, fonts and formats"),
            (self.table_on(place).is_some_and(hides_cells), "cells merged across the program's columns"),
            (
                self.table_on(place).is_some_and(|found| !has_settings(found))
                    && sheet.count_of(Extra::RowGroup) > 0,
                Extra::RowGroup.words(),
            ),
            (legal_name(&sheet.name).is_some(), "a name that Excel doesn't allow a sheet (it is changed)"),
        ])
    }

    /// Counts the referee's formulas, notes and formatting as lost, for a copy that holds only values.
    pub fn leave_all_but_values(&mut self) {
        let mut lost = Vec::new();
        for (place, sheet) in self.grid.sheets.iter().enumerate() {
            let columns = self.table_on(place).into_iter().flat_map(|found| &found.schema.columns);
            let our_notes: Vec<String> = columns.map(|column| tidy(column.note)).collect();
            let is_marked = |style: u16| self.grid.styles[usize::from(style)].is_marked();
            let has_formulas = self.own_formulas.iter().any(|&(own, _)| own == place);
            let has_notes = sheet.notes.values().any(|text| !our_notes.contains(&tidy(text)));
            let has_marks = sheet
                .cells()
                .any(|(at, cell)| cell.style.is_some_and(is_marked) && !self.is_styled_by_us(place, at));
            let is_folded = self.table_on(place).is_some_and(has_settings);
            let is_theirs = |&extra: &Extra| extra != Extra::RowGroup || !is_folded;
            let things = present([
                (has_formulas, "formulas (their values are kept, if they were calculated)"),
                (has_notes || !sheet.links.is_empty(), "notes and links"),
                (has_marks, "colours and fonts"),
            ]);
            lost.extend(
                things
                    .chain(sheet.extras().filter(is_theirs).map(Extra::words))
                    .map(|thing| (Some(sheet.name.clone()), thing)),
            );
        }
        if !self.grid.names.is_empty() {
            lost.push((None, "defined names"));
        }
        self.grid.left_behind.extend(lost);
    }

    /// Returns the warning about what no new workbook can hold, whatever happens in the month.
    pub fn losses(&self) -> Option<Problem> {
        Losses::new(self).warning(self)
    }
}
