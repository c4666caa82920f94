//! These types are the rows of the simpler rule sheets, such as Equipment, Troop types, Building types and Topics.

use super::language::{Conditions, Consequence, Consequences, Price, Step};
use super::modifiers::{Quality, Rarity};
use crate::base::{Exact, Hundredths, Name, Percent, RowId, Text, TopicId, words};

#[derive(Clone, Debug, Default)]
pub struct CalendarMonth {
    pub row: RowId,
    pub number: i64,
    pub name: Name,
    pub season: Option<Name>,
    /// The consequences that happen to every realm as this month begins (Y2).
    pub each_month: Consequences,
    pub origin: Text,
}

/// The weight of one item, in the unit in which it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Pounds(Hundredths),
    Kilograms(Hundredths),
}

#[derive(Clone, Debug, Default)]
pub struct Equipment {
    pub row: RowId,
    pub item: Name,
    pub price: Option<Hundredths>,
    pub weight: Option<Weight>,
    pub is_animal: bool,
    /// Whether the item is marked as not cargo, and so is a count of the referee's own, such as Piety (K4).
    pub is_a_count: bool,
    /// The number of these items that it takes to equip one person. `None` means 1.
    pub per_person: Option<Hundredths>,
    pub quality: Option<Quality>,
    pub rarity: Option<Rarity>,
    pub when_used: Consequences,
    pub origin: Text,
}

impl Equipment {
    /// Returns how many of the item it takes to equip this many men or families (R4).
    pub fn enough_for(&self, people: i64) -> i64 {
        self.per_person.map_or(people, |each| (Exact::from(people) * each).ceil())
    }

    pub fn is_for_a_unit(&self) -> bool {
        self.when_used.steps().iter().any(Step::concerns_a_unit)
    }

    pub fn is_for_a_hex(&self) -> bool {
        self.when_used.steps().iter().any(Step::needs_own_hex)
    }
}

/// The Experience that a corporation needs to reach a level, and what that level gives it (R2).
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub row: RowId,
    pub number: i64,
    pub experience: i64,
    pub slots: i64,
    pub gives_a_ship: bool,
    pub origin: Text,
}

words! {
    Searcher { Infantry = "Infantry", Cavalry = "Cavalry", Peasants = "Peasants" }
}

words! {
    Visibility { Obvious = "Obvious", Obscure = "Obscure", Hidden = "Hidden" }
}

/// The chances that one kind of troops has of finding features, and of escaping, on an expedition (X1).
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

/// A leader's temperament, which gives the chance that the leader takes another stance than the one ordered (X2).
#[derive(Clone, Debug, Default)]
pub struct Temperament {
    pub row: RowId,
    pub name: Name,
    pub turns: Option<Stance>,
    pub chance: Percent,
    pub origin: Text,
}

/// A row of the Troop types sheet. Its costs and strengths are for one man (T1).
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
    pub needs: Price,
    pub only_if: Conditions,
    pub speed: Option<i64>,
    pub loss_order: Option<i64>,
    pub origin: Text,
}

impl TroopType {
    pub fn is_horse(&self) -> bool {
        self.searches_as == Searcher::Cavalry
    }

    /// Returns the key that sorts types in the order they take losses: by Loss order, blanks last, then by name (W11).
    pub fn loss_rank(&self) -> (i64, &Name) {
        (self.loss_order.unwrap_or(i64::MAX), &self.name)
    }

    /// Returns whether the troop type has no price at all, which makes it the referee's own (T1).
    pub fn is_referees_own(&self) -> bool {
        self.gold == Hundredths::ZERO && self.resource == Hundredths::ZERO && self.needs.is_free()
    }

    /// Returns the total Going of the hexes that these troops can enter in a month (W5).
    pub fn speed(&self) -> i64 {
        self.speed.unwrap_or(if self.is_horse() { 5 } else { 3 })
    }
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
    pub needs: Price,
    pub only_if: Conditions,
    pub when_built: Consequences,
    /// The consequences that happen in each month that the building is finished, paid for and controlled (B3).
    pub each_month: Consequences,
    pub description: Text,
    pub origin: Text,
}

impl BuildingType {
    /// Returns whether the type does nothing but lay a road, so that the road is all that it leaves in its hex (B5).
    pub fn is_only_a_road(&self) -> bool {
        let lays_a_road = |step: &Step| step.is_plain() && step.does == Consequence::Road { gains: true };
        matches!(self.when_built.steps(), [step] if lays_a_road(step))
            && self.each_month.is_empty()
            && self.upkeep == 0
            && [self.attack, self.defence] == [Hundredths::ZERO; 2]
    }

    /// Returns whether the building type has no price at all, which makes it the referee's own (T1).
    pub fn is_referees_own(&self) -> bool {
        self.gold == 0 && self.resource == 0 && self.needs.is_free()
    }
}

words! {
/// One of the published fields of research. A topic may also name a field that is not among these.
Field { Offence = "Offence", Defence = "Defence", Society = "Society", Magic = "Magic" }
}

#[derive(Clone, Debug, Default)]
pub struct Topic {
    pub row: RowId,
    pub name: Name,
    pub field: Name,
    /// The topic's tier, which is only a label for the referee. `needs` decides when the topic can be drawn.
    pub tier: Option<i64>,
    pub cost: i64,
    pub needs: Vec<TopicId>,
    pub only_if: Conditions,
    pub reward: Consequences,
    pub text: Text,
    pub origin: Text,
}
