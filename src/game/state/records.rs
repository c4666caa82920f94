//! These types are the rows in which a workbook records past months, such as the Log, the Ledger and the Chronicle.

use super::retelling::Retelling;
use crate::base::{Hex, Month, Name, RowId, Stock, Stocks, Text, Word, words};

words! {
    /// The phases of a month, in the order in which they are played (G1).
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

words! {
    /// The kind of news in a row of the Log, which decides its place in a report. The most important kinds come first.
    NewsKind {
        Rebellion = "Rebellion",
        War = "War",
        Conquest = "Conquest",
        Defeat = "Defeat",
        Hardship = "Hardship",
        Victory = "Victory",
        Battle = "Battle",
        Treaty = "Treaty",
        Steward = "Steward",
        Sighting = "Sighting",
        Refusal = "Refusal",
        Discovery = "Discovery",
        Deal = "Deal",
        Claim = "Claim",
        Find = "Find",
        Letter = "Letter",
        Ruling = "Ruling",
        Outcome = "Outcome",
        Event = "Event",
        Unrest = "Unrest",
        Arrival = "Arrival",
        March = "March",
        Works = "Works",
        Report = "Report",
        News = "News",
        Consequence = "Consequence",
        Order = "Order",
        StandingOrder = "Standing order",
        Routine = "Routine",
    }
}

impl NewsKind {
    /// Returns whether the Chronicle keeps news of this kind (L4).
    pub fn is_historic(self) -> bool {
        use NewsKind::*;
        let is_conflict = matches!(self, Rebellion | War | Conquest | Battle | Treaty | Defeat | Victory);
        is_conflict || matches!(self, Discovery | Deal | Claim | Find | Letter | Ruling | Outcome | Event)
    }
}

/// The order or purchase that caused a row of the Log.
#[derive(Clone, Debug)]
pub enum LogSource {
    /// The order's or purchase's row, which is known when the month has just been resolved.
    Row(RowId),
    /// The text of the Source cell, which is all that is known when the Log has been read from a workbook.
    Cell(Text),
}

/// The contents of the Dice cell in a row of the Log.
#[derive(Clone, Debug, Default)]
pub struct Thrown {
    pub dice: Text,
    /// A remark for the referee only, such as "(entered)", which would show a player that the roll was fixed.
    pub aside: Text,
}

/// A row of the Log. It names its realm as text, since the realm may later be renamed or removed.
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
    /// The row's kind of news. It is `None` in a Log of format 1, which had no Kind column.
    pub news_kind: Option<NewsKind>,
    pub retelling: Retelling,
    /// The row's number as the sheet was written, by which a sorted sheet is put back in order.
    pub sequence: Option<i64>,
}

/// A row of the Chronicle, which keeps a campaign's notable news for good (L4). The referee may add rows by hand.
#[derive(Clone, Debug, Default)]
pub struct ChronicleRow {
    pub row: RowId,
    /// The year of the news. If the referee leaves both the year and the month blank, the next turn fills them in.
    pub year: Option<i64>,
    pub month: Option<u8>,
    pub realm: Text,
    pub hex: Option<Hex>,
    pub kind: Text,
    pub sentence: Text,
    /// A letter's own words or a Ruling's Detail. The Gazette never prints this text.
    pub text: Text,
    pub is_public: bool,
    /// The month whose Gazette prints this row, such as "1247-04".
    pub published: Text,
}

impl ChronicleRow {
    pub fn new(month: Month, news_kind: NewsKind, realm: Text, sentence: Text) -> Self {
        let kind = news_kind.word().into();
        Self { year: Some(month.year), month: Some(month.number), realm, kind, sentence, ..Self::default() }
    }

    pub fn when(&self) -> Option<Month> {
        Some(Month { year: self.year?, number: self.month? })
    }
}

/// A row of the Told sheet, which records a setting, a rule or a guide that players have been sent (L5).
#[derive(Clone, Debug, Default)]
pub struct ToldRow {
    pub row: RowId,
    pub sheet: Text,
    pub name: Name,
    /// The rule's text as the last turn found it, which is blank if the rule had been removed.
    pub now: Text,
    pub has_changed: bool,
    /// The rule's text as the turn before last found it. It is blank unless the rule has changed.
    pub before: Text,
}

/// The Reason on the Ledger row that opens each stock's account.
pub const BROUGHT_FORWARD: &str = "Brought forward";

#[derive(Clone, Debug, Default)]
pub struct LedgerRow {
    pub realm: Name,
    pub stock: Stock,
    pub hex: Option<Hex>,
    pub reason: Text,
    pub change: i64,
    pub balance: i64,
    /// The line of a report's accounts that includes this change. `None` lists the change under its own reason.
    pub account: Option<Account>,
    /// The row's number as the sheet was written, by which a sorted sheet is put back in order.
    pub sequence: Option<i64>,
}

words! {
    /// A line of a report's accounts, on which the routine changes that happen every month are added together.
    Account {
        Income = "Income",
        Upkeep = "Upkeep",
        Growth = "Growth",
    }
}

/// A row of the History sheet, which holds one realm's figures at the end of one month.
#[derive(Clone, Debug, Default)]
pub struct HistoryRow {
    pub row: RowId,
    pub month: Month,
    pub realm: Name,
    pub stocks: Stocks,
    pub hexes: i64,
    pub unstable: i64,
    pub rebellious: i64,
    /// The realm's Renown (S4). It is `None` for a month that was resolved in format 1.
    pub renown: Option<i64>,
}

impl HistoryRow {
    /// Returns the Renown by which the realm is ranked, or `None` if it has no land.
    pub fn ranked_renown(&self) -> Option<i64> {
        if self.hexes > 0 { self.renown } else { None }
    }
}

/// A record that a player's returned orders have already been collected this month.
#[derive(Clone, Debug, Default)]
pub struct Return {
    pub row: RowId,
    pub player: Name,
    pub file: Text,
    pub digest: Text,
}
