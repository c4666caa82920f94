//! What a workbook remembers of past months.

use crate::base::{Hex, Month, Name, RowId, Stock, Stocks, Text, words};

words! {
    /// The parts of a month, in order (G1).
    Phase {
        Dispatch = "Dispatch",
        Arrivals = "Arrivals",
        Orders = "Orders",
        Events = "Events",
        Expeditions = "Expeditions",
        Production = "Production",
        Upkeep = "Upkeep",
        Projects = "Projects",
        Growth = "Growth",
        Morale = "Morale",
        NewEvents = "New events",
        Timers = "Timers",
    }
}

/// The order or purchase behind a Log row.
#[derive(Clone, Debug)]
pub enum Source {
    /// In the month just resolved.
    Row(RowId),
    /// As a stored Log gives it.
    Cell(Text),
}

/// The dice of a Log row.
#[derive(Clone, Debug, Default)]
pub struct Thrown {
    pub dice: Text,
    /// For the referee alone, such as "(entered)", which would give the Dice sheet away.
    pub aside: Text,
}

/// Records name their realm as text: it may since have been renamed or removed.
#[derive(Clone, Debug, Default)]
pub struct LogRow {
    pub phase: Phase,
    pub owner: Option<Name>,
    pub hex: Option<Hex>,
    pub sentence: Text,
    pub roll: Text,
    pub subject: Text,
    pub thrown: Thrown,
    pub result: Option<i64>,
    pub target: Text,
    pub source: Option<Source>,
    pub is_secret: bool,
}

#[derive(Clone, Debug, Default)]
pub struct LedgerRow {
    pub realm: Name,
    pub stock: Stock,
    pub hex: Option<Hex>,
    pub reason: Text,
    pub change: i64,
    pub balance: i64,
}

/// A realm as a month left it.
#[derive(Clone, Debug, Default)]
pub struct HistoryRow {
    pub row: RowId,
    pub month: Month,
    pub realm: Name,
    pub stocks: Stocks,
    pub hexes: i64,
    pub unstable: i64,
    pub rebellious: i64,
}

/// A player's return that is already collected this month.
#[derive(Clone, Debug, Default)]
pub struct Return {
    pub row: RowId,
    pub player: Name,
    pub file: Text,
    pub digest: Text,
}
