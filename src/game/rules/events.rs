//! V. The rows of Event tables and Event choices.

use super::language::{Consequences, Price};
use crate::base::{Name, RowId, Text, Word, words};
use crate::game::dice::RollName;

words! {
    /// Those that the rules draw from. A table of any other name holds sequels (V5).
    EventTable { Realm = "Realm", Unstable = "Unstable", Banditry = "Banditry", Adventure = "Adventure" }
}

impl EventTable {
    pub fn roll(self) -> RollName {
        match self {
            Self::Realm => RollName::RealmTable,
            Self::Unstable => RollName::UnstableTable,
            Self::Banditry => RollName::BanditryTable,
            Self::Adventure => RollName::AdventureTable,
        }
    }
}

/// What an event says and does, whether it is still in its table or has befallen a realm.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub text: Text,
    pub difficulty: Option<i64>,
    pub endings: Endings,
}

#[derive(Clone, Debug, Default)]
pub struct Endings {
    pub if_good: Consequences,
    pub if_bad: Consequences,
    pub good_text: Text,
    pub bad_text: Text,
}

impl Endings {
    /// These, with each blank filled from `usual` (V4).
    pub fn over(&self, usual: &Self) -> Self {
        let does =
            |own: &Consequences, usual: &Consequences| if own.is_empty() { usual } else { own }.clone();
        let says = |own: &Text, usual: &Text| if own.is_empty() { usual } else { own }.clone();
        Self {
            if_good: does(&self.if_good, &usual.if_good),
            if_bad: does(&self.if_bad, &usual.if_bad),
            good_text: says(&self.good_text, &usual.good_text),
            bad_text: says(&self.bad_text, &usual.bad_text),
        }
    }
}

/// A row of the Event tables (V3).
#[derive(Clone, Debug, Default)]
pub struct EventCard {
    pub row: RowId,
    pub table: Name,
    pub title: Name,
    /// None is 1.
    pub weight: Option<i64>,
    /// Drawing it means that nothing happens.
    pub is_quiet: bool,
    /// With none, any will do (V5).
    pub seasons: Vec<Name>,
    pub terrains: Vec<Name>,
    pub story: Story,
    pub origin: Text,
    /// It is a default row that names something which the referee has removed.
    pub is_left_out: bool,
}

impl EventCard {
    pub fn weight(&self) -> i64 {
        self.weight.unwrap_or(1)
    }

    pub fn is_sequel(&self) -> bool {
        !EventTable::ALL.iter().any(|table| self.table.is(table.word()))
    }

    pub fn suits_season(&self, season: Option<&Name>) -> bool {
        self.seasons.is_empty() || season.is_some_and(|season| self.seasons.contains(season))
    }

    pub fn suits_terrain(&self, terrain: &Name) -> bool {
        self.terrains.is_empty() || self.terrains.contains(terrain)
    }
}

/// One way to answer every event of a title (V4).
#[derive(Clone, Debug, Default)]
pub struct EventChoice {
    pub row: RowId,
    pub title: Name,
    pub name: Name,
    pub text: Text,
    pub price: Price,
    /// Added to the d20.
    pub bonus: i64,
    pub endings: Endings,
    pub origin: Text,
    pub is_left_out: bool,
}
