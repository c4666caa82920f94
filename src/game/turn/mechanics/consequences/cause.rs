//! Describes where consequences come from, which decides how long they last and how they are reported.

use crate::base::{Name, RowId};
use crate::game::rules::Term;
use crate::game::state::{Lender, NewsKind};

/// Where some consequences come from, which decides how long they last and how they are told.
#[derive(Clone)]
pub struct Cause {
    /// The cause as a roll's subject names it: an event's id, a building, a topic, an order, a month, or "Ruling".
    pub id: Name,
    /// The cause as the Log, the Ledger and the Effects sheet name it.
    pub title: Name,
    /// The event's row on the Events sheet, if the cause is an event. A warning about a wrong hex points to this row.
    pub row: RowId,
    pub manner: CauseKind,
    /// The unit that the order, or the answer to the event, names.
    pub unit: Option<Name>,
    /// The number of times that the consequences apply, as when an order is given several times over.
    pub times: i64,
    /// The factor that multiplies plain gains and losses of gold, Subsistence and Resource (V7).
    pub stakes: i64,
}

/// The kind of thing that has caused some consequences.
#[derive(Clone, Copy, PartialEq)]
pub enum CauseKind {
    /// A cause that happens once: a Ruling, an event, a finished building, a discovery or a feature's Reward.
    Once,
    /// A ruler's adventure, which leaves the morale of every hex alone (O1).
    Adventure,
    /// One of the referee's own orders that has no Difficulty, and so is sure to work.
    Order,
    /// One of the referee's own orders whose outcome is rolled for, or decided by the referee.
    Attempt,
    /// The Each month of a calendar month, a building or a feature.
    EachMonth(Lender),
    /// An item's When used, for so many men or families. Its effects always get rows on Effects, which show that the
    /// item is in use (R4).
    Equipment { serves: i64 },
    /// Another realm's `they` consequence.
    Unseen,
}

impl Cause {
    pub fn named(name: &Name, manner: CauseKind) -> Self {
        let title = name.clone();
        Self { id: name.clone(), title, row: RowId::NEW, manner, unit: None, times: 1, stakes: 1 }
    }

    /// Returns the month, building or feature that lends an effect, if the effect lasts for this month only (Y3).
    pub fn lender(&self, term: Term) -> Option<Lender> {
        match (self.manner, term) {
            (CauseKind::EachMonth(lender), Term::Unsaid) => Some(lender),
            _ => None,
        }
    }

    /// Returns whether the cause can happen so often that its effects must share rows on the Effects sheet.
    pub fn recurs(&self) -> bool {
        !matches!(self.manner, CauseKind::Once | CauseKind::Adventure)
    }

    /// Returns whether the cause is a player's order, which other players may give for the same hex in the same month.
    pub fn is_an_order(&self) -> bool {
        matches!(self.manner, CauseKind::Order | CauseKind::Attempt | CauseKind::Equipment { .. })
    }

    pub fn news_kind(&self) -> NewsKind {
        match self.manner {
            CauseKind::Once | CauseKind::Adventure | CauseKind::Attempt => NewsKind::Consequence,
            CauseKind::Order | CauseKind::Equipment { .. } => NewsKind::Order,
            CauseKind::EachMonth(Lender::Calendar) => NewsKind::News,
            CauseKind::EachMonth(Lender::Building(..) | Lender::Feature) => NewsKind::Routine,
            CauseKind::Unseen => NewsKind::Report,
        }
    }
}
