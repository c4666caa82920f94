//! What a grid remembers of the xlsx file that it was read from, so that the referee's part of it can be
//! carried into the next.

use std::collections::BTreeMap;
use std::fmt;

use super::markup::Element;
use crate::base::Span;

/// Signs the dropdowns and conditional formats that the program writes, to tell them from the referee's.
pub const OUR_MARK: &str = "hexreeve";
pub const PICTURES: &str = "charts or pictures";

/// The file itself.
pub struct Original {
    pub bytes: Vec<u8>,
    /// Old Mac workbooks count days from 1904.
    pub counts_from_1904: bool,
}

impl fmt::Debug for Original {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an original of {} bytes", self.bytes.len())
    }
}

/// A sheet as the original has it.
#[derive(Debug, Default)]
pub struct Carried {
    pub part: String,
    /// All of its XML but its rows.
    pub outline: Element,
    /// The last row that holds anything.
    pub last_row: u32,
    /// How many it has of each thing that only its XML holds. The program's own are not counted.
    pub extras: BTreeMap<Extra, usize>,
    /// What the referee's charts, rules and controls on it look at.
    pub formulas: Vec<String>,
    /// Where the referee's conditional formats, dropdowns, Excel tables and pivot tables are.
    pub ruled: Vec<Span>,
}

impl Carried {
    pub fn count(&mut self, extra: Extra, more: usize) {
        if more > 0 {
            *self.extras.entry(extra).or_default() += more;
        }
    }
}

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

/// Whether a conditional format or a dropdown is one that the program signed.
pub fn is_our_rule(rule: &Element) -> bool {
    match rule.kind() {
        "cfRule" => rule.elements().any(|formula| formula.text().contains(&format!("N(\"{OUR_MARK}\")"))),
        "dataValidation" => rule.get("errorTitle") == Some(OUR_MARK),
        _ => false,
    }
}

/// The cells that a conditional format or a dropdown is on. Newer ones give them in a child.
pub fn reach_of(rule: &Element) -> Vec<Span> {
    let spans = rule.get("sqref").map(String::from).or_else(|| rule.child("sqref").map(Element::text));
    spans.unwrap_or_default().split_whitespace().filter_map(Span::parse).collect()
}

/// Whether its text is a formula, or a range spelt as one: in a cell, rule, chart, table or control.
pub fn holds_a_formula(element: &Element) -> bool {
    let kind = element.kind();
    ["f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula"].contains(&kind)
        || kind.starts_with("Fmla")
}
