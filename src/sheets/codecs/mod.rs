//! How each kind of cell is read and written. Every odd spelling is dealt with here.

mod game;
mod numbers;
mod spelling;
#[cfg(test)]
mod tests;
mod words;

pub use game::{AmountOf, Expression, HexNumber, HexOnMap, Lot, MonthOfYear, Outcomes, TraitList, WeightOf};
pub use numbers::{Decimal, Points, Share, Tallied, UpTo, Whole};
pub use words::{Flag, Label, Line, Listed, NameList, OneOf, OwnerName, Prose, Raw, YesOrNo};

use super::context::Context;
use crate::base::{joined, nearest, shortened, tidy};
use crate::grid::{Code, Value};

pub trait Codec {
    type Item;
    /// Whether `read` is given dates, error values and uncalculated formulas too.
    const TAKES_ANYTHING: bool = false;

    /// The cell is not blank.
    fn read(&self, cell: &Value, context: &Context) -> Read<Self::Item>;
    fn write(&self, item: &Self::Item, context: &Context) -> Value;
    fn kind(&self) -> Kind;
}

pub type Read<T> = Result<T, Fault>;

/// What is wrong with a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub code: Code,
    pub cause: String,
    pub cure: String,
    /// Its cause has been reported at another cell.
    pub is_echo: bool,
}

impl Fault {
    pub fn new(code: Code, cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { code, cause: cause.into(), cure: cure.into(), is_echo: false }
    }

    /// `"2k" is not a number`.
    pub fn of(code: Code, cell: &Value, complaint: &str, cure: impl Into<String>) -> Self {
        Self::new(code, format!("{} {complaint}", quoted(cell)), cure)
    }
}

pub fn quoted(cell: &Value) -> String {
    format!("\"{}\"", shortened(&tidy(&cell.shown()), 60))
}

/// A "did you mean", or else the choices if they are few, or else `otherwise`.
pub fn suggest(typed: &str, choices: &[&str], otherwise: &str) -> String {
    match nearest(typed, choices.iter().copied()) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None if choices.is_empty() || choices.len() > 20 => otherwise.into(),
        None => format!("use {}", joined(choices, "or")),
    }
}

/// How a column is shown, and what its dropdown offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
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
    /// A number or a word.
    Mixed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choices {
    Any,
    Words(Vec<&'static str>),
    /// The entries of a sheet's column.
    Column(&'static str, &'static str),
    /// The same, as suggestions only.
    Offered(&'static str, &'static str),
}

impl From<Shape> for Kind {
    fn from(shape: Shape) -> Self {
        Self { shape, choices: Choices::Any }
    }
}
