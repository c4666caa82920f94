//! These types are the rows of the Event tables and Event choices sheets (rules V3 to V5).

use super::language::{Conditions, Consequences, Price};
use crate::base::{Name, RowId, Text, Word, words};
use crate::game::dice::RollName;

words! {
    /// One of the tables that events are drawn from. A table of any other name holds only sequels (V5).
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

/// What an event says and does. Both a row of Event tables and an event that has struck a realm have one.
#[derive(Clone, Debug, Default)]
pub struct EventStory {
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
    pub fn both(&self) -> [&Consequences; 2] {
        [&self.if_good, &self.if_bad]
    }

    /// Returns these endings with each blank one taken from `usual`, as a choice overrides its event (V4).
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

/// An event that can be drawn or started, which is a row of the Event tables sheet (V3).
#[derive(Clone, Debug, Default)]
pub struct EventCard {
    pub row: RowId,
    pub table: Name,
    pub title: Name,
    /// How likely the event is to be drawn, relative to the others in its table. `None` means 1.
    pub weight: Option<i64>,
    /// Whether drawing this row means that nothing happens.
    pub is_quiet: bool,
    /// The seasons in which the event can be drawn. An empty list allows any, as an empty `terrains` does (V5).
    pub seasons: Vec<Name>,
    pub terrains: Vec<Name>,
    pub only_if: Conditions,
    pub story: EventStory,
    pub origin: Text,
    /// Whether this default row is out of play, because it names something that the referee has removed.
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

/// One way in which a player may answer any event of a given title, which is a row of Event choices (V4).
#[derive(Clone, Debug, Default)]
pub struct EventChoice {
    pub row: RowId,
    pub title: Name,
    pub name: Name,
    pub text: Text,
    pub price: Price,
    pub only_if: Conditions,
    /// The number that this choice adds to the event's d20 roll.
    pub bonus: i64,
    pub endings: Endings,
    pub origin: Text,
    pub is_left_out: bool,
}
