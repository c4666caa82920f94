//! How a cell of the referee's looks.

/// 0xRRGGBB.
pub type Rgb = u32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub number_format: Option<String>,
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
