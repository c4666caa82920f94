//! The blocks that a report is made of.

use crate::base::{Hex, Stocks, Text};
use crate::player::view::PlayerView;

/// One heading, paragraph, point or table of a report.
pub enum Block {
    Title(String),
    Heading(String),
    Subheading(String),
    /// The headline of one of the few most important pieces of news, with which the report opens.
    Lead(String),
    /// The rest of the news that the headline or point before it began.
    Sequel(String),
    /// A small table under a headline, as rows of a label and a value.
    Facts(Vec<[Text; 2]>),
    /// An order as a line that the player could type.
    Line(OrderLine),
    /// A link that opens a mail, with its words and its address. Only the HTML shows it.
    Link(String, String),
    Paragraph(String),
    Point(String),
    Warning(String),
    /// A remark in small print.
    Aside(String),
    /// The text of a letter or a reply, which the report quotes in full.
    Quotation(Text),
    /// A titled table with a column for each stock. The first and last rows are balances, and the rest are changes.
    Figures(String, Vec<Figures>),
    /// The place of the map. Only the HTML shows the map here, since the workbook has a sheet for it.
    Map,
}

#[derive(Default)]
pub struct OrderLine {
    pub line: String,
    /// What the order costs and brings. It is empty for an order that the player has given already.
    pub note: String,
    /// The address of a link that opens a mail to the referee with the line typed.
    pub mailto: Option<String>,
}

pub type Figures = (String, Stocks<Option<i64>>);

pub const BLANK: Stocks<Option<i64>> =
    Stocks { gold: None, subsistence: None, resource: None, families: None };

/// The most points that one list in a report has.
pub const MOST_POINTS: usize = 150;

/// Names a hex for a player: "Saltings (0906)" for a named hex of their own, and "hex 0604" for any other.
pub fn place(hex: Hex, view: &PlayerView) -> String {
    let mut own = view.realms.iter().flat_map(|realm| &realm.hexes);
    match own.find(|land| land.hex == hex && !land.name.is_empty()) {
        Some(land) => format!("{} ({})", land.name, view.grid.label(hex)),
        None => format!("hex {}", view.grid.label(hex)),
    }
}
