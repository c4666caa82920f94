//! News of events and their consequences.

use super::news::{News, ToldTo};
use super::phrases::{amount_of, families, months, then};
use super::teller::{At, Listener, Teller};
use crate::base::{Hex, Hundredths, Morale, Name, Percent, RowId, Stock, Text, Word, thousands};
use crate::rules::{Effect, EventTable};
use crate::state::{ActiveEffect, Event, Outcome, Tidings};

pub enum EventNews {
    Drawn { table: EventTable, title: Name },
    HexDrawn { title: Name, hex: Hex },
    Arises(Box<Event>),
    Adventure { title: Name, text: Text },
    NoAdventure,
    Weighed { title: Name, outcome: Outcome },
    Resolved { title: Name, outcome: Outcome, text: Text },
    HowMuch { title: Name, words: Text },
    StockChanged { title: Name, stock: Stock, change: i64 },
    FallsShort { title: Name, stock: Stock, change: i64, due: i64 },
    EffectBegins(ActiveEffect),
    EffectEnds(ActiveEffect),
    MoraleSet { title: Name, morale: Morale, is_change: bool },
    Aggrieved { title: Name },
    NoHex { title: Name, row: RowId },
    Defence { troops: Hundredths, buildings: Hundredths, families: i64, needed: i64, banditry: Percent },
}

/// "raises the morale rating of Avalon by 1".
pub fn effect_in_words(effect: Effect, amount: Hundredths, place: &str) -> String {
    let (verb, size) = if amount < Hundredths::ZERO { ("lowers", -amount) } else { ("raises", amount) };
    let (what, unit) = match effect {
        Effect::Tax => ("the tax in".into(), " a family"),
        Effect::Collection => ("each yield collected in".into(), ""),
        Effect::MoraleRating => ("the morale rating of".into(), ""),
        Effect::BuildingHp => ("the HP of buildings begun in".into(), ""),
        Effect::Spoilage => ("spoilage in".into(), " percentage points"),
        Effect::Attack | Effect::Defence => (format!("the {} of", effect.word()), "%"),
        Effect::SubsistenceValue | Effect::ResourceValue => (format!("the {} in", effect.word()), ""),
    };
    format!("{verb} {what} {place} by {size}{unit}")
}

impl News for EventNews {
    fn audience(&self, at: At) -> ToldTo {
        use EventNews::*;
        match self {
            Drawn { .. } | HexDrawn { .. } | Weighed { .. } | HowMuch { .. } => ToldTo::Referee,
            // A consequence that changed nothing is one that the player can't have seen.
            FallsShort { .. } | NoHex { .. } | MoraleSet { is_change: false, .. } => ToldTo::Referee,
            // Its Source is the referee's own note.
            EffectEnds(active) if !active.source.is_empty() => ToldTo::owner_and_referee(at),
            Arises(_)
            | Adventure { .. }
            | NoAdventure
            | Resolved { .. }
            | StockChanged { .. }
            | EffectBegins(_)
            | EffectEnds(_)
            | MoraleSet { .. }
            | Aggrieved { .. }
            | Defence { .. } => ToldTo::Owner,
        }
    }

    fn tidings(&self) -> Tidings {
        use EventNews::*;
        match self {
            Arises(_) => Tidings::Event,
            Resolved { .. } => Tidings::Outcome,
            MoraleSet { morale: Morale::Rebellious, is_change: true, .. } => Tidings::Rebellion,
            StockChanged { .. } | EffectBegins(_) | MoraleSet { .. } | Aggrieved { .. } => {
                Tidings::Consequence
            }
            Adventure { .. } | NoAdventure | EffectEnds(_) => Tidings::News,
            Drawn { .. }
            | HexDrawn { .. }
            | Weighed { .. }
            | HowMuch { .. }
            | FallsShort { .. }
            | NoHex { .. }
            | Defence { .. } => Tidings::Routine,
        }
    }

