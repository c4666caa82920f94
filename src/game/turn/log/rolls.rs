//! Holds a roll that has been made, and words the working behind its target.

use crate::base::{Exact, Name, Percent, count, signed, thousands};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::Rules;
use crate::game::turn::mechanics::quote::Quote;

pub struct Rolled {
    pub name: RollName,
    pub subject: String,
    /// The feature or unit that the subject names, if it names one.
    pub about: Option<Name>,
    pub dice: Dice,
    pub result: i64,
    pub target: RollTarget,
    pub was_entered: bool,
}

/// What a roll is measured against, with the figures that the Log shows as its working.
pub enum RollTarget {
    /// The roll has no target, and its result is used as it is.
    None,
    /// A d100 succeeds at or under this chance (G3).
    Chance(Percent),
    /// A d20 buys the lot at or under this quote's target (P2).
    Purchase(Box<Quote>),
    /// A d20 decides an event against these odds (V2).
    Event(EventOdds),
    /// A d100 finds a feature on `finds`. A Hidden feature is located only if the roll is within `locates` too (X1).
    Search { finds: Percent, locates: Option<Percent> },
    /// A fight's roll is multiplied by this power to give the side's score (X4).
    Power(Exact),
    /// A hired explorer is lost on `chance`, which comes from the total Strength of the hex's threats (X6).
    Danger { strength: i64, chance: Percent },
    /// A topic is discovered on `chance`, which rises with the tenths of its Cost that were paid beyond it (B2).
    Discovery { tenths: i64, chance: Percent },
    /// A hex rebels on `chance`, which is its unrest adjusted by the realm's morale rating (M6, M8).
    Rebellion { unrest: Percent, rating: i64, chance: Percent },
}

impl From<Percent> for RollTarget {
    fn from(chance: Percent) -> Self {
        Self::Chance(chance)
    }
}

/// The Difficulty that an event's d20 must reach, and the bonuses that are added to the roll (V2).
#[derive(Clone, Copy)]
pub struct EventOdds {
    pub difficulty: i64,
    pub rating: i64,
    pub answer: i64,
    pub gold: i64,
    pub troops: i64,
    /// The Bonus of the choice that the player made (V4).
    pub choice: i64,
}

impl EventOdds {
    /// Returns the lowest d20 result that makes the event Good.
    pub fn needed(self) -> i64 {
        self.difficulty - self.rating - self.answer - self.gold - self.troops - self.choice
    }
}

impl Quote {
    /// Lists the terms of a purchase's target, as in "wealth 9, food +2, Regiment -1, Good -1".
    pub fn sum(&self, rules: &Rules) -> String {
        let table = &rules.modifiers;
        let [size, quality, rarity] =
            [table.band(self.size), table.band(self.quality), table.band(self.rarity)];
        let bands = [(&size.size, size), (&quality.quality, quality), (&rarity.rarity, rarity)];
        let terms = self.resource.into_iter().chain(bands.map(|(name, band)| (name.as_str(), band.modifier)));
        format!("wealth {}{}", thousands(self.wealth), nonzero(terms))
    }
}

/// Lists the terms that are not zero, each after a comma, as in ", answered -4, gold -1".
pub(super) fn nonzero<'a>(terms: impl IntoIterator<Item = (&'a str, i64)>) -> String {
    let counted = terms.into_iter().filter(|&(_, value)| value != 0);
    counted.map(|(name, value)| format!(", {name} {}", signed(value))).collect()
}

impl RollTarget {
    pub fn chance(&self) -> Option<Percent> {
        match *self {
            Self::Chance(chance)
            | Self::Search { finds: chance, .. }
            | Self::Danger { chance, .. }
            | Self::Discovery { chance, .. }
            | Self::Rebellion { chance, .. } => Some(chance),
            Self::None | Self::Purchase(_) | Self::Event(_) | Self::Power(_) => None,
        }
    }

    /// Words the target and its working, for the Log's Target column.
    pub fn tell(&self, rules: &Rules) -> String {
        let settings = &rules.settings;
        match self {
            Self::None => String::new(),
            Self::Chance(chance) | Self::Search { finds: chance, locates: None } => chance.to_string(),
            Self::Search { finds, locates: Some(locates) } => format!("{finds} (located on {locates})"),
            Self::Purchase(quote) => format!("{} or less ({})", quote.target(rules), quote.sum(rules)),
            Self::Event(odds) => {
                let helps = [
                    ("morale rating", odds.rating),
                    ("answered", odds.answer),
                    ("gold", odds.gold),
                    ("troops", odds.troops),
                    ("choice", odds.choice),
                ];
                let sum = nonzero(helps.map(|(name, bonus)| (name, -bonus)));
                format!("{} or more (difficulty {}{sum})", odds.needed(), odds.difficulty)
            }
            Self::Power(power) => format!("times power {}", power.hundredths()),
            Self::Danger { strength, chance } => format!(
                "{chance} (Strength {} at 1% per {}, at most {})",
                thousands(*strength),
                settings.strength_per_danger_point,
                settings.worst_danger
            ),
            Self::Discovery { tenths, chance } => format!(
                "{chance} (funded {}, {} beyond the cost at {} each)",
                settings.discovery_chance,
                count(*tenths, "tenth", "tenths"),
                settings.discovery_per_tenth
            ),
            Self::Rebellion { rating: 0, chance, .. } => format!("{chance} (unrest {chance})"),
            Self::Rebellion { unrest, rating, chance } => format!(
                "{chance} (unrest {unrest}, morale rating {} at {} a point)",
                signed(*rating),
                settings.unrest_per_morale_point
            ),
        }
    }
}

impl Rolled {
    /// Describes the result, as in "14 on d20". Only a secret roll is marked "(entered)", since players read the
    /// others and the Dice sheet is secret.
    pub fn shown(&self) -> String {
        let entered = if self.was_entered && self.name.is_secret() { " (entered)" } else { "" };
        format!("{} on {}{entered}", thousands(self.result), self.dice)
    }
}
