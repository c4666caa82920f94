//! Holds the news of what consequences have done.

use std::collections::BTreeMap;

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::{families, men, months, wares_in_words};
use crate::base::{
    BuildingTypeId, CorporationId, Hundredths, MOST, Morale, Name, Percent, RealmId, RowId, Stock, Text,
    TroopTypeId, Word, joined, thousands, with_article,
};
use crate::game::rules::{Effect, Rules};
use crate::game::state::{ActiveEffect, NewsKind, Ware};

pub struct ConsequenceNews {
    /// The title of the event, order or other cause of the consequence.
    pub title: Name,
    pub news_kind: NewsKind,
    pub what: StepResult,
}

/// What one consequence did, or why it did nothing.
pub enum StepResult {
    /// The dice in these words of the consequence were rolled.
    HowMuch(Text),
    /// The realm gained or lost a stock or an item.
    Wares {
        ware: Ware,
        change: i64,
        basis: Basis,
    },
    /// The realm gained or lost less than was due, because it had too little or no room.
    FallsShort {
        ware: Ware,
        change: i64,
        due: i64,
    },
    /// A unit gained or lost men.
    Men {
        unit: Name,
        kind: TroopTypeId,
        change: i64,
        basis: Basis,
    },
    /// A `raise` or `lower` started this effect.
    Effect(ActiveEffect),
    /// A `become` set the hex's morale. `is_change` is false if the hex had that morale already.
    Morale {
        morale: Morale,
        is_change: bool,
    },
    /// The hex was given a grievance (M4).
    Grievance,
    /// A `start` scheduled an event. `months` is `None` if that event was already pending in the hex.
    Sequel {
        title: Name,
        months: Option<i64>,
    },
    /// A `they` consequence was passed to the realm that owns the hex.
    Turned {
        on: RealmId,
        words: Text,
    },
    /// A `reveal` showed the buildings and troops in the hex.
    Muster(HexForces),
    /// The consequence needed a hex that the realm owns. The row is the one that named the wrong hex.
    NoHex(RowId),
    /// The consequence found no unit to apply to. The name is that of the missing unit, if one was named.
    NoUnit(Option<Name>),
    /// These words did nothing, because there was no hex or, for `they`, the hex had no owner.
    NobodyThere(Text),
    /// The realm gained or lost the hex, which has this many families.
    Land {
        gains: bool,
        families: i64,
    },
    /// Another realm's order would have gained the same hex, so this one did nothing.
    Contested,
    /// These words did nothing, because they named no hex of the map.
    NoSuchHex(Text),
    /// These words did nothing, because the hex is open water, which can't be owned or have a road.
    Water(Text),
    /// These words did nothing, because the hex that they take away is not the realm's.
    NotOwn(Text),
    Building {
        gains: bool,
        kind: BuildingTypeId,
    },
    Road {
        gains: bool,
    },
    Renown {
        change: i64,
        basis: Basis,
    },
    Wealth {
        corporation: CorporationId,
        was: i64,
        now: i64,
    },
    /// The realm has no corporation whose Wealth could change.
    NoCorporation,
    /// These words did nothing, because a condition did not hold.
    NotMet(Text),
    /// These words did nothing, because things were so already.
    NoChange(Text),
}

/// How the size of a gain or loss was worked out, for the Log to show.
#[derive(Clone, Copy)]
pub enum Basis {
    Flat,
    Share { share: Percent, held: i64 },
    Stakes { each: i64, stakes: i64 },
    Families { amount: Hundredths, each: i64, families: i64 },
}

impl Basis {
    fn tell(self) -> String {
        match self {
            Self::Flat => String::new(),
            Self::Stakes { each, stakes } => {
                format!(" ({}, at stakes of {} for a realm of its size)", thousands(each), thousands(stakes))
            }
            Self::Share { share, held } => format!(" ({share} of {})", thousands(held)),
            Self::Families { amount, each, families: all } => {
                format!(" ({amount} for every {}, of {})", families(each), thousands(all))
            }
        }
    }
}

/// The buildings and troops that `reveal` finds in a hex.
pub struct HexForces {
    /// The type of each building, with whether it is finished.
    buildings: Vec<(BuildingTypeId, bool)>,
    troops: BTreeMap<TroopTypeId, i64>,
}

impl HexForces {
    pub fn new(
        buildings: Vec<(BuildingTypeId, bool)>,
        units: impl Iterator<Item = (TroopTypeId, i64)>,
    ) -> Self {
        let mut troops = BTreeMap::new();
        for (kind, men) in units {
            troops.entry(kind).and_modify(|sum: &mut i64| *sum = (*sum + men).min(MOST)).or_insert(men);
        }
        Self { buildings, troops }
    }

