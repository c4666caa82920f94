//! A body of troops.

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
    /// In the order that unnamed steps go to (P8).
    Trait { ToHit = "To-hit", Ac = "AC", Hp = "HP" }
}

/// What sets troops apart from others of their type (P8).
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

    /// No other effect changes them.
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

    /// Each counts for `Power per point` in a fight (X4).
    pub fn points(self) -> i64 {
        (self.level - 1).max(0) + self.ac + self.hp + self.to_hit
    }
}

/// What a leader brings to a war (W9, W16).
#[derive(Clone, Copy, Debug, Default)]
pub struct Leadership {
    pub thew: i64,
    pub shrewd: i64,
    /// None is the Default ministry.
    pub ministry: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub row: RowId,
    pub name: Name,
    pub kind: TroopTypeId,
    /// The fit.
    pub men: i64,
    pub wounded: i64,
    pub duty: Duty,
    pub home: Option<Hex>,
    /// Where it stands. None is its Home, or else the capital.
    pub hex: Option<Hex>,
    /// How many months a levy has already stood.
    pub months_raised: i64,
    pub leader: Text,
    pub command: Leadership,
    /// None obeys, as a Steady leader does.
    pub temperament: Option<TemperamentId>,
    pub traits: Traits,
    /// Men on an errand. Always 0 between months.
    pub away: i64,
}

impl Unit {
    /// The wounded are paid and fed too (W11).
    pub fn all_men(&self) -> i64 {
        self.men + self.wounded
    }

    /// Of its type's, in gold (T3).
    pub fn share_of_upkeep(&self, settings: &Settings) -> Percent {
        match self.duty {
            Duty::Garrison => Percent::ALL,
            Duty::Mercenary => settings.mercenary_pay,
            Duty::Levy | Duty::EmergencyLevy => Percent::NONE,
        }
    }

    pub fn wages(&self, rules: &Rules) -> i64 {
        (Exact::from(self.all_men())
            * rules.troop_types[self.kind].upkeep
            * self.share_of_upkeep(&rules.settings))
        .floor()
    }

    /// T3, W16. The wounded slip away only when nobody else is left. Returns how many went, and of how many.
    pub fn lose_deserters(&mut self, share: Percent) -> [i64; 2] {
        let men = if self.men > 0 { &mut self.men } else { &mut self.wounded };
        let (had, deserters) = (*men, (Exact::from(*men) * share).ceil().min(*men));
        *men -= deserters;
        [deserters, had]
    }

    /// The fit men who are not on an errand.
    pub fn at_home(&self) -> i64 {
        (self.men - self.away).max(0)
    }

    pub fn is_levy_of(&self, hex: Hex) -> bool {
        self.duty.is_levy() && self.home == Some(hex)
    }
}
