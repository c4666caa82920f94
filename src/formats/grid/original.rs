//! What a grid remembers of the xlsx file that it was read from, so that the referee's own work can be passed through
//! to the next workbook.

use std::collections::BTreeMap;
use std::fmt;

use super::markup::{Element, Node};
use crate::base::{Address, Span};

/// The word that marks the program's own dropdowns and conditional formats, to tell them from the referee's.
pub const OUR_MARK: &str = "hexreeve";
pub const PICTURES: &str = "charts or pictures";
pub const HIDDEN_ROWS: &str = "hidden or filtered rows";
pub const MACROS: &str = "macros";
pub const DEFINED_NAMES: &str = "defined names";

/// The xlsx file that a grid was read from.
pub struct Original {
    pub bytes: Vec<u8>,
    /// Whether the workbook counts days from 1904, as old Mac workbooks do.
    pub counts_from_1904: bool,
    pub has_macros: bool,
    /// Whether LibreOffice has made the file from the referee's ods or xls.
    pub is_converted: bool,
}

impl fmt::Debug for Original {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an original of {} bytes", self.bytes.len())
    }
}

/// What is remembered of one sheet of the original xlsx file.
#[derive(Debug, Default)]
pub struct OriginalSheet {
    pub part: String,
    /// All of the sheet's XML except its rows.
    pub outline: Element,
    /// The number of the sheet's last row that holds anything.
    pub last_row: u32,
    /// How many of each kind of [`Extra`] the sheet has. The program's own rules are not counted.
    pub extras: BTreeMap<Extra, usize>,
    /// Whether the sheet has an old-style shape that is not a note's box, such as a button.
    pub has_other_shapes: bool,
    /// The formulas and ranges that the referee's charts, rules and controls on this sheet refer to.
    pub formulas: Vec<String>,
    /// The ranges that the referee's conditional formats, dropdowns, Excel tables and pivot tables cover.
    pub rule_ranges: Vec<Span>,
}

impl OriginalSheet {
    pub fn count(&mut self, extra: Extra, more: usize) {
        if more > 0 {
            *self.extras.entry(extra).or_default() += more;
        }
    }
}

/// A kind of thing on a sheet that only its XML holds, and that the grid's cells don't.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    Chart,
    Picture,
    ConditionalFormat,
    Dropdown,
    Table,
    Pivot,
    Control,
    RowGroup,
}

impl Extra {
    pub fn words(self) -> &'static str {
        match self {
            Self::Chart | Self::Picture => PICTURES,
            Self::ConditionalFormat => "conditional formats",
            Self::Dropdown => "dropdowns or checks on cells",
            Self::Table => "Excel tables (their cells are kept)",
            Self::Pivot => "pivot tables",
            Self::Control => "buttons and other controls",
            Self::RowGroup => "the grouping of rows",
        }
    }
}

/// Whether a conditional format or a dropdown bears [`OUR_MARK`], and so was written by the program.
pub fn is_our_rule(rule: &Element) -> bool {
    match rule.kind() {
        "cfRule" => rule.elements().any(|formula| formula.text().contains(&format!("N(\"{OUR_MARK}\")"))),
        "dataValidation" => rule.get("errorTitle") == Some(OUR_MARK),
        _ => false,
    }
}

/// Returns the ranges that a conditional format or a dropdown covers. Newer files give them in a child element.
pub fn reach_of(rule: &Element) -> Vec<Span> {
    let spans = rule.get("sqref").map(String::from).or_else(|| rule.child("sqref").map(Element::text));
    spans.unwrap_or_default().split_whitespace().filter_map(Span::parse).collect()
}

/// Whether an element's text is a formula, or a range written as one, of a cell, rule, chart, table or control.
pub fn holds_a_formula(element: &Element) -> bool {
    let kind = element.kind();
    ["f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula"].contains(&kind)
        || kind.starts_with("Fmla")
}

/// Returns the first cell that scrolls in a `sheetView`, if its panes are frozen.
pub fn frozen_corner(view: &Element) -> Option<Address> {
    let pane =
        view.child("pane").filter(|pane| pane.get("state").is_some_and(|it| it.starts_with("frozen")))?;
    let [rows, columns] = ["ySplit", "xSplit"].map(|split| pane.parsed::<f64>(split).unwrap_or(0.0) as u32);
    Address::checked(rows, columns)
}

/// Freezes a `sheetView` above and to the left of `corner`, and scrolls the rest to `first_shown`.
pub fn freeze_panes(view: &mut Element, corner: Address, first_shown: Address) {
    let part = match corner {
        Address { row: 0, column: 0 } => return,
        Address { row: 0, .. } => "topRight",
        Address { column: 0, .. } => "bottomLeft",
        _ => "bottomRight",
    };
    let mut pane = Element::new("pane");
    for (split, count) in [("xSplit", corner.column.into()), ("ySplit", corner.row)] {
        if count > 0 {
            pane.set(split, count);
        }
    }
    let pane = pane.with("topLeftCell", first_shown).with("activePane", part).with("state", "frozen");
    let selection = view.take(&["pane", "selection"]).pop().filter(|last| last.kind() == "selection");
    let selection = selection.unwrap_or_else(|| Element::new("selection")).with("pane", part);
    view.unset(&["topLeftCell"]);
    view.children.splice(..0, [pane, selection].map(Node::Element));
}
