//! News of events and their consequences.

use super::{Teller, amount_of, families, months, then};
use crate::base::{Hundredths, Morale, Name, Percent, Stock, Text, Word, thousands};
use crate::campaign::{ActiveEffect, Event, Outcome};
use crate::rules::Effect;

pub enum EventNews {
    Arises(Box<Event>),
    Adventure { title: Name, text: Text },
    NoAdventure,
    Resolved { title: Name, outcome: Outcome, text: Text },
    StockChanged { title: Name, stock: Stock, change: i64, due: i64 },
    EffectBegins(ActiveEffect),
    EffectEnds(ActiveEffect),
    MoraleSet { title: Name, morale: Morale },
    Aggrieved { title: Name },
    NoHex { title: Name },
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

impl EventNews {
    pub fn tell(&self, t: &Teller) -> String {
        let (who, here) = (t.who(), t.here());
        let doing = |active: &ActiveEffect| {
            effect_in_words(
                active.effect,
                active.amount,
                &active.hex.map_or(who.to_owned(), |hex| t.hex(hex)),
            )
        };
        match self {
            Self::Arises(event) => {
                format!(
                    "News from {here}: {}.{} It awaits an answer as event {}.",
                    event.heading(),
                    then(&event.story.text),
                    event.id
                )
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
            Self::StockChanged { title, stock, change, due } => {
                let (verb, limit) =
                    if *due < 0 { ("loses", "all it has") } else { ("gains", "all it has room for") };
                let short = if change == due {
                    String::new()
                } else {
                    format!(", {limit} of the {} due", thousands(due.abs()))
                };
                let subject = if *stock == Stock::Families { &here } else { who };
                format!("{title}: {subject} {verb} {}{short}.", amount_of(change.abs(), *stock))
            }
            Self::EffectBegins(active) => {
                let time =
                    active.months_left.map_or("from now on".into(), |time| format!("for {}", months(time)));
                format!("{}: this {} {time}.", active.source, doing(active))
            }
            Self::EffectEnds(active) => {
                let source =
                    if active.source.is_empty() { String::new() } else { format!(" ({})", active.source) };
                format!("The effect that {}{source} ends with this month.", doing(active))
            }
            Self::MoraleSet { title, morale } => format!("{title}: {here} becomes {morale}."),
            Self::Aggrieved { title } => format!("{title}: {here} has a grievance."),
            Self::NoHex { title } => {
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
