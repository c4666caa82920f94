//! This file defines the `Codec` trait, and the types that say how a column's cells are shown.

use std::fmt::Display;

use crate::base::{Code, Fault};
use crate::formats::grid::Value;
use crate::tables::schema::context::Context;

/// A conversion between one kind of cell and the value that it holds.
pub trait Codec {
    type Item;
    /// Whether `read` also accepts dates, error values and uncalculated formulas, which are otherwise faults.
    const TAKES_ANYTHING: bool = false;

    /// Converts a cell to an item. The caller deals with blank cells, so `cell` is never blank.
    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Self::Item>;
    fn write(&self, item: &Self::Item, context: &Context) -> Value;

    /// Returns how the column is shown. Unless a codec says otherwise, it is plain text with no dropdown.
    fn kind(&self) -> CellKind {
        Shape::Text.into()
    }
}

pub type CodecResult<T> = Result<T, Fault>;

pub(super) fn out_of_range<T>(typed: impl Display, complaint: &str, cure: &str) -> CodecResult<T> {
    Err(Fault::about_value(Code::OutOfRange, typed, complaint, cure))
}

/// The way that a column is shown, and what its dropdown offers.
#[derive(Clone, Debug, PartialEq)]
pub struct CellKind {
    pub shape: Shape,
    pub choices: Choices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The cells hold text, which a spreadsheet mustn't turn into a number or a date.
    Text,
    /// The cells hold sentences, which wrap.
    Prose,
    Whole,
    /// The cells hold whole numbers that are shown with no thousands separator, such as years.
    Plain,
    Signed,
    Decimal,
    Percent,
    Day,
    /// A cell may hold either a number or a word.
    Mixed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choices {
    Any,
    Words(Vec<&'static str>),
    /// The dropdown suggests these words, but accepts any other text too.
    SuggestedWords(Vec<&'static str>),
    /// The dropdown allows only the entries of a column, which is given by its sheet's name and its own.
    Column(&'static str, &'static str),
    /// The dropdown suggests the entries of a column, given as for `Column`, but accepts any other text too.
    SuggestedColumn(&'static str, &'static str),
}

impl From<Shape> for CellKind {
    fn from(shape: Shape) -> Self {
        Self { shape, choices: Choices::Any }
    }
}
