//! Holds the news of marches, supply, the wounded, and what troops have seen.

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::men;
use crate::base::{Hex, Name, RowId, count, first_few, joined, thousands, with_article};
use crate::game::knowledge::{Footing, Tenure};
use crate::game::state::{NewsKind, Retelling, Sighted};

pub enum MarchNews {
    /// A force marched. `way` begins with the hex where it stood, and `waits` counts steps lost to an enemy (W6).
    Marched { units: Vec<Name>, way: Vec<Hex>, goal: Hex, waits: i64, halt: Halt },
    /// A unit has a supply line of `length` hexes, which is within its leader's Ministry (W16).
    Supplied { unit: Name, length: i64, ministry: i64 },
    /// A unit has no supply line, and some of the men that it `had` deserted (W16).
    CutOff { unit: Name, row: RowId, ministry: i64, deserters: i64, had: i64 },
    /// This unit has no supply line, but loses nobody because its realm has sacked the hex.
    LivesOnItsSack(Name),
    /// Some of a unit's wounded are fit again (W11).
    Healed { unit: Name, men: i64 },
    /// The realm saw another realm's troops.
    Sighted { what: Sighted, is_enemy: bool },
}

/// The reason that a force goes no further this month.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Arrived,
    /// The force has used up its Speed or the month's steps.
    Spent,
    Beaten,
    Water(Hex),
    MapsEdge(Hex),
    /// The next hex belongs to this realm, which is neither an ally nor an enemy.
    Border(Hex, Name),
    /// The next hex is outside the realm's own land, which a levy never leaves (W7).
    Levy(Hex),
}

impl Halt {
    /// Returns the reason that a force halts in front of a hex that it may not enter.
    pub fn before(hex: Hex, footing: &Footing, is_levy: bool) -> Self {
        match footing {
            Footing::Water => Self::Water(hex),
            Footing::OffTheMap => Self::MapsEdge(hex),
            Footing::Land { tenure: Tenure::Neutral(owner), .. } if !is_levy => {
                Self::Border(hex, owner.clone())
            }
            Footing::Land { .. } => Self::Levy(hex),
        }
    }

    /// Describes what bars the way, as in "hex 0505, which is open water". Returns `None` if nothing does.
    pub fn barrier(&self, cx: &LogContext) -> Option<String> {
        let (hex, which) = match self {
            Self::Arrived | Self::Spent | Self::Beaten => return None,
            Self::Water(hex) => (hex, "is open water".into()),
            Self::MapsEdge(hex) => (hex, "is off the map".into()),
            Self::Border(hex, owner) => (hex, format!("belongs to {owner}, neither ally nor enemy")),
            Self::Levy(hex) => (hex, format!("is not the land of {}, and so no place for a levy", cx.who())),
        };
        Some(format!("{}, which {which}", cx.hex(*hex)))
    }
}

pub fn some_units(units: &[Name]) -> String {
    joined(first_few(units.iter().map(Name::to_string), 6), "and")
}

/// Describes troops that were seen, as in "a Company of Infantry".
pub fn body_of(Sighted { size, kind, .. }: &Sighted) -> String {
    format!("{} of {kind}", with_article(size))
}

/// Tells what delayed or stopped a march, in sentences that each begin with a space.
fn hindrances(waits: i64, halt: &Halt, goal: Hex, cx: &LogContext) -> String {
    let waited = (waits > 0).then(|| {
        let steps = count(waits, "step", "steps");
        format!(" An enemy that was coming the other way held them for {steps}.")
    });
    let ended = match (halt, halt.barrier(cx)) {
        (_, Some(barrier)) => format!(" They halt before {barrier}."),
        (Halt::Spent, _) => format!(" They have yet to reach {}.", cx.hex(goal)),
        (Halt::Beaten, _) => " A defeat there ends their march.".into(),
        _ => String::new(),
    };
    waited.unwrap_or_default() + &ended
}

impl News for MarchNews {
    fn audience(&self, _: At) -> ToldTo {
        use MarchNews::*;
        match self {
            Marched { .. }
            | Supplied { .. }
            | CutOff { .. }
            | LivesOnItsSack(_)
            | Healed { .. }
            | Sighted { .. } => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::Marched { way, halt: Halt::Arrived, .. } if way.len() == 1 => NewsKind::Routine,
            Self::Marched { .. } => NewsKind::March,
            Self::CutOff { .. } => NewsKind::Hardship,
            Self::Sighted { is_enemy: true, .. } => NewsKind::Sighting,
            Self::Sighted { .. } => NewsKind::Report,
            Self::Healed { .. } | Self::LivesOnItsSack(_) => NewsKind::News,
            Self::Supplied { .. } => NewsKind::Routine,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        match self {
            Self::Marched { units, way, goal, waits, halt } if way.len() > 1 => {
                let verb = if units.len() == 1 { "marches" } else { "march" };
                let end = cx.hex(way[way.len() - 1]);
                Retelling::story(
                    format!("{} {verb} to {end}.", some_units(units)),
                    hindrances(*waits, halt, *goal, cx),
                )
            }
            Self::CutOff { unit, ministry, deserters, .. } => Retelling::story(
                format!("{unit} loses {} to desertion in {}.", men(*deserters), cx.here()),
                format!("It has no supply line of {} or fewer.", count(*ministry, "hex", "hexes")),
            ),
            _ => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let here = cx.here();
        match self {
            Self::Marched { units, way, goal, waits, halt } => {
                let units = some_units(units);
                let went = match &way[..] {
                    [start, end] => {
                        format!("{who} marches {units} from {} to {}.", cx.hex(*start), cx.hex(*end))
                    }
                    [start, between @ .., end] => {
                        let between = joined(between.iter().map(|&hex| cx.state.grid.label(hex)), "and");
                        let [start, end] = [*start, *end].map(|hex| cx.hex(hex));
                        format!("{who} marches {units} from {start}, by {between}, to {end}.")
                    }
                    _ => format!("{who} has {units} stand in {here}."),
                };
                went + &hindrances(*waits, halt, *goal, cx)
            }
            Self::Supplied { unit, length, ministry } => format!(
                "{unit}, in {here}, has a supply line of {length} hexes, where its Ministry allows {ministry}."
            ),
            Self::CutOff { unit, ministry, deserters, had, .. } => format!(
                "{unit}, in {here}, has no supply line of {} or fewer. It loses {} to desertion, {} of {}, rounded up.",
                count(*ministry, "hex", "hexes"),
                men(*deserters),
                cx.rules.settings.desertion,
                thousands(*had)
            ),
            Self::LivesOnItsSack(unit) => {
                format!("{unit} has no supply line, and lives on the sack of {here}.")
            }
            Self::Healed { unit, men } => {
                format!("{unit} has {} fit again.", count(*men, "wounded man", "wounded men"))
            }
            Self::Sighted { what, is_enemy } => {
                let foe = if *is_enemy { "its enemy " } else { "" };
                format!("{who} sees troops of {foe}{} in {here}: {}.", what.whose, body_of(what))
            }
        }
    }
}
