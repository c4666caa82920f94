//! What it takes to read and write one kind of cell.

use crate::base::Fault;
use crate::formats::grid::Value;
use crate::tables::schema::context::Context;

pub trait Codec {
    type Item;
    /// Whether `read` is given dates, error values and uncalculated formulas too.
    const TAKES_ANYTHING: bool = false;

    /// The cell is not blank.
    fn read(&self, cell: &Value, context: &Context) -> Read<Self::Item>;
    fn write(&self, item: &Self::Item, context: &Context) -> Value;
    fn kind(&self) -> CellKind;
}

pub type Read<T> = Result<T, Fault>;

/// How a column is shown, and what its dropdown offers.
#[derive(Clone, Debug, PartialEq)]
pub struct CellKind {
    pub shape: Shape,
    pub choices: Choices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Text that a spreadsheet mustn't turn into a number or a date.
    Text,
    /// Sentences, which wrap.
    Prose,
    Whole,
    /// A year, say, which takes no thousands mark.
    Plain,
    Signed,
    Decimal,
    Percent,
    Day,
    /// A number or a word.
    Mixed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choices {
    Any,
    Words(Vec<&'static str>),
    /// The same, as suggestions only.
    Usual(Vec<&'static str>),
    /// The entries of a sheet's column.
    Column(&'static str, &'static str),
    /// The same, as suggestions only.
    Offered(&'static str, &'static str),
}

impl From<Shape> for CellKind {
    fn from(shape: Shape) -> Self {
        Self { shape, choices: Choices::Any }
    }
}
