//! Puts a table's rows back among the referee's titles, columns and notes.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Area, Cells, Writer, additions};
use crate::base::RowId;
use crate::grid::{Address, Cell, Row, Sheet, Span, Value};
use crate::sheets::columns::Heading;
use crate::sheets::layout::{Found, Layout};

impl Writer<'_> {
    pub(super) fn place(&mut self, name: &str, heading: &'static Heading, mut rows: Vec<Cells>) {
        let written = match self.layout.table(name).filter(|found| found.sheet < self.layout.own_sheets) {
            Some(found) => {
                let mut placing = Placing::new(self.layout, found);
                let lost = placing.fill(rows);
                self.losses.add_cells(name, lost);
                placing.finish()
            }
            None => {
                // Default rules keep the order of their templates.
                rows.sort_by_key(|(id, _)| id.index().unwrap_or(usize::MAX));
                afresh(name, heading, rows)
            }
        };
        self.written.push(written);
    }
}

fn afresh(name: &str, heading: &'static Heading, rows: Vec<Cells>) -> (Sheet, Area) {
    let columns: Vec<u16> = (0..).take(heading.columns.len()).collect();
    let last = rows.len() as u32;
    let values = [headers(heading)].into_iter().chain(rows.into_iter().map(|(_, values)| values));
    let rows =
        (0..).zip(values).map(|(number, values)| row(number, &columns, values, None, Vec::new())).collect();
    let area = Area { sheet: name.into(), heading, header: 0, last, gaps: 0, columns, choices: Vec::new() };
    (Sheet { rows, ..Sheet::new(name) }, area)
}

fn headers(heading: &Heading) -> Vec<Value> {
    heading.columns.iter().map(|column| Value::text(column.name)).collect()
}

/// The table's values, with the looks that they had in `old`, beside the referee's own cells.
fn row(number: u32, columns: &[u16], values: Vec<Value>, old: Option<&Row>, mut cells: Vec<Cell>) -> Row {
    for (&column, value) in columns.iter().zip(values) {
        let style = old.and_then(|old| old.cell(column)?.style);
        if value != Value::Empty || style.is_some() {
            cells.push(Cell { style, ..Cell::new(column, value) });
        }
    }
    cells.sort_by_key(|cell| cell.column);
    Row { number, cells }
}

struct Placing<'a> {
    layout: &'a Layout,
    found: &'a Found,
    old: &'a Sheet,
    /// Rows don't close up over a removed one, since a formula may point at them.
    is_pinned: bool,
    area: Area,
    rows: BTreeMap<u32, Row>,
    /// The old numbers of the rows that are gone, top to bottom.
    removed: Vec<u32>,
}

impl<'a> Placing<'a> {
    fn new(layout: &'a Layout, found: &'a Found) -> Self {
        let old = &layout.grid.sheets[found.sheet];
        let header = old.rows[found.header].number;
        let used: HashSet<u16> = old.rows[found.header..]
            .iter()
            .flat_map(|row| &row.cells)
            .filter(|cell| cell.is_filled())
            .map(|cell| cell.column)
            .collect();
        let rightmost = found.columns.iter().flatten().copied().max().unwrap_or(0);
        let headed =
            old.rows[found.header].cells.iter().filter(|cell| cell.is_filled()).map(|cell| cell.column);
        // A stray header at the sheet's edge leaves no room to its right.
        let after = headed.filter(|&column| column < Address::LAST.column - 100).max().unwrap_or(rightmost);
        let mut free = (after..=Address::LAST.column).chain(0..after).filter(|column| !used.contains(column));
        let columns = found
            .columns
            .iter()
            .map(|column| column.or_else(|| free.next()).unwrap_or(Address::LAST.column))
            .collect();
        let area = Area {
            sheet: old.name.clone(),
            heading: found.heading,
            header,
            last: header,
            gaps: 0,
            columns,
            choices: Vec::new(),
        };
        Self {
            layout,
            found,
            old,
            is_pinned: additions::is_pointed_at(layout, found),
            area,
            rows: BTreeMap::new(),
            removed: Vec::new(),
        }
    }

