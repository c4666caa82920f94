//! A table is declared once, as a function that lists its columns. Running it reads a row,
//! writes one, or describes the table.

use crate::base::{RowId, tidy};
use crate::fault::{Code, Fault};
use crate::grid::{Row, Value};
use super::codecs::{Codec, Kind, Shape};
use super::context::{Context};

/// A sheet's place among the tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Filled in by the referee and players.
    Entry,
    /// Written afresh each month.
    Record,
    State,
    Rules,
}

pub struct Table<R> {
    pub sheet: &'static str,
    pub group: Group,
    pub columns: fn(&mut Columns, &mut R),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The column, and a value on every row.
    Required,
    /// Only the column.
    Header,
    Optional,
    /// A formula for the reader's benefit, which is never read.
    Derived,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: &'static str,
    pub need: Need,
    pub kind: Kind,
    /// What to type.
    pub note: &'static str,
}

/// A table without its row type.
#[derive(Clone, Debug)]
pub struct Heading {
    pub sheet: &'static str,
    pub group: Group,
    pub columns: Vec<Column>,
}

impl Heading {
    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|known| known.name == column)
    }

    /// A row's cells in the declared order, less those that are never read. `places` has the
    /// sheet's column for each declared one.
    pub fn values<'r>(&self, places: &[Option<u16>], row: &'r Row) -> impl Iterator<Item = &'r Value> {
        places.iter().zip(&self.columns).map(|(place, column)| match place {
            Some(place) if column.need != Need::Derived => row.value(*place),
            _ => &Value::Empty,
        })
    }

    /// Those cells as `Order "Survey", Hex "0604"`.
    pub fn in_words<'r>(&self, values: impl IntoIterator<Item = &'r Value>) -> String {
        let filled = self.columns.iter().zip(values).filter(|(_, value)| !value.is_blank());
        let cells = filled.map(|(column, value)| format!("{} \"{}\"", column.name, tidy(&value.shown())));
        cells.collect::<Vec<_>>().join(", ")
    }
}

impl<R: Default> Table<R> {
    pub fn heading(&self) -> Heading {
        let mut columns = Vec::new();
        let mut visit =
            Columns { context: &Context::default(), row: RowId::NEW, mode: Mode::Describe(&mut columns) };
        (self.columns)(&mut visit, &mut R::default());
        Heading { sheet: self.sheet, group: self.group, columns }
    }

    /// `cells` are in the declared order. Each fault comes with its column's place in that order.
    pub fn read_into(
        &self,
        item: &mut R,
        row: RowId,
        cells: &[&Value],
        context: &Context,
    ) -> Vec<(usize, Fault)> {
        let mut faults = Vec::new();
        (self.columns)(
            &mut Columns { context, row, mode: Mode::Read { cells, next: 0, faults: &mut faults } },
            item,
        );
        faults
    }

    pub fn write(&self, mut item: R, context: &Context) -> (RowId, Vec<Value>) {
        let mut values = Vec::with_capacity(16);
        let mut visit = Columns { context, row: RowId::NEW, mode: Mode::Write(&mut values) };
        (self.columns)(&mut visit, &mut item);
        (visit.row, values)
    }
}

pub struct Columns<'a> {
    context: &'a Context,
    row: RowId,
    mode: Mode<'a>,
}

enum Mode<'a> {
    Describe(&'a mut Vec<Column>),
    Read { cells: &'a [&'a Value], next: usize, faults: &'a mut Vec<(usize, Fault)> },
    Write(&'a mut Vec<Value>),
}

impl Columns<'_> {
    /// The field that remembers which row this is.
    pub fn row(&mut self, field: &mut RowId) {
        match self.mode {
            Mode::Read { .. } => *field = self.row,
            _ => self.row = *field,
        }
    }

    /// The column must be there, and filled on every row.
    pub fn need<C: Codec>(&mut self, name: &'static str, field: &mut C::Item, codec: C, note: &'static str) {
        if let Some(item) = self.visit(name, Need::Required, Some(field), &codec, note) {
            *field = item;
        }
    }

    /// The column must be there, but a cell may be blank.
    pub fn need_column<C: Codec>(
        &mut self,
        name: &'static str,
        field: &mut C::Item,
        codec: C,
        note: &'static str,
    ) {
        if let Some(item) = self.visit(name, Need::Header, Some(field), &codec, note) {
            *field = item;
        }
    }

    /// A blank cell leaves the field at its default.
    pub fn take<C: Codec>(&mut self, name: &'static str, field: &mut C::Item, codec: C, note: &'static str) {
        if let Some(item) = self.visit(name, Need::Optional, Some(field), &codec, note) {
            *field = item;
        }
    }

    /// A blank cell is `None`.
    pub fn maybe<C: Codec>(
        &mut self,
        name: &'static str,
        field: &mut Option<C::Item>,
        codec: C,
        note: &'static str,
    ) {
        if let Some(item) = self.visit(name, Need::Optional, field.as_ref(), &codec, note) {
            *field = Some(item);
        }
    }

    pub fn derived(&mut self, name: &'static str, shape: Shape, note: &'static str) {
        match &mut self.mode {
            Mode::Describe(columns) => {
                columns.push(Column { name, need: Need::Derived, kind: shape.into(), note })
            }
            Mode::Read { next, .. } => *next += 1,
            Mode::Write(values) => values.push(Value::Empty),
        }
    }

    fn visit<C: Codec>(
        &mut self,
        name: &'static str,
        need: Need,
        item: Option<&C::Item>,
        codec: &C,
        note: &'static str,
    ) -> Option<C::Item> {
        match &mut self.mode {
            Mode::Describe(columns) => columns.push(Column { name, need, kind: codec.kind(), note }),
            Mode::Write(values) => {
                values.push(item.map_or(Value::Empty, |item| codec.write(item, self.context)))
            }
            Mode::Read { cells, next, faults } => {
                let place = std::mem::replace(next, *next + 1);
                match read(cells[place], name, need, codec, note, self.context) {
                    Ok(item) => return item,
                    Err(fault) => faults.push((place, fault)),
                }
            }
        }
        None
    }
}

pub fn read<C: Codec>(
    cell: &Value,
    name: &str,
    need: Need,
    codec: &C,
    note: &str,
    context: &Context,
) -> Result<Option<C::Item>, Fault> {
    match cell {
        _ if C::TAKES_ANYTHING && !cell.is_blank() => codec.read(cell, context).map(Some),
        Value::Date(_) => Err(Fault::new(
            Code::Date,
            format!("the spreadsheet has turned this {name} cell into a date or time"),
            "format the cell as Text, or as a number, and type it again",
        )),
        Value::Error(error) => Err(Fault::new(
            Code::ErrorValue,
            format!("this {name} cell holds the error value {error}"),
            "mend the formula, or type a value",
        )),
        Value::Uncalculated => Err(Fault::new(
            Code::Uncalculated,
            format!("this {name} cell holds a formula that was never calculated"),
            "open the file in Excel or LibreOffice and save it, or type a value",
        )),
        _ if !cell.is_blank() => codec.read(cell, context).map(Some),
        _ if need == Need::Required => Err(blank(name, note)),
        _ => Ok(None),
    }
}

fn blank(name: &str, note: &str) -> Fault {
    let mut letters = note.chars();
    let note: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
    Fault::new(
        Code::BlankCell,
        format!("{name} is blank"),
        format!("fill it in: {}", note.trim_end_matches('.')),
    )
}
