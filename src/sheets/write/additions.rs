//! The referee's own sheets and formulas, and the one warning for what can't be carried.

use std::collections::BTreeMap;

use super::Book;
use crate::base::{joined, normalise};
use crate::grid::{Address, Code, Formula, Grid, Place, Problem, Sheet, Value};
use crate::sheets::layout::{Found, Layout};

/// Whether a formula or name of the referee's may point at the table's rows.
pub fn is_pointed_at(layout: &Layout, table: &Found) -> bool {
    let name = layout.grid.sheets[table.sheet].name.to_lowercase();
    let references = [format!("{name}!"), format!("{name}'!")];
    let mentions =
        |formula: &str| references.iter().any(|reference| formula.to_lowercase().contains(reference));
    let in_cells =
        layout.own_formulas.iter().any(|(sheet, formula)| *sheet == table.sheet || mentions(formula));
    in_cells || layout.grid.names.iter().any(|(_, formula)| mentions(formula))
}

/// Tells whether a cell of the sheet at `place` is in one of the program's columns.
fn table_cells(tables: &[Found], place: usize, sheet: &Sheet) -> impl Fn(Address) -> bool {
    let table = tables.iter().find(|found| found.sheet == place);
    move |cell| {
        table.is_some_and(|found| {
            cell.row >= sheet.rows[found.header].number && found.columns.contains(&Some(cell.column))
        })
    }
}

impl Book {
    /// A spreadsheet would go on showing a formula's old result, so after a month only the
    /// formulas that can't depend on the game keep theirs.
    pub fn forget_results(&mut self) {
        let names: Vec<String> = self
            .grid
            .names
            .iter()
            .map(|(name, _)| name.rsplit('!').next().unwrap_or(name).to_lowercase())
            .collect();
        let looks_elsewhere = |formula: &Formula| {
            formula.text.contains('!') || names.iter().any(|name| formula.text.to_lowercase().contains(name))
        };
        for sheet in &mut self.grid.sheets {
            let is_table = self.areas.iter().any(|area| area.sheet == sheet.name);
            if is_table || sheet.cells().any(|(_, cell)| cell.formula.as_deref().is_some_and(looks_elsewhere))
            {
                let cells = sheet.rows.iter_mut().flat_map(|row| &mut row.cells);
                cells.filter(|cell| cell.formula.is_some()).for_each(|cell| cell.value = Value::Uncalculated);
            }
        }
    }
}

impl Layout {
    /// Each formula that is carried along, with its sheet. Those in the program's cells are not.
    pub(in crate::sheets) fn find_own_formulas(&mut self) {
        for (place, sheet) in self.grid.sheets.iter().enumerate() {
            let is_ours = table_cells(&self.tables, place, sheet);
            let formulas = sheet
                .cells()
                .filter_map(|(address, cell)| cell.formula.as_ref().filter(|_| !is_ours(address)));
            self.own_formulas.extend(formulas.map(|formula| (place, formula.text.clone())));
            if sheet.unread_formulas.iter().any(|&cell| !is_ours(cell)) {
                self.grid.left_behind.push((
                    Some(sheet.name.clone()),
                    "the formulas in this .ods file (their values are kept)",
                ));
            }
            if self.grid.hides_looks
                && sheet.cells().any(|(address, cell)| cell.is_filled() && !is_ours(address))
            {
                self.grid
                    .left_behind
                    .push((Some(sheet.name.clone()), "the looks of your own cells in this .ods file"));
            }
        }
    }
}

