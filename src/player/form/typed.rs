//! Holds a row of Orders or Purchases as it was typed, with the place that it came from.

use crate::base::{Address, Fault, Place, normalise};
use crate::formats::grid::{Grid, Sheet, Value};
use crate::tables::headers::Headers;
use crate::tables::misreadings;
use crate::tables::reapply_edits::Renames;
use crate::tables::schema::tables::ORDERS;
use crate::tables::schema::{TableSchema, column};

pub const NOTE: &str = column::NOTE;
pub const UNCALCULATED: &str = "(a formula with no result)";

#[derive(Clone)]
pub(super) struct TypedRow {
    pub schema: &'static TableSchema,
    /// The row's cells, in the order in which the table declares its columns.
    pub values: Vec<Value>,
    /// The file and sheet that the row is on.
    sheet: Place,
    pub row: u32,
    /// Whether the row is struck out, or a fault if only part of it is.
    pub is_struck: Result<bool, Fault>,
    /// What is wrong with the row's whole line, if it is one that is not understood.
    pub slip: Option<Fault>,
    columns: Vec<Option<u16>>,
}

impl TypedRow {
    /// Returns a blank row that counts as typed at `place`, which is a line of a mail.
    pub fn on_line(schema: &'static TableSchema, place: Place) -> Self {
        let values = vec![Value::Empty; schema.columns.len()];
        let columns = vec![None; values.len()];
        Self { schema, values, sheet: place, row: 0, is_struck: Ok(false), slip: None, columns }
    }

    pub fn is_an_order(&self) -> bool {
        self.schema.sheet == ORDERS.sheet
    }

    fn position(&self, column: &str) -> usize {
        self.schema.position(column).expect("the column is one that the table declares")
    }

    pub fn value(&self, column: &str) -> &Value {
        &self.values[self.position(column)]
    }

    pub fn set(&mut self, column: &str, value: Value) {
        let position = self.position(column);
        self.values[position] = value;
    }

    /// Returns the place of the row's cell in `column`, or of its first cell if the sheet lacks that column.
    pub fn place(&self, column: &str) -> Place {
        let column = self.columns[self.position(column)].or(self.columns.iter().flatten().copied().next());
        Place { cell: column.map(|column| Address::new(self.row, column)), ..self.sheet.clone() }
    }

    /// Returns a row of `schema` with these `values`, all of which count as typed in this row's cell in `column`.
    pub fn in_one_cell(&self, column: &str, schema: &'static TableSchema, values: Vec<Value>) -> Self {
        let columns = vec![self.columns[self.position(column)]; values.len()];
        Self {
            schema,
            values,
            sheet: self.sheet.clone(),
            row: self.row,
            is_struck: Ok(false),
            slip: None,
            columns,
        }
    }

    /// Returns the cells in `columns`, normalised for comparison. Leading zeros are dropped, so 304 matches hex 0304.
    pub fn key(&self, columns: &[&str]) -> Vec<String> {
        let cell = |column: &&str| normalise(&self.value(column).shown()).trim_start_matches('0').into();
        columns.iter().map(cell).collect()
    }

    /// Returns the row with current names in place of any that have been changed.
    pub fn renamed(mut self, renames: &Renames) -> Self {
        for (column, value) in self.schema.columns.iter().zip(&mut self.values) {
            if let Value::Text(typed) = value
                && let Some(followed) = renames.follow_on_form(column.name, typed)
            {
                *value = Value::text(followed);
            }
        }
        self
    }

    pub fn in_words(&self) -> String {
        self.schema.describe_row(&self.values)
    }

    /// Returns the filled cells as text that doesn't depend on which program saved them. Stored digests rely on it.
    pub fn choices(&self) -> String {
        let filled = self.schema.columns.iter().zip(&self.values).filter(|(_, value)| !value.is_blank());
        filled.map(|(column, value)| format!("{}={}\t", column.name, normalise(&value.shown()))).collect()
    }

    pub fn is_struck_out(&self) -> bool {
        matches!(self.is_struck, Ok(true))
    }

    /// Returns the column that says what kind of row this is: Order for an order, and Type for a purchase.
    pub fn kind_column(&self) -> &'static str {
        if self.is_an_order() { column::ORDER } else { column::TYPE }
    }

    /// Returns whether only the first cell is filled. People often fill their realm's name down the column first.
    pub fn is_only_begun(&self) -> bool {
        self.values[1..].iter().all(Value::is_blank)
    }

    /// Returns whether the row has a Note and nothing else, not counting its first cell or its Repeat and Skip marks.
    pub fn is_only_a_note(&self) -> bool {
        let mut cells = self.schema.columns.iter().zip(&self.values).skip(1);
        cells.all(|(column, value)| {
            [column::REPEAT, column::SKIP].contains(&column.name) || value.is_blank() != (column.name == NOTE)
        })
    }

    /// Turns a Note back into text if a spreadsheet took it for a date or a formula, as Excel does with "- see you".
    pub fn keep_note_as_text(&mut self, sheet: &Sheet) {
        let cell = self.columns[self.position(NOTE)].and_then(|column| sheet.row(self.row)?.cell(column));
        let words = match (self.value(NOTE), cell.and_then(|cell| cell.formula.as_ref())) {
            (Value::Error(_) | Value::Uncalculated, Some(formula)) => format!("={}", formula.text),
            (Value::Uncalculated, None) => UNCALCULATED.into(),
            (note @ (Value::Error(_) | Value::Date(_)), _) => note.shown(),
            _ => return,
        };
        self.set(NOTE, Value::text(words));
    }
}

/// Returns the rows of a table that have at least one of its columns filled.
pub(super) fn rows(
    grid: &Grid,
    sheet: &Sheet,
    schema: &'static TableSchema,
    headers: &Headers,
) -> Vec<TypedRow> {
    let place =
        Place { sheet: Some(sheet.name.clone()), ..Place::file(sheet.file.as_ref().unwrap_or(&grid.file)) };
    let typed = sheet.rows[headers.row + 1..].iter().map(|row| {
        let values = schema.values(&headers.columns, row).cloned().collect();
        let columns = headers.columns.clone();
        let is_struck = misreadings::is_struck_out(grid, schema, &columns, row).map_err(|(_, fault)| fault);
        TypedRow { schema, values, sheet: place.clone(), row: row.number, is_struck, slip: None, columns }
    });
    typed.filter(|row| !row.values.iter().all(Value::is_blank)).collect()
}
