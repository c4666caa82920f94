//! Holds the news of families that come and go by Investment, Growth and Decline.

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::families;
use crate::base::{Hex, count, joined, thousands};
use crate::game::state::NewsKind;

pub enum GrowthNews {
    Attracted { lot: i64, families: i64 },
    DrawnToWealth(Vec<(Hex, i64)>),
    Rolled { is_growth: bool, hexes: i64, families: i64 },
    Placed { is_gain: bool, families: i64, left: i64 },
    LeftOver { growth: i64, decline: i64 },
    Spread(Vec<(Hex, i64)>),
    Thinned(Vec<(Hex, i64)>),
    TurnedAway(i64),
}

impl News for GrowthNews {
    fn audience(&self, _: At) -> ToldTo {
        use GrowthNews::*;
        match self {
            Attracted { .. }
            | DrawnToWealth(_)
            | Rolled { .. }
            | Placed { .. }
            | LeftOver { .. }
            | Spread(_)
            | Thinned(_)
            | TurnedAway(_) => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        use GrowthNews::*;
        match self {
            TurnedAway(_) => NewsKind::News,
            Attracted { .. }
            | DrawnToWealth(_)
            | Rolled { .. }
            | Placed { .. }
            | LeftOver { .. }
            | Spread(_)
            | Thinned(_) => NewsKind::Routine,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let shares = |link: &str, shares: &[(Hex, i64)]| {
            let each = |&(hex, share): &(Hex, i64)| format!("{} {link} {}", thousands(share), cx.hex(hex));
            joined(shares.iter().map(each), "and")
        };
        match self {
            Self::Attracted { lot, families: drawn } => {
                format!("Investment lot {lot} brings {who} {}, rolling {}.", families(*drawn), cx.rolled())
            }
            Self::DrawnToWealth(settled) => format!(
                "The new families settle where the Resource value is highest: {}.",
                shares("in", settled)
            ),
            Self::Rolled { is_growth, hexes, families: rolled } => {
                let (name, verb) = if *is_growth { ("Growth", "gains") } else { ("Decline", "loses") };
                format!(
                    "{name}: {who} {verb} {}, rolling {} for its {}.",
                    families(*rolled),
                    cx.rolled(),
                    count(*hexes, "hex", "hexes")
                )
            }
            Self::Placed { is_gain, families: placed, left } => {
                let (verb, pool) = if *is_gain { ("gains", "Growth") } else { ("loses", "Decline") };
                format!(
                    "As ordered, {} {verb} {}, leaving {} of the {pool}.",
                    cx.here(),
                    families(*placed),
                    thousands(*left)
                )
            }
            Self::LeftOver { growth, decline } => {
                let net = match growth - decline {
                    0 => "no change".into(),
                    net if net > 0 => format!("a gain of {}", families(net)),
                    net => format!("a loss of {}", families(-net)),
                };
                format!(
                    "Growth of {} and Decline of {} are left to cancel out, making {net}.",
                    thousands(*growth),
                    thousands(*decline)
                )
            }
            Self::Spread(settled) => {
                format!("The gain is shared out from the emptiest hex: {}.", shares("to", settled))
            }
            Self::Thinned(lost) if lost.is_empty() => format!("{who} has no families left to lose."),
            Self::Thinned(lost) => {
                format!("The loss is shared out from the fullest hex: {}.", shares("from", lost))
            }
            Self::TurnedAway(homeless) => {
                let verb = if *homeless == 1 { "is" } else { "are" };
                format!("{} {verb} turned away, as {who} has no room.", families(*homeless))
            }
        }
    }
}