/// The old order of tabs, with each new sheet after the one that it usually follows.
pub fn among_own_sheets(written: Vec<Sheet>, layout: &Layout) -> Grid {
    let old = &layout.grid.sheets[..layout.own_sheets];
    let is_table = |place: usize| layout.tables.iter().any(|found| found.sheet == place);
    let place_of =
        |sheet: &Sheet| old.iter().position(|other| normalise(&other.name) == normalise(&sheet.name));
    let mut tabs: BTreeMap<(Option<usize>, usize), Sheet> = BTreeMap::new();
    let mut follows = None;
    for (order, sheet) in (1..).zip(written) {
        let place = place_of(&sheet);
        follows = place.or(follows);
        tabs.insert((follows, if place.is_some() { 0 } else { order }), sheet);
    }
    for (place, sheet) in old.iter().enumerate().filter(|&(place, _)| !is_table(place)) {
        tabs.entry((Some(place), 0)).or_insert_with(|| sheet.clone());
    }
    let Grid { styles, names, .. } = &layout.grid;
    Grid {
        sheets: tabs.into_values().collect(),
        styles: styles.clone(),
        names: names.clone(),
        ..Grid::default()
    }
}

/// What the new workbook lacks, each in a few words.
pub struct Losses(Vec<String>);

impl Losses {
    pub fn of(layout: &Layout) -> Self {
        let mut sheets_by_thing: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (sheet, thing) in &layout.grid.left_behind {
            sheets_by_thing.entry(thing).or_default().extend(sheet.as_deref());
        }
        let in_words = |(thing, mut sheets): (&str, Vec<&str>)| {
            sheets.dedup();
            if sheets.is_empty() { thing.to_owned() } else { format!("{thing} on {}", joined(sheets, "and")) }
        };
        Self(sheets_by_thing.into_iter().map(in_words).collect())
    }

    pub fn add_cells(&mut self, sheet: &str, mut cells: Vec<Address>) {
        const MOST_NAMED: usize = 5;
        cells.sort();
        cells.dedup();
        let more =
            cells.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
        if !cells.is_empty() {
            let named = cells.iter().take(MOST_NAMED).map(|cell| format!("{sheet}!{cell}")).chain(more);
            self.0.push(format!("what you added to rows that are now gone ({})", joined(named, "and")));
        }
    }

    pub fn warning(&self, layout: &Layout) -> Option<Problem> {
        let cause = format!("the new copy can't hold {}", self.0.join("; nor "));
        let cure = "this file still has it all: copy across what you need, keep charts and macros in a workbook of their own, and save as .xlsx to keep formulas and looks";
        (!self.0.is_empty())
            .then(|| Problem::warning(Code::NotCarried, Place::file(layout.file()), cause, cure))
    }
}

impl Layout {
    /// Counts the referee's formulas, notes and looks as lost, for a copy that holds only values.
    pub fn leave_all_but_values(&mut self) {
        let mut lost = Vec::new();
        for (place, sheet) in self.grid.sheets.iter().enumerate() {
            let (table, is_ours) = (
                self.tables.iter().find(|found| found.sheet == place),
                table_cells(&self.tables, place, sheet),
            );
            let is_header = |cell: Address| {
                is_ours(cell) && table.is_some_and(|found| sheet.rows[found.header].number == cell.row)
            };
            let is_our_note = |text: &str| {
                table.is_some_and(|found| found.heading.columns.iter().any(|column| column.note == text))
            };
            let is_derived = |cell: Address| table.is_some_and(|found| found.is_derived(cell.column));
            let is_marked = |style: u16| self.grid.styles[usize::from(style)].is_marked();
            let things = [
                (
                    self.own_formulas.iter().any(|&(own, _)| own == place),
                    "formulas (their values are kept, if they were calculated)",
                ),
                (
                    !sheet.links.is_empty() || sheet.notes.values().any(|text| !is_our_note(text)),
                    "notes and links",
                ),
                (
                    sheet.cells().any(|(at, cell)| {
                        !is_header(at) && !is_derived(at) && cell.style.is_some_and(is_marked)
                    }),
                    "colours and fonts",
                ),
            ];
            lost.extend(
                things
                    .into_iter()
                    .filter(|&(is_there, _)| is_there)
                    .map(|(_, thing)| (Some(sheet.name.clone()), thing)),
            );
        }
        lost.extend((!self.grid.names.is_empty()).then_some((None, "defined names")));
        self.grid.left_behind.extend(lost);
    }

    /// The warning for what no new workbook can have, whatever the month brings.
    pub fn losses(&self) -> Option<Problem> {
        Losses::of(self).warning(self)
    }
}