    fn for_history(&self, t: &Teller) -> (String, String) {
        let Self::Arises(event) = self else { return (self.tell(t), String::new()) };
        (format!("News from {}: {}.{}", t.here(), event.heading(), then(&event.story.text)), String::new())
    }

    fn tell(&self, t: &Teller) -> String {
        let (who, here) = (t.who(), t.here());
        let holder = |stock| if stock == Stock::Families { &here } else { who };
        let doing = |active: &ActiveEffect| {
            effect_in_words(
                active.effect,
                active.amount,
                &active.hex.map_or(who.to_owned(), |hex| t.hex(hex)),
            )
        };
        match self {
            Self::Drawn { table, title } => {
                format!("What does the {table} table bring {here}? Rolled {}: \"{title}\".", t.rolled())
            }
            Self::HexDrawn { title, hex } => {
                format!("Where does \"{title}\" happen? Rolled {}: {}.", t.rolled(), t.hex(*hex))
            }
            Self::Weighed { title, outcome } => {
                format!(
                    "How does \"{title}\" turn out? Rolled {}, needing {}: {outcome}.",
                    t.rolled(),
                    t.target()
                )
            }
            Self::HowMuch { title, words } => format!("{title}: for \"{words}\", rolled {}.", t.rolled()),
            Self::Arises(event) => {
                format!("{} It awaits an answer as event {}.", self.for_history(t).0, event.id)
            }
            Self::Adventure { title, text } => format!("The adventure: {title}.{}", then(text)),
            Self::NoAdventure => format!("The ruler of {who} finds no adventure."),
            Self::Resolved { title, outcome, text } => {
                let ends = match outcome {
                    Outcome::Good => "ends well (Good)",
                    Outcome::Neutral => "passes with no gain and no harm (Neutral)",
                    Outcome::Bad => "ends badly (Bad)",
                };
                let place = t.at.hex.map(|_| format!(" in {here}")).unwrap_or_default();
                format!("\"{title}\"{place} {ends}.{}", then(text))
            }
            Self::StockChanged { title, stock, change } => {
                let verb = if *change < 0 { "loses" } else { "gains" };
                format!("{title}: {} {verb} {}.", holder(*stock), amount_of(change.abs(), *stock))
            }
            Self::FallsShort { title, stock, change, due } => format!(
                "{title}: {} should {} {}, but has {} {}.",
                holder(*stock),
                if *due < 0 { "lose" } else { "gain" },
                amount_of(due.abs(), *stock),
                if *due < 0 { "only" } else { "room for" },
                thousands(change.abs())
            ),
            Self::EffectBegins(active) => {
                let time =
                    active.months_left.map_or("from now on".into(), |time| format!("for {}", months(time)));
                format!("{}: this {} {time}.", active.source, doing(active))
            }
            Self::EffectEnds(active) => {
                let source = match t.listener {
                    Listener::Referee => format!(" ({})", active.source),
                    Listener::PlayerOf(_) => String::new(),
                };
                format!("The effect that {}{source} ends with this month.", doing(active))
            }
            Self::MoraleSet { title, morale, is_change } => {
                format!("{title}: {here} {} {morale}.", if *is_change { "becomes" } else { "is already" })
            }
            Self::Aggrieved { title } => format!("{title}: {here} has a grievance."),
            Self::NoHex { title, .. } => {
                format!("{title}: part of it needs a hex that {who} owns, and does nothing.")
            }
            Self::Defence { troops, buildings, families: guarded, needed, banditry } => {
                let risk = if *banditry > Percent::NONE {
                    format!(" The chance of banditry is {banditry}.")
                } else {
                    String::new()
                };
                format!(
                    "{who} has Defence {} ({troops} from troops at home, {buildings} from buildings) and needs {} ({} of {}).{risk}",
                    *troops + *buildings,
                    thousands(*needed),
                    t.rules.settings.defence_needed,
                    families(*guarded)
                )
            }
        }
    }
}
