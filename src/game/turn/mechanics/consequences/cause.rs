//! Where consequences come from, which decides how long they last and how they are told.

use crate::base::{Name, RowId};
use crate::game::rules::Term;
use crate::game::state::{Lender, NewsKind};

#[derive(Clone)]
pub struct Cause {
    /// As the subject of a roll: an event's id, a building, a topic, an order, a month, or "Ruling".
    pub id: Name,
    /// As the Log, the Ledger and the Effects sheet name it.
    pub title: Name,
    /// An event's own row, which names its hex.
    pub row: RowId,
    pub manner: Manner,
    /// The one that the order or the answer names.
    pub unit: Option<Name>,
    /// How many times over.
    pub times: i64,
    /// What its plain gains and losses of goods are multiplied by (V7).
    pub stakes: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// A Ruling, an event, a finished building or a discovery.
    Once,
    /// It leaves every hex's morale alone (O1).
    Adventure,
    /// One of the referee's own orders, which is sure to work.
    Order,
    /// One that is rolled for.
    Attempt,
    EachMonth(Lender),
    /// An item's When used. Its effects always have their rows, which show that it is in use (R4).
    Equipment,
    /// Another realm's doing, by `they`.
    Unseen,
}

impl Cause {
    pub fn named(name: &Name, manner: Manner) -> Self {
        Self {
            id: name.clone(),
            title: name.clone(),
            row: RowId::NEW,
            manner,
            unit: None,
            times: 1,
            stakes: 1,
        }
    }

    /// Whose the effect is, if it is for this month alone.
    pub fn lender(&self, term: Term) -> Option<Lender> {
        match (self.manner, term) {
            (Manner::EachMonth(lender), Term::Unsaid) => Some(lender),
            _ => None,
        }
    }

    /// Whether it can come so often that its effects must share rows.
    pub fn recurs(&self) -> bool {
        !matches!(self.manner, Manner::Once | Manner::Adventure)
    }

    pub fn news_kind(&self) -> NewsKind {
        match self.manner {
            Manner::Once | Manner::Adventure | Manner::Attempt => NewsKind::Consequence,
            Manner::Order | Manner::Equipment => NewsKind::Order,
            Manner::EachMonth(Lender::Calendar) => NewsKind::News,
            Manner::EachMonth(Lender::Building(..) | Lender::Feature) => NewsKind::Routine,
            Manner::Unseen => NewsKind::Report,
        }
    }
}