    /// Lists the buildings and troops, as in "Palisade and Mill (unfinished); 80 Infantry".
    pub fn tell(&self, rules: &Rules) -> String {
        let built = self.buildings.iter().map(|&(kind, is_finished)| {
            format!("{}{}", rules.building_types[kind].name, if is_finished { "" } else { " (unfinished)" })
        });
        let troops = self.troops.iter();
        let armed =
            troops.map(|(&kind, &men)| format!("{} {}", thousands(men), rules.troop_types[kind].name));
        let or = |list: String, none: &str| if list.is_empty() { none.into() } else { list };
        format!("{}; {}", or(joined(built, "and"), "no buildings"), or(joined(armed, "and"), "no troops"))
    }
}

/// Describes an effect, as in "raises the morale rating of Avalon by 1".
pub(super) fn effect_in_words(active: &ActiveEffect, cx: &LogContext) -> String {
    let ActiveEffect { effect, amount, .. } = *active;
    let (verb, size) = if amount < Hundredths::ZERO { ("lowers", -amount) } else { ("raises", amount) };
    let (what, unit) = match effect {
        Effect::Tax => ("the tax in".into(), " a family"),
        Effect::Collection => ("each yield collected in".into(), ""),
        Effect::MoraleRating => ("the morale rating of".into(), ""),
        Effect::BuildingHp => ("the HP of buildings begun in".into(), ""),
        Effect::Spoilage => ("spoilage in".into(), " percentage points"),
        Effect::Attack | Effect::Defence => (format!("the {} of", effect.word()), "%"),
        Effect::SubsistenceValue | Effect::ResourceValue => (format!("the {} in", effect.word()), ""),
        Effect::Harvest => ("the harvest in".into(), "%"),
        Effect::ResourceWork => ("Resource work in".into(), "%"),
        Effect::Income => ("the income from".into(), "%"),
        Effect::Level | Effect::Ac | Effect::Hp | Effect::ToHit => (format!("the {} of", effect.word()), ""),
    };
    let place = match (&active.unit, active.hex) {
        (Some(unit), _) if effect.is_of_a_unit() => unit.to_string(),
        (None, _) if effect.is_of_a_unit() => format!("every unit of {}", cx.who()),
        (_, Some(hex)) => cx.hex(hex),
        (_, None) => cx.who().to_string(),
    };
    format!("{verb} {what} {place} by {size}{unit}")
}

impl News for ConsequenceNews {
    fn audience(&self, _: At) -> ToldTo {
        use StepResult::*;
        match self.what {
            HowMuch(_) | Sequel { .. } | Turned { .. } => ToldTo::Referee,
            // A player can't have seen a consequence that changed nothing.
            FallsShort { .. }
            | NoHex(_)
            | NoUnit(_)
            | NobodyThere(_)
            | Morale { is_change: false, .. }
            | NoSuchHex(_)
            | Water(_)
            | NotOwn(_)
            | NoCorporation
            | NotMet(_)
            | NoChange(_) => ToldTo::Referee,
            Wares { .. } | Men { .. } | Effect(_) | Morale { .. } | Grievance | Muster(_) => ToldTo::Owner,
            Land { .. } | Contested | Building { .. } | Road { .. } | Renown { .. } | Wealth { .. } => {
                ToldTo::Owner
            }
        }
    }

