//! These types are the parsed form of consequences such as "gain 50 gold" and "raise tax by 1 for 3 months".

use std::sync::Arc;

use super::amount::Amount;
use super::condition::Conditions;
use super::thing::Thing;
use crate::base::{Code, Fault, Morale, Name, Stock, Text};
use crate::game::rules::effect::Effect;

#[derive(Clone, Debug, PartialEq)]
pub enum Consequence {
    Shift(Shift),
    Change {
        effect: Effect,
        raises: bool,
        by: Amount,
        term: Term,
    },
    Become(Morale),
    Grievance,
    Start {
        title: Name,
        months: Amount,
    },
    Reveal,
    /// A `gain hex` or `lose hex`, with the hex's number as it was typed. With no number it means the hex concerned.
    Land {
        gains: bool,
        hex: Option<Text>,
    },
    /// A `gain` or `lose` of one finished building, by the name of its type.
    Building {
        gains: bool,
        kind: Name,
    },
    Road {
        gains: bool,
    },
    Discover(Name),
}

/// A `gain` or a `lose`, which changes the amount of something once.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub gains: bool,
    pub amount: Amount,
    pub scale: Scale,
    pub thing: Thing,
}

/// How the amount of a gain or loss is counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Flat,
    /// The amount is a percentage of what is held.
    Share,
    /// The amount is counted once for every so many families. The number is at least 1.
    Per(i64),
}

/// How long a `raise` or a `lower` lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// No term was given. The effect lasts for one month under Each month, and otherwise for good (Y3).
    Unsaid,
    Months(Amount),
    ForGood,
}

/// One consequence, with the words in which it was typed. Those words are the subject of any roll for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub words: Text,
    pub does: Consequence,
    /// Whether the consequence begins with `they`, which makes it fall on the hex's owner.
    pub is_theirs: bool,
    /// The conditions between `if` and the colon, if the consequence begins with those.
    pub only_if: Conditions,
}

impl Step {
    /// Returns whether the consequence falls on the realm itself, and does so whatever the realm's state.
    pub fn is_plain(&self) -> bool {
        !self.is_theirs && self.only_if.is_empty()
    }

    pub fn moves_land(&self) -> bool {
        matches!(self.does, Consequence::Land { .. })
    }

    /// Returns whether the consequence is about a hex that may belong to another realm, as `they` and `reveal` are.
    pub fn looks_abroad(&self) -> bool {
        self.is_theirs || self.does == Consequence::Reveal
    }

    pub fn needs_own_hex(&self) -> bool {
        match &self.does {
            _ if self.is_theirs => false,
            Consequence::Shift(shift) => shift.thing == Thing::Stock(Stock::Families),
            Consequence::Change { effect, .. } => effect.can_be_local(),
            Consequence::Become(_)
            | Consequence::Grievance
            | Consequence::Building { .. }
            | Consequence::Road { .. } => true,
            Consequence::Start { .. }
            | Consequence::Reveal
            | Consequence::Land { .. }
            | Consequence::Discover(_) => false,
        }
    }

    /// Returns whether the consequence acts on one of the realm's own units, so that it matters which unit is meant.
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

    /// Checks consequences that befall every realm, which must give nothing that only one realm can have.
    pub fn check_for_all_realms(&self) -> Result<(), Fault> {
        let gives_land = |step: &&Step| matches!(step.does, Consequence::Land { gains: true, .. });
        let Some(step) = self.steps().iter().find(gives_land) else { return Ok(()) };
        let cure =
            "give it as a Ruling of its own on Orders, with the realm that is to have the hex under Realm";
        Err(Fault::about_value(Code::NotAConsequence, &step.words, "can't befall all the realms", cure))
    }

    /// Lists the hex numbers that the consequences name, as they were typed.
    pub fn hex_numbers(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().filter_map(|step| {
            if let Consequence::Land { hex, .. } = &step.does { hex.as_ref() } else { None }
        })
    }
}

impl FromIterator<Step> for Consequences {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}
