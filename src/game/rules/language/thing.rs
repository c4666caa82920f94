//! A thing is what a consequence gives or takes, a price asks for, or a condition counts.

use crate::base::{Name, Stock, Word};

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Stock(Stock),
    Men,
    /// The name of an item, a troop type or a figure such as Renown. Only the rule sheets can say which it is.
    Named(Name),
}

impl Thing {
    /// Parses what a `gain` or `lose` acts on, from normalised text. A stock's name or `men` is tried first, and anything
    /// else names an item or a troop type.
    pub(super) fn called(typed: &str) -> Self {
        match typed.strip_prefix("× ").unwrap_or(typed) {
            "gp" => Self::Stock(Stock::Gold),
            "family" => Self::Stock(Stock::Families),
            "resources" => Self::Stock(Stock::Resource),
            "men" | "man" => Self::Men,
            other => Stock::parse(other).map_or_else(|| Self::Named(Name::new(other)), Self::Stock),
        }
    }
}