    fn news_kind(&self) -> NewsKind {
        use StepResult::*;
        match self.what {
            Morale { morale: crate::base::Morale::Rebellious, is_change: true } => NewsKind::Rebellion,
            Wares { .. } | Men { .. } | Effect(_) | Morale { .. } | Grievance | Muster(_) => self.news_kind,
            Road { .. } | Renown { .. } | Wealth { .. } => self.news_kind,
            Land { .. } | Contested => NewsKind::Claim,
            Building { .. } => NewsKind::Works,
            NoSuchHex(_) | Water(_) | NotOwn(_) | NoCorporation | NotMet(_) | NoChange(_) => {
                NewsKind::Routine
            }
            HowMuch(_)
            | FallsShort { .. }
            | Sequel { .. }
            | Turned { .. }
            | NoHex(_)
            | NoUnit(_)
            | NobodyThere(_) => NewsKind::Routine,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let here = cx.here();
        let holder =
            |ware: &Ware| if *ware == Ware::Stock(Stock::Families) { here.clone() } else { who.to_string() };
        let verb = |change: i64| if change < 0 { "loses" } else { "gains" };
        let clause = match &self.what {
            StepResult::HowMuch(words) => format!("for \"{words}\", rolled {}", cx.rolled()),
            StepResult::Wares { ware, change, basis } => {
                let wares = match ware {
                    Ware::Item(count) if cx.rules.is_a_count(count) => {
                        format!("{} {count}", thousands(change.abs()))
                    }
                    _ => wares_in_words(change.abs(), ware),
                };
                format!("{} {} {wares}{}", holder(ware), verb(*change), basis.tell())
            }
            StepResult::FallsShort { ware, change, due } => format!(
                "{} should {} {}, but has {} {}",
                holder(ware),
                if *due < 0 { "lose" } else { "gain" },
                wares_in_words(due.abs(), ware),
                if *due < 0 { "only" } else { "room for" },
                thousands(change.abs())
            ),
            StepResult::Men { unit, kind, change, basis } => {
                let kind = &cx.rules.troop_types[*kind].name;
                let kind = if kind == unit { String::new() } else { format!(" ({kind})") };
                format!("{who} {} {} in {unit}{kind}{}", verb(*change), men(change.abs()), basis.tell())
            }
            StepResult::Effect(active) => {
                let time = match active.months_left {
                    _ if active.lender.is_some() => "for the month".into(),
                    Some(time) => format!("for {}", months(time)),
                    None => "from now on".into(),
                };
                format!("this {} {time}", effect_in_words(active, cx))
            }
            StepResult::Morale { morale, is_change } => {
                format!("{here} {} {morale}", if *is_change { "becomes" } else { "is already" })
            }
            StepResult::Grievance => format!("{here} has a grievance"),
            StepResult::Sequel { title, months: Some(time) } => {
                format!("\"{title}\" will befall {here} in {}", months(*time))
            }
            StepResult::Sequel { title, months: None } => format!("\"{title}\" is pending in {here} already"),
            StepResult::Turned { on, words } => {
                let on = cx.realm(*on);
                format!("by the doing of {who}, \"{words}\" falls on {on}, which is not told by whom")
            }
            StepResult::Muster(forces) => format!("seen in {here}: {}", forces.tell(cx.rules)),
            &StepResult::Land { gains, families: living } => {
                let people =
                    if living > 0 { format!(", with its {}", families(living)) } else { String::new() };
                format!("{who} {} {here}{people}", if gains { "gains" } else { "loses" })
            }
            StepResult::Contested => format!("another realm reaches for {here} too, so neither gets it"),
            StepResult::NoSuchHex(words) => format!("there is no hex, so \"{words}\" does nothing"),
            StepResult::Water(words) => format!("{here} is open water, so \"{words}\" does nothing"),
            StepResult::NotOwn(words) => format!("{who} does not own {here}, so \"{words}\" does nothing"),
            &StepResult::Building { gains, kind } => {
                let name = &cx.rules.building_types[kind].name;
                if gains {
                    format!("{here} gains {}", with_article(name))
                } else {
                    format!("{here} loses its {name}")
                }
            }
            StepResult::Road { gains: true } => format!("{here} now has a road"),
            StepResult::Road { gains: false } => format!("{here} loses its road"),
            StepResult::Renown { change, basis } => {
                format!("{who} {} {} Renown{}", verb(*change), thousands(change.abs()), basis.tell())
            }
            StepResult::Wealth { corporation, was, now } => {
                format!(
                    "the Wealth of {} is now {now}, where it was {was}",
                    cx.state.corporations[*corporation].name
                )
            }
            StepResult::NoCorporation => format!("{who} has no corporation, so part of it does nothing"),
            StepResult::NotMet(words) => format!("a condition does not hold, so \"{words}\" does nothing"),
            StepResult::NoChange(words) => {
                format!("\"{words}\" changes nothing for {here}, since it is so already")
            }
            StepResult::NoHex(_) => format!("part of it needs a hex that {who} owns, and does nothing"),
            StepResult::NoUnit(Some(unit)) => {
                format!("{who} has no unit called {unit}, so part of it does nothing")
            }
            StepResult::NoUnit(None) => format!("{who} has no such troops, so part of it does nothing"),
            StepResult::NobodyThere(words) => match cx.at.hex {
                Some(_) => format!("nobody owns {here}, so \"{words}\" does nothing"),
                None => format!("there is no hex, so \"{words}\" does nothing"),
            },
        };
        format!("{}{AFTER_TITLE}{clause}.", self.title)
    }
}

const AFTER_TITLE: &str = ": ";

/// Splits a consequence's Log cell into its title and what it did. The Log has no column for the title, so every format
/// stores the two in one cell, as `Title: clause.`
pub fn split_title(cell: &str) -> (&str, &str) {
    cell.split_once(AFTER_TITLE).unwrap_or(("", cell))
}
