//! What a report is made of.

use crate::base::{Hex, Stocks, Text};
use crate::player::view::PlayerView;

pub enum Block {
    Title(String),
    Heading(String),
    Subheading(String),
    /// One of the few things that matter most.
    Lead(String),
    Paragraph(String),
    Point(String),
    Warning(String),
    /// Small print.
    Aside(String),
    /// Someone's own words, which are never cut or changed.
    Quotation(Text),
    /// A column for each stock. The first and last rows are balances, and the rest changes.
    Figures(String, Vec<Figures>),
    /// Only the HTML has it here. The workbook has a sheet for it.
    Map,
}

pub type Figures = (String, Stocks<Option<i64>>);

pub const BLANK: Stocks<Option<i64>> =
    Stocks { gold: None, subsistence: None, resource: None, families: None };

/// Past this many, a report is no way to read them.
pub const MOST_POINTS: usize = 150;

/// "Saltings (0906)" for a hex of theirs, and "hex 0604" for any other.
pub fn place(hex: Hex, view: &PlayerView) -> String {
    let mut own = view.realms.iter().flat_map(|realm| &realm.hexes);
    match own.find(|land| land.hex == hex && !land.name.is_empty()) {
        Some(land) => format!("{} ({})", land.name, view.grid.label(hex)),
        None => format!("hex {}", view.grid.label(hex)),
    }
}
