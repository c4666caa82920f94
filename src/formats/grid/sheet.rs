//! A sparse workbook: only the cells that hold something take room.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::formulas::{Renaming, followed};
use super::original::{Carried, Extra, Original};
use super::style::Style;
use super::value::Value;
use crate::base::{Address, Span, normalise};

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// Without its `=`.
    pub text: String,
    pub filling: Filling,
}

/// Which cells a formula fills.
#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    Itself,
    /// An array. One that spills has a number among the original's notes on cells.
    Block {
        cells: Span,
        spill: Option<u32>,
    },
    /// What-if figures, with the attributes that say what is varied.
    DataTable {
        cells: Span,
        inputs: Vec<(String, String)>,
    },
    /// None: this cell is filled by the first of its block, and has no text of its own.
    Nothing,
}

impl Formula {
    pub fn block(&self) -> Option<Span> {
        match self.filling {
            Filling::Block { cells, .. } | Filling::DataTable { cells, .. } => Some(cells),
            Filling::Itself | Filling::Nothing => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub column: u16,
    /// A place in [`Grid::styles`].
    pub style: Option<u16>,
    pub value: Value,
    pub formula: Option<Box<Formula>>,
}

impl Cell {
    pub fn new(column: u16, value: Value) -> Self {
        Self { column, value, ..Self::default() }
    }

    pub fn is_filled(&self) -> bool {
        self.formula.is_some() || !self.value.is_blank()
    }

    /// Whether it is a formula that may look at other cells, unlike `=100+50`.
    pub fn is_worked_out(&self) -> bool {
        self.formula
            .as_ref()
            .is_some_and(|it| it.filling != Filling::Itself || it.text.contains(char::is_alphabetic))
    }

    pub fn is_typed(&self) -> bool {
        self.is_filled() && !self.is_worked_out()
    }

    /// Whether its value has no letter in it, like `12` or `60%`.
    pub fn is_figure(&self) -> bool {
        !self.value.as_text().contains(char::is_alphabetic)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub number: u32,
    /// Left to right.
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn is_filled(&self) -> bool {
        self.cells.iter().any(Cell::is_filled)
    }

    pub fn cell(&self, column: u16) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|place| &self.cells[place])
    }

    pub fn value(&self, column: u16) -> &Value {
        self.cell(column).map_or(&Value::Empty, |cell| &cell.value)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub name: String,
    /// Top to bottom.
    pub rows: Vec<Row>,
    pub notes: BTreeMap<Address, String>,
    pub links: BTreeMap<Address, String>,
    /// In characters; 0 is a hidden column.
    pub widths: BTreeMap<u16, f64>,
    /// In points; 0 is a hidden row.
    pub heights: BTreeMap<u32, f64>,
    /// Of whole rows, which show where there is no cell.
    pub row_styles: BTreeMap<u32, Arc<Style>>,
    pub merges: Vec<Span>,
    /// None unless it is one of the grid's original.
    pub carried: Option<Arc<Carried>>,
    /// Its cells, notes or links are no longer those of the original.
    pub is_retyped: bool,
    pub is_hidden: bool,
    /// Formulas of which the file gives only the values.
    pub unread_formulas: Vec<Address>,
    /// Cells that stand out, in a way that the file doesn't give.
    pub unread_looks: Vec<Span>,
    /// Its own file, if the campaign is a folder.
    pub file: Option<String>,
    /// A CSV with semicolons, where `1.400` may be a thousand and more.
    pub may_have_decimal_commas: bool,
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn count_of(&self, extra: Extra) -> usize {
        self.carried.as_ref().and_then(|carried| carried.extras.get(&extra)).copied().unwrap_or(0)
    }

    /// All that it has which only its XML holds.
    pub fn extras(&self) -> impl Iterator<Item = Extra> {
        self.carried.iter().flat_map(|carried| carried.extras.keys().copied())
    }

    pub fn row(&self, number: u32) -> Option<&Row> {
        self.rows.binary_search_by_key(&number, |row| row.number).ok().map(|place| &self.rows[place])
    }

    /// The cell at an address, made if need be. Quickest when cells come in reading order.
    pub fn cell_mut(&mut self, Address { row: number, column }: Address) -> &mut Cell {
        let row = slot(&mut self.rows, |row| row.number, number, || Row { number, cells: Vec::new() });
        slot(&mut row.cells, |cell| cell.column, column, || Cell::new(column, Value::Empty))
    }

    /// Empties a row that is being gathered into the sheet, where it takes no more room than it needs.
    pub fn take_cells(&mut self, row: &mut Row) {
        let is_next = self.rows.last().is_none_or(|last| last.number < row.number);
        if is_next && !row.cells.is_empty() && row.cells.is_sorted_by(|a, b| a.column < b.column) {
            self.rows.push(Row { number: row.number, cells: row.cells.drain(..).collect() });
        }
        for cell in row.cells.drain(..) {
            let address = Address::new(row.number, cell.column);
            *self.cell_mut(address) = cell;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Address, &Cell)> {
        self.rows
            .iter()
            .flat_map(|row| row.cells.iter().map(|cell| (Address::new(row.number, cell.column), cell)))
    }
}

fn slot<T, K: Ord>(
    sorted: &mut Vec<T>,
    key_of: impl Fn(&T) -> K,
    key: K,
    make: impl FnOnce() -> T,
) -> &mut T {
    let found = match sorted.last().map(|last| key_of(last).cmp(&key)) {
        None | Some(std::cmp::Ordering::Less) => Err(sorted.len()),
        Some(std::cmp::Ordering::Equal) => Ok(sorted.len() - 1),
        Some(std::cmp::Ordering::Greater) => sorted.binary_search_by_key(&key, key_of),
    };
    let place = found.unwrap_or_else(|place| {
        sorted.insert(place, make());
        place
    });
    &mut sorted[place]
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The path as the user gave it, for messages.
    pub file: String,
    pub sheets: Vec<Sheet>,
    pub styles: Vec<Style>,
    /// None unless it was read from xlsx or xlsm.
    pub original: Option<Arc<Original>>,
    /// Since it was read, which the original's formulas have yet to follow.
    pub renamings: Vec<Renaming>,
    /// Defined names and what they stand for. One that holds on one sheet only is kept as `'Sheet'!Name`.
    pub names: Vec<(String, String)>,
    /// The format doesn't say which cells are percent cells.
    pub hides_percent_cells: bool,
    /// Nor how any cell looks.
    pub hides_looks: bool,
    /// What the file holds and a grid can't: the sheet, if any, and a few words for the thing.
    pub left_behind: Vec<(Option<String>, &'static str)>,
}

impl Grid {
    pub fn counts_from_1904(&self) -> bool {
        self.original.as_ref().is_some_and(|original| original.counts_from_1904)
    }

    /// Makes the referee's formulas, defined names and links follow what has been renamed.
    pub fn follow(&mut self, renamings: &[Renaming]) {
        if renamings.is_empty() {
            return;
        }
        for sheet in &mut self.sheets {
            let cells = sheet.rows.iter_mut().flat_map(|row| &mut row.cells);
            for formula in cells.filter_map(|cell| cell.formula.as_mut()) {
                formula.text = followed(&formula.text, &sheet.name, renamings);
            }
            for link in sheet.links.values_mut().filter(|link| link.starts_with('#')) {
                *link = followed(link, &sheet.name, renamings);
            }
        }
        for text in self.names.iter_mut().flat_map(|(name, formula)| [name, formula]) {
            *text = followed(text, "", renamings);
        }
        self.renamings.extend_from_slice(renamings);
    }

    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.position(name).map(|place| &self.sheets[place])
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let as_given = self.sheets.iter().position(|sheet| sheet.name == name);
        as_given.or_else(|| {
            let key = normalise(name);
            self.sheets.iter().position(|sheet| normalise(&sheet.name) == key)
        })
    }
}
