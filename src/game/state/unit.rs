//! These types hold a unit of troops, with its duty, traits and leader.

use crate::base::{Exact, Hex, Hundredths, Name, Percent, RowId, TemperamentId, Text, TroopTypeId, words};
use crate::game::rules::{Effect, Rules, Settings};

words! {
    Duty { Garrison = "Garrison", Levy = "Levy", EmergencyLevy = "Emergency levy", Mercenary = "Mercenary" }
}

impl Duty {
    pub fn is_levy(self) -> bool {
        matches!(self, Self::Levy | Self::EmergencyLevy)
    }
}

words! {
    /// A trait that mercenaries' quality changes. Steps of quality that name no trait go to these in turn (P8).
    Trait { ToHit = "To-hit", Ac = "AC", Hp = "HP" }
}

/// The level and the bonuses that set a unit apart from other troops of its type (P8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Traits {
    pub level: i64,
    pub ac: i64,
    pub hp: i64,
    pub to_hit: i64,
}

impl Default for Traits {
    fn default() -> Self {
        Self { level: 1, ac: 0, hp: 0, to_hit: 0 }
    }
}

impl Traits {
    pub fn change(&mut self, which: Trait, by: i64) {
        match which {
            Trait::Ac => self.ac += by,
            Trait::Hp => self.hp += by,
            Trait::ToHit => self.to_hit += by,
        }
    }

    /// Returns these traits with one effect applied. An effect that is not on Level, AC, HP or To-hit changes nothing.
    pub fn raised(self, effect: Effect, by: Hundredths) -> Self {
        let sum = |points| (Exact::from(by) + points).floor();
        match effect {
            Effect::Level => Self { level: sum(self.level).max(0), ..self },
            Effect::Ac => Self { ac: sum(self.ac), ..self },
            Effect::Hp => Self { hp: sum(self.hp), ..self },
            Effect::ToHit => Self { to_hit: sum(self.to_hit), ..self },
            _ => self,
        }
    }

    /// Returns the number of points, each of which adds `Power per point` to the unit's power in a fight (X4).
    pub fn points(self) -> i64 {
        (self.level - 1).max(0) + self.ac + self.hp + self.to_hit
    }
}

/// The scores of a unit's leader: Thew adds to Attack, Shrewd to Defence (W9), and Ministry to the supply line (W16).
#[derive(Clone, Copy, Debug, Default)]
pub struct Leadership {
    pub thew: i64,
    pub shrewd: i64,
    /// The longest supply line, in hexes. `None` means the `Default ministry` setting.
    pub ministry: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub row: RowId,
    pub name: Name,
    pub kind: TroopTypeId,
    /// The number of fit men, which leaves out the wounded.
    pub men: i64,
    pub wounded: i64,
    pub duty: Duty,
    pub home: Option<Hex>,
    /// The hex in which the unit stands. `None` means its Home, or else the capital.
    pub hex: Option<Hex>,
    /// The number of months for which a levy has already stood.
    pub months_raised: i64,
    pub leader: Text,
    pub command: Leadership,
    /// The leader's temperament. With `None`, the leader always obeys, as a Steady one does (X2).
    pub temperament: Option<TemperamentId>,
    pub traits: Traits,
    /// The number of men who are away on an errand this month. It is always 0 between months.
    pub away: i64,
    /// The number of men who were sent on an errand within `Guard range` this month, and so still guard the realm (T4).
    pub nearby: i64,
}

impl Unit {
    /// Returns the fit and the wounded together, since both are paid and fed (W11).
    pub fn all_men(&self) -> i64 {
        self.men + self.wounded
    }

    /// Returns the share of its troop type's Upkeep that the unit is paid in gold (T3).
    pub fn share_of_upkeep(&self, settings: &Settings) -> Percent {
        match self.duty {
            Duty::Garrison => Percent::ALL,
            Duty::Mercenary => settings.mercenary_pay,
            Duty::Levy | Duty::EmergencyLevy => Percent::NONE,
        }
    }

    pub fn wages(&self, rules: &Rules) -> i64 {
        let full_upkeep = Exact::from(self.all_men()) * rules.troop_types[self.kind].upkeep;
        (full_upkeep * self.share_of_upkeep(&rules.settings)).floor()
    }

    /// Removes a share of the men as deserters, and returns how many left and how many there were (T3, W16). The
    /// wounded desert only when no fit men are left.
    pub fn lose_deserters(&mut self, share: Percent) -> [i64; 2] {
        let men = if self.men > 0 { &mut self.men } else { &mut self.wounded };
        let had = *men;
        let deserters = (Exact::from(had) * share).ceil().min(had);
        *men -= deserters;
        [deserters, had]
    }

    /// Returns the number of fit men who are not away on an errand.
    pub fn at_home(&self) -> i64 {
        (self.men - self.away).max(0)
    }

    /// Returns the number of fit men who count towards the Defence against bandits (T4).
    pub fn on_guard(&self) -> i64 {
        (self.at_home() + self.nearby).min(self.men)
    }

    pub fn is_levy_of(&self, hex: Hex) -> bool {
        self.duty.is_levy() && self.home == Some(hex)
    }
}
