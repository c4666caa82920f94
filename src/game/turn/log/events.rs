//! Holds the news of events.

use super::consequences::effect_in_words;
use super::log_context::{At, Listener, LogContext};
use super::news::{News, ToldTo};
use super::phrases::{families, trailing_text};
use crate::base::{Hex, Hundredths, Name, Percent, Text, thousands};
use crate::game::rules::EventTable;
use crate::game::state::{ActiveEffect, Event, EventOutcome, NewsKind, Retelling};

pub enum EventNews {
    /// An event was drawn from a table (V3).
    Drawn { table: EventTable, title: Name },
    /// An event was drawn in place of one that the realm has had lately (V6).
    Redrawn { had: Name, title: Name },
    /// The hex that an event strikes was drawn.
    HexDrawn { title: Name, hex: Hex },
    /// This event is now shown to the player, who can answer it next month.
    Arises(Box<Event>),
    /// The ruler met this adventure (O1).
    Adventure { title: Name, text: Text },
    /// The ruler went adventuring, but the draw was quiet or the Adventure table had no suitable row.
    NoAdventure,
    /// The secret roll for an event's outcome was made (V2).
    Weighed { title: Name, outcome: EventOutcome },
    /// An event ended, as its player is told of it.
    Resolved { title: Name, outcome: EventOutcome, text: Text },
    /// This effect has run out.
    EffectEnds(ActiveEffect),
    /// The realm's Defence was compared with its need, which gives the chance of banditry (T4).
    Defence { troops: Hundredths, buildings: Hundredths, families: i64, needed: i64, banditry: Percent },
}

impl News for EventNews {
    fn audience(&self, at: At) -> ToldTo {
        use EventNews::*;
        match self {
            Drawn { .. } | Redrawn { .. } | HexDrawn { .. } | Weighed { .. } => ToldTo::Referee,
            // An effect's Source is the referee's own note, so the referee gets a fuller row than the player.
            EffectEnds(active) if !active.source.is_empty() => ToldTo::owner_and_referee(at),
            Arises(_) | Adventure { .. } | NoAdventure | Resolved { .. } | EffectEnds(_) | Defence { .. } => {
                ToldTo::Owner
            }
        }
    }

    fn news_kind(&self) -> NewsKind {
        use EventNews::*;
        match self {
            Arises(_) => NewsKind::Event,
            Resolved { .. } => NewsKind::Outcome,
            Adventure { .. } | NoAdventure | EffectEnds(_) => NewsKind::News,
            Drawn { .. } | HexDrawn { .. } | Weighed { .. } | Redrawn { .. } | Defence { .. } => {
                NewsKind::Routine
            }
        }
    }

    fn for_history(&self, cx: &LogContext) -> (String, String) {
        let Self::Arises(event) = self else { return (self.tell(cx), String::new()) };
        (
            format!("News from {}: {}.{}", cx.here(), event.heading(), trailing_text(&event.story.text)),
            String::new(),
        )
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        let Self::Resolved { title, outcome, text } = self else { return Retelling::AsLogged };
        let ends = match outcome {
            EventOutcome::Good => "ends well",
            EventOutcome::Neutral => "passes with no gain and no harm",
            EventOutcome::Bad => "ends badly",
        };
        let place = cx.at.hex.map(|_| format!(" in {}", cx.here())).unwrap_or_default();
        Retelling::story(format!("\"{title}\"{place} {ends}."), trailing_text(text))
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let here = cx.here();
        match self {
            Self::Drawn { table, title } => {
                format!("What does the {table} table bring {here}? Rolled {}: \"{title}\".", cx.rolled())
            }
            Self::HexDrawn { title, hex } => {
                format!("Where does \"{title}\" happen? Rolled {}: {}.", cx.rolled(), cx.hex(*hex))
            }
            Self::Weighed { title, outcome } => {
                let is_fumbled =
                    cx.rules.settings.natural_1_is_bad && cx.roll.is_some_and(|roll| roll.result == 1);
                let why = if is_fumbled { ", as a natural 1 always is" } else { "" };
                let rolled = cx.rolled();
                format!(
                    "How does \"{title}\" turn out? Rolled {rolled}, needing {}: {outcome}{why}.",
                    cx.target()
                )
            }
            Self::Redrawn { had, title } => {
                let rolled = cx.rolled();
                format!(
                    "{who} has had \"{had}\" lately. What comes in its place? Rolled {rolled}: \"{title}\"."
                )
            }
            Self::Arises(event) => {
                format!("{} It awaits an answer as event {}.", self.for_history(cx).0, event.id)
            }
            Self::Adventure { title, text } => format!("The adventure: {title}.{}", trailing_text(text)),
            Self::NoAdventure => format!("The ruler of {who} finds no adventure."),
            Self::Resolved { title, outcome, text } => {
                let ends = match outcome {
                    EventOutcome::Good => "ends well (Good)",
                    EventOutcome::Neutral => "passes with no gain and no harm (Neutral)",
                    EventOutcome::Bad => "ends badly (Bad)",
                };
                let place = cx.at.hex.map(|_| format!(" in {here}")).unwrap_or_default();
                format!("\"{title}\"{place} {ends}.{}", trailing_text(text))
            }
            Self::EffectEnds(active) => {
                let source = match cx.listener {
                    Listener::Referee => format!(" ({})", active.source),
                    Listener::PlayerOf(_) => String::new(),
                };
                format!("The effect that {}{source} ends with this month.", effect_in_words(active, cx))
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
                    cx.rules.settings.defence_needed,
                    families(*guarded)
                )
            }
        }
    }
}
