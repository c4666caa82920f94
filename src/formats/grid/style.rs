//! The formatting of the referee's cells.

use std::sync::Arc;

use super::markup::Element;

/// A colour, as 0xRRGGBB.
pub type Rgb = u32;

/// A cell's formatting. The program reads only the colours and the flags, and passes the rest through.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// The font size, which is set only on the program's own titles.
    pub size: Option<f64>,
    pub colour: Option<Rgb>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
    /// Whether only some of the cell's text is struck out. This overrides `is_struck`.
    pub is_partly_struck: bool,
    pub fill: Option<Rgb>,
    /// The whole format as the original xlsx file has it. It is None for a style that the program made.
    pub original: Option<Arc<OriginalStyle>>,
    /// The cell's rich text, if its formatting changes midway.
    pub runs: Option<Arc<Element>>,
    /// The index, in the original file's value metadata, of the picture or other object that the cell holds.
    pub embedded: Option<u32>,
}

impl Style {
    /// Whether the style makes a cell stand out, by a fill, a colour or an effect such as bold.
    pub fn is_marked(&self) -> bool {
        self.fill.is_some()
            || self.colour.is_some()
            || self.is_bold
            || self.is_italic
            || self.is_underlined
            || self.is_struck
    }
}

/// A cell's xlsx format with its font, fill and border included, so that it means the same in any workbook.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OriginalStyle {
    /// The format's `xf` element, without the indexes of its font, fill, border, number format and named style.
    pub own: Element,
    pub font: Element,
    pub fill: Element,
    pub border: Element,
    pub number_format: NumberFormat,
    /// The named style that this format is based on.
    pub based_on: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NumberFormat {
    /// One of Excel's own formats, which are shown in the way of the reader's country.
    BuiltIn(u32),
    /// A format with its code written out. `number` is set if it redefines a built-in one, such as a local currency.
    Custom { code: String, number: Option<u32> },
}

impl Default for NumberFormat {
    fn default() -> Self {
        Self::BuiltIn(0)
    }
}
