//! Consequences, as they are understood.

use std::sync::Arc;

use super::amount::Amount;
use crate::base::{Morale, Name, Stock, Text, Word};
use crate::game::rules::effect::Effect;

#[derive(Clone, Debug, PartialEq)]
pub enum Consequence {
    Shift(Shift),
    Change { effect: Effect, raises: bool, by: Amount, term: Term },
    Become(Morale),
    Grievance,
    Start { title: Name, months: Amount },
    Reveal,
}

/// `gain` or `lose`.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub gains: bool,
    pub amount: Amount,
    pub scale: Scale,
    pub thing: Thing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Stock(Stock),
    Men,
    /// An item or a troop type. Only the rule sheets can say which.
    Named(Name),
}

impl Thing {
    /// The program's own words win over any name. `typed` is normalised.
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

/// What an amount is counted against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Flat,
    /// Percentage points of what is held.
    Share,
    /// For so many families, who are 1 or more.
    Per(i64),
}

/// How long a raising or lowering lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// That month under Each month, and otherwise for good.
    Unsaid,
    Months(Amount),
    ForGood,
}

/// A consequence with its words, which are the subject of its roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub words: Text,
    pub does: Consequence,
    /// `they`: it falls on the hex's owner.
    pub is_theirs: bool,
}

impl Step {
    /// Whether it is about a hex that may be another's.
    pub fn looks_abroad(&self) -> bool {
        self.is_theirs || self.does == Consequence::Reveal
    }

    pub fn needs_own_hex(&self) -> bool {
        match &self.does {
            _ if self.is_theirs => false,
            Consequence::Shift(shift) => shift.thing == Thing::Stock(Stock::Families),
            Consequence::Change { effect, .. } => effect.can_be_local(),
            Consequence::Become(_) | Consequence::Grievance => true,
            Consequence::Start { .. } | Consequence::Reveal => false,
        }
    }

    /// Whether it matters which unit is concerned.
    pub fn concerns_a_unit(&self) -> bool {
        match &self.does {
            _ if self.is_theirs => false,
            Consequence::Shift(shift) => shift.thing == Thing::Men,
            Consequence::Change { effect, .. } => effect.is_of_a_unit(),
            _ => false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Consequences(pub(super) Arc<[Step]>);

impl Consequences {
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> String {
        self.0.iter().map(|step| &*step.words).collect::<Vec<_>>().join("; ")
    }

    /// As a player may be told them: an event to come stays a surprise.
    pub fn without_sequels(&self) -> Self {
        Self(self.0.iter().filter(|step| !matches!(step.does, Consequence::Start { .. })).cloned().collect())
    }
}
