//! The rows of the rule sheets.

use std::fmt;

use super::consequence::Consequences;
use super::modifiers::{Quality, Rarity};
use crate::base::{Hundredths, Name, Percent, RowId, Text, TopicId, words};
use crate::dice::RollName;

/// The weight of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Pounds(Hundredths),
    Kilograms(Hundredths),
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pounds(pounds) => write!(f, "{pounds} lb"),
            Self::Kilograms(kilograms) => write!(f, "{kilograms} kg"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Equipment {
    pub row: RowId,
    pub item: Name,
    pub price: Option<Hundredths>,
    pub weight: Option<Weight>,
    pub is_animal: bool,
    /// How many of it equip one person.
    pub per_person: Option<Hundredths>,
    pub quality: Option<Quality>,
    pub rarity: Option<Rarity>,
    pub origin: Text,
}

words! {
    Searcher { Infantry = "Infantry", Cavalry = "Cavalry", Peasants = "Peasants" }
}

words! {
    Visibility { Obvious = "Obvious", Obscure = "Obscure", Hidden = "Hidden" }
}

/// One kind of troops' chances on an expedition (X1).
#[derive(Clone, Debug, Default)]
pub struct Searching {
    pub row: RowId,
    pub troops: Searcher,
    pub obvious: Percent,
    pub obscure: Percent,
    pub hidden: Percent,
    pub locates_hidden: Percent,
    pub escapes: Percent,
    pub origin: Text,
}

impl Searching {
    pub fn finds(&self, visibility: Visibility) -> Percent {
        match visibility {
            Visibility::Obvious => self.obvious,
            Visibility::Obscure => self.obscure,
            Visibility::Hidden => self.hidden,
        }
    }
}

words! {
    Stance { Passive = "Passive", Diplomatic = "Diplomatic", Aggressive = "Aggressive" }
}

/// How a leader may disobey (X2).
#[derive(Clone, Debug, Default)]
pub struct Temperament {
    pub row: RowId,
    pub name: Name,
    pub turns: Option<Stance>,
    pub chance: Percent,
    pub origin: Text,
}

/// Costs and strengths are per man (T1).
#[derive(Clone, Debug, Default)]
pub struct TroopType {
    pub row: RowId,
    pub name: Name,
    pub searches_as: Searcher,
    pub attack: Hundredths,
    pub defence: Hundredths,
    pub gold: Hundredths,
    pub resource: Hundredths,
    pub upkeep: Hundredths,
    pub origin: Text,
}

#[derive(Clone, Debug, Default)]
pub struct BuildingType {
    pub row: RowId,
    pub name: Name,
    pub gold: i64,
    pub resource: i64,
    pub months: i64,
    pub hp: i64,
    pub attack: Hundredths,
    pub defence: Hundredths,
    pub upkeep: i64,
    pub when_built: Consequences,
    pub description: Text,
    pub origin: Text,
}

words! {
    Field { Offence = "Offence", Defence = "Defence", Society = "Society", Magic = "Magic" }
}

#[derive(Clone, Debug, Default)]
pub struct Topic {
    pub row: RowId,
    pub name: Name,
    pub field: Field,
    /// Only a label for the referee; `needs` decides what can be drawn.
    pub tier: Option<i64>,
    pub cost: i64,
    pub needs: Vec<TopicId>,
    pub reward: Consequences,
    pub text: Text,
    pub origin: Text,
}

words! {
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
    pub if_good: Consequences,
    pub if_bad: Consequences,
    pub good_text: Text,
    pub bad_text: Text,
}

/// A row of the Event tables (V3).
#[derive(Clone, Debug, Default)]
pub struct EventCard {
    pub row: RowId,
    pub table: EventTable,
    pub title: Name,
    /// None is 1.
    pub weight: Option<i64>,
    /// Drawing it means that nothing happens.
    pub is_quiet: bool,
    pub story: Story,
    pub origin: Text,
}

impl EventCard {
    pub fn weight(&self) -> i64 {
        self.weight.unwrap_or(1)
    }
}
