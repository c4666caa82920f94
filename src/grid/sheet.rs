//! A sparse workbook: only the cells that hold something take room.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use jiff::SignedDuration;
use jiff::civil::DateTime;

use super::address::{Address, Span};
use super::looks::{Style, View};
use crate::base::{Text, normalise, tidy};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Empty,
    Text(Text),
    Number(f64),
    /// A number in a percent cell: 0.3 shows as 30%.
    Percent(f64),
    Bool(bool),
    /// A date or time, as a spreadsheet counts days.
    Date(f64),
    /// Such as `#DIV/0!`.
    Error(Text),
    /// A formula with no saved result.
    Uncalculated,
}

impl Value {
    pub fn text(text: impl Into<Text>) -> Self {
        Some(text.into()).filter(|text| !text.is_empty()).map_or(Self::Empty, Self::Text)
    }

    /// Spreadsheets disagree about dates before March 1900, so these days are lengths of time.
    pub const DURATIONS: Range<f64> = 0.0..60.0;
    const DAY_ZERO: DateTime = jiff::civil::datetime(1899, 12, 30, 0, 0, 0, 0);

    pub fn date(moment: DateTime) -> Self {
        Self::Date(moment.duration_since(Self::DAY_ZERO).as_secs_f64() / 86_400.0)
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Text(text) => !text.starts_with(char::is_alphanumeric) && tidy(text).is_empty(),
            _ => false,
        }
    }

    /// What [`shown`](Self::shown) gives, without a copy if it is text already.
    pub fn as_text(&self) -> Cow<'_, str> {
        if let Self::Text(text) = self { Cow::Borrowed(text) } else { self.shown().into() }
    }

    /// Much as a spreadsheet shows it, with no thousands marks.
    pub fn shown(&self) -> String {
        // Fifteen digits are all that a spreadsheet shows, which hides the noise in 7.0000000000000009.
        let plain = |number: f64| format!("{number:.14e}").parse::<f64>().unwrap_or(number).to_string();
        match self {
            Self::Empty | Self::Uncalculated => String::new(),
            Self::Text(text) | Self::Error(text) => text.to_string(),
            Self::Number(number) if number.fract() == 0.0 => number.to_string(),
            Self::Number(number) => plain(*number),
            Self::Date(days) if Self::DURATIONS.contains(days) => {
                let seconds = (days * 86_400.0).round() as i64;
                format!("{:02}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
            }
            Self::Date(days) => match Self::DAY_ZERO
                .checked_add(SignedDuration::from_secs((days * 86_400.0).round() as i64))
            {
                Ok(moment) if days.fract() == 0.0 => moment.date().to_string(),
                Ok(moment) => format!("{} {}", moment.date(), moment.time()),
                Err(_) => plain(*days),
            },
            Self::Percent(share) => format!("{}%", plain(share * 100.0)),
            Self::Bool(truth) => truth.to_string().to_uppercase(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.as_text())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// Without its `=`.
    pub text: String,
    /// The cells that an array formula fills.
    pub array: Option<Span>,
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
        self.formula.as_ref().is_some_and(|formula| formula.text.contains(char::is_alphabetic))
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
    /// Of whole columns and rows, which show where there is no cell.
    pub column_styles: BTreeMap<u16, Arc<Style>>,
    pub row_styles: BTreeMap<u32, Arc<Style>>,
    pub merges: Vec<Span>,
    pub view: View,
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

/// One of the things that a grid leaves behind.
pub const PICTURES: &str = "charts or pictures";

#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The path as the user gave it, for messages.
    pub file: String,
    pub sheets: Vec<Sheet>,
    pub styles: Vec<Style>,
    /// Defined names and what they stand for.
    pub names: Vec<(String, String)>,
    /// The format doesn't say which cells are percent cells.
    pub hides_percent_cells: bool,
    /// Nor how any cell looks.
    pub hides_looks: bool,
    /// That of a folder of CSV files, if it is not Unicode.
    pub guessed_encoding: Option<&'static str>,
    /// What the file holds and a grid can't: the sheet, if any, and a few words for the thing.
    pub left_behind: Vec<(Option<String>, &'static str)>,
}

impl Grid {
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