    fn own_cells(&self, row: &Row) -> Vec<Cell> {
        row.cells.iter().filter(|cell| !self.area.columns.contains(&cell.column)).cloned().collect()
    }

    /// Where an old row is now.
    fn moved(&self, number: u32) -> Option<u32> {
        let above = self.removed.binary_search(&number).err()?;
        Some(if self.is_pinned { number } else { number - above as u32 })
    }

    /// Returns the cells of the referee's that went with a removed row.
    fn fill(&mut self, rows: Vec<Cells>) -> Vec<Address> {
        let (old, columns) = (self.old, self.area.columns.clone());
        let is_ours = |id: &RowId| id.index().is_some_and(|index| self.found.ids.contains(&index));
        let (kept, new): (Vec<Cells>, Vec<Cells>) = rows.into_iter().partition(|(id, _)| is_ours(id));
        let count = (kept.len() + new.len()) as u32;
        let mut kept: HashMap<RowId, Vec<Value>> = kept.into_iter().collect();
        let mut ids = self.found.ids().zip(&self.layout.rows[self.found.ids.clone()]).peekable();
        let mut lost = Vec::new();

        for (place, source) in old.rows.iter().enumerate() {
            let number = self.moved(source.number).unwrap_or(source.number);
            let mut own = self.own_cells(source);
            let values = ids.next_if(|(_, row)| **row as usize == place).map(|(id, _)| kept.remove(&id));
            let written = match values {
                _ if place < self.found.header => source.clone(),
                _ if place == self.found.header => {
                    row(number, &columns, headers(self.area.heading), None, own)
                }
                Some(Some(values)) => {
                    self.area.last = number;
                    row(number, &columns, values, Some(source), own)
                }
                Some(None) => {
                    self.removed.push(source.number);
                    // The referee's formulas stay to serve whichever row comes next.
                    let typed = own.extract_if(.., |cell| cell.formula.is_none()).filter(Cell::is_filled);
                    lost.extend(typed.map(|cell| Address::new(source.number, cell.column)));
                    Row { number, cells: own }
                }
                None => Row { number, cells: own },
            };
            if !written.cells.is_empty() {
                self.rows.insert(number, written);
            }
        }

        let mut number = self.area.last;
        for (_, values) in new {
            number += 1;
            // A remark below the table is not the new row's.
            while self
                .rows
                .get(&number)
                .is_some_and(|row| row.cells.iter().any(|cell| cell.formula.is_none() && cell.is_filled()))
            {
                number += 1;
            }
            let own = self.rows.remove(&number).map(|row| row.cells).unwrap_or_default();
            self.rows.insert(number, row(number, &columns, values, None, own));
        }
        self.area.last = number;
        self.area.gaps = number - self.area.header - count;
        lost.extend(old.notes.keys().filter(|note| self.moved(note.row).is_none()));
        lost
    }

    fn finish(self) -> (Sheet, Area) {
        let follow = |cell: Address| Some(Address { row: self.moved(cell.row)?, ..cell });
        let followed = |texts: &BTreeMap<Address, String>| {
            texts.iter().filter_map(|(&cell, text)| Some((follow(cell)?, text.clone()))).collect()
        };
        // A merge across the table's own cells would hide their values.
        let covers_table = |span: &&Span| {
            span.last.row >= self.area.header
                && self
                    .area
                    .columns
                    .iter()
                    .any(|&column| (span.first.column..=span.last.column).contains(&column))
        };
        let merges = self.old.merges.iter().filter(|span| !covers_table(span));
        let sheet = Sheet {
            notes: followed(&self.old.notes),
            links: followed(&self.old.links),
            widths: self.old.widths.clone(),
            heights: self
                .old
                .heights
                .range(..self.area.header)
                .map(|(&row, &height)| (row, height))
                .collect(),
            merges: merges
                .filter_map(|span| Some(Span { first: follow(span.first)?, last: follow(span.last)? }))
                .collect(),
            is_hidden: self.old.is_hidden,
            ..Sheet::new(&self.old.name)
        };
        (Sheet { rows: self.rows.into_values().collect(), ..sheet }, self.area)
    }
}
