//! What a workbook remembers of past months.

use super::news_kind::NewsKind;
use crate::base::{Hex, Month, Name, RowId, Stock, Stocks, Text, Word, words};

words! {
    /// The parts of a month, in order (G1).
    Phase {
        Calendar = "Calendar",
        Dispatch = "Dispatch",
        Arrivals = "Arrivals",
        Orders = "Orders",
        Events = "Events",
        Expeditions = "Expeditions",
        War = "War",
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
pub enum LogSource {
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
    pub source: Option<LogSource>,
    pub is_secret: bool,
    /// None in a Log of format 1.
    pub news_kind: Option<NewsKind>,
    /// Its number on the sheet as written, by which a sorted sheet is put back in order. Only writing fills it in.
    pub sequence: Option<i64>,
}

/// L4. The referee may add rows of their own.
#[derive(Clone, Debug, Default)]
pub struct ChronicleRow {
    pub row: RowId,
    /// Those that the referee leaves blank are filled in by the next turn.
    pub year: Option<i64>,
    pub month: Option<u8>,
    pub realm: Text,
    pub hex: Option<Hex>,
    pub kind: Text,
    pub sentence: Text,
    /// A letter's own words or a Ruling's Detail, which no Gazette has.
    pub text: Text,
    pub is_public: bool,
    /// The month whose Gazette has it, like "1247-04".
    pub published: Text,
}

impl ChronicleRow {
    pub fn new(month: Month, news_kind: NewsKind, realm: Text, sentence: Text) -> Self {
        let (year, month, kind) = (Some(month.year), Some(month.number), news_kind.word().into());
        Self { year, month, realm, kind, sentence, ..Self::default() }
    }

    pub fn when(&self) -> Option<Month> {
        Some(Month { year: self.year?, number: self.month? })
    }
}

/// Something that the players have been told: a setting, a row of a rule table, or one player's guide (L5).
#[derive(Clone, Debug, Default)]
pub struct ToldRow {
    pub row: RowId,
    pub sheet: Text,
    pub name: Name,
    /// As the last turn found it. Blank if it was gone.
    pub now: Text,
    pub has_changed: bool,
    /// As the turn before found it, if it has changed.
    pub before: Text,
}

#[derive(Clone, Debug, Default)]
pub struct LedgerRow {
    pub realm: Name,
    pub stock: Stock,
    pub hex: Option<Hex>,
    pub reason: Text,
    pub change: i64,
    pub balance: i64,
    /// None for a change that a report lists under its own reason.
    pub account: Option<Account>,
    /// As in a [`LogRow`].
    pub sequence: Option<i64>,
}

words! {
    /// The lines of a report's accounts on which the changes of every month are summed.
    Account {
        Income = "Income",
        Upkeep = "Upkeep",
        Growth = "Growth",
    }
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
    /// None for a month that format 1 resolved.
    pub renown: Option<i64>,
}

/// A player's return that is already collected this month.
#[derive(Clone, Debug, Default)]
pub struct Return {
    pub row: RowId,
    pub player: Name,
    pub file: Text,
    pub digest: Text,
}
