//! How a cell of the referee's looks.

use std::sync::Arc;

use super::markup::Element;

/// 0xRRGGBB.
pub type Rgb = u32;

/// The program goes by the marks alone. The rest is carried.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// Of the program's own titles.
    pub size: Option<f64>,
    pub colour: Option<Rgb>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
    /// Some of its text is struck out and some is not, whatever `is_struck` says.
    pub is_partly_struck: bool,
    pub fill: Option<Rgb>,
    /// None for one that the program made.
    pub exact: Option<Arc<CarriedStyle>>,
    /// The cell's text, if its looks change midway.
    pub runs: Option<Arc<Element>>,
    /// The number of the picture or other object that the cell holds, among the original's.
    pub embedded: Option<u32>,
}

impl Style {
    /// Whether someone has made the cell stand out.
    pub fn is_marked(&self) -> bool {
        self.fill.is_some()
            || self.colour.is_some()
            || self.is_bold
            || self.is_italic
            || self.is_underlined
            || self.is_struck
    }
}

/// A cell's format with all that it refers to, so that it means the same in any workbook.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CarriedStyle {
    /// Its `xf`, whose places of fonts, fills and so on are not to be trusted.
    pub own: Element,
    pub font: Element,
    pub fill: Element,
    pub border: Element,
    pub number_format: NumberFormat,
    /// The named style that it starts from.
    pub based_on: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NumberFormat {
    /// One of Excel's own, which are shown in the way of the reader's country.
    BuiltIn(u32),
    /// A file may spell one out under a built-in's number, such as a currency in its author's country.
    Spelt { code: String, number: Option<u32> },
}

impl Default for NumberFormat {
    fn default() -> Self {
        Self::BuiltIn(0)
    }
}
