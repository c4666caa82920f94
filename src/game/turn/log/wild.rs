//! Holds the news of raiders and bandits.

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::amount_of;
use crate::base::{Hex, Name, Percent, Stock, thousands};
use crate::game::state::{NewsKind, Retelling};

pub enum WildNews {
    /// Raiders from `feature`, which is in the hex `lair`, took gold from the realm (X11).
    Raid { feature: Name, lair: Hex, gold: i64 },
    /// The secret roll for the size of a raid's loot was made.
    Loot { feature: Name, strength: i64 },
    /// A threat grew in Strength (X11).
    Grows { feature: Name, from: i64, to: i64 },
    /// Another realm cleared this feature, with which the realm was In contact.
    ContactLost(Name),
    /// Bandits took part of the tax. `missing` is the share of the Defence needed that the realm lacks (T4).
    Bandits { missing: Percent, tax: i64, due: i64, lost: i64 },
}

impl News for WildNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Raid { .. } | Self::ContactLost(_) | Self::Bandits { .. } => ToldTo::Owner,
            Self::Loot { .. } | Self::Grows { .. } => ToldTo::Referee,
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::Raid { .. } => NewsKind::Hardship,
            Self::ContactLost(_) | Self::Bandits { .. } => NewsKind::News,
            Self::Loot { .. } | Self::Grows { .. } => NewsKind::Routine,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        match self {
            Self::Raid { feature, lair, gold } => {
                let loot = if *gold == 0 { "no gold".into() } else { amount_of(*gold, Stock::Gold) };
                Retelling::story(
                    format!("Raiders take {loot} from {}.", cx.here()),
                    format!("They are from {feature}, in {}.", cx.hex(*lair)),
                )
            }
            Self::Bandits { lost, .. } => Retelling::headline(format!(
                "Bandits take {} from {}, which has too little Defence.",
                amount_of(*lost, Stock::Gold),
                cx.who()
            )),
            Self::Loot { .. } | Self::Grows { .. } | Self::ContactLost(_) => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let here = cx.here();
        let settings = &cx.rules.settings;
        match self {
            Self::Raid { feature, lair, gold } => {
                let loot = if *gold == 0 {
                    "find no gold".into()
                } else {
                    format!("carry off {}", amount_of(*gold, Stock::Gold))
                };
                format!("Raiders fall on {here}, and {loot}. They are from {feature}, in {}.", cx.hex(*lair))
            }
            Self::Loot { feature, strength } => format!(
                "How much gold does {feature} seek? Rolled {}, times its Strength of {}, and rounded up to a ten.",
                cx.rolled(),
                thousands(*strength)
            ),
            Self::Grows { feature, from, to } => format!(
                "{feature} in {here} grows from Strength {} to {} ({}, rounded up, to at most {}).",
                thousands(*from),
                thousands(*to),
                settings.threat_growth,
                thousands(settings.threat_limit)
            ),
            Self::ContactLost(feature) => {
                format!("No more word comes from {feature} in {here}. Somebody has cleared it.")
            }
            Self::Bandits { missing, tax, due, lost } => {
                let short = if lost < due {
                    format!(", or as much of {} as there is", thousands(*due))
                } else {
                    String::new()
                };
                format!(
                    "Bandits take {} from {who}, which lacks {missing} of the Defence that it needs ({missing} × {} of {} in tax{short}).",
                    amount_of(*lost, Stock::Gold),
                    settings.lost_to_bandits,
                    thousands(*tax)
                )
            }
        }
    }
}
