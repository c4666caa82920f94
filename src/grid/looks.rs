//! How a cell or a sheet of the referee's looks.

use super::address::{Address, Span};

/// 0xRRGGBB.
pub type Rgb = u32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub number_format: Option<String>,
    /// If that is one of Excel's own, which are shown in the way of the reader's country.
    pub built_in_format: Option<u8>,
    pub font: Option<String>,
    pub size: Option<f64>,
    pub colour: Option<Rgb>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
    pub fill: Option<Rgb>,
    pub across: Option<Align>,
    pub down: Option<Align>,
    pub wraps: bool,
    pub indent: u8,
    /// In degrees from -90 to 90, or 270 for letters one above another.
    pub rotation: i16,
    /// Left, right, top and bottom.
    pub edges: [Option<(Edge, Option<Rgb>)>; 4],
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Thin,
    Medium,
    Thick,
    Double,
    Dashed,
}

/// How a sheet is shown and printed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The first cell that scrolls.
    pub frozen: Address,
    pub tab_colour: Option<Rgb>,
    pub hides_gridlines: bool,
    pub filter: Option<Span>,
    pub is_landscape: bool,
    pub print_area: Option<Span>,
}
