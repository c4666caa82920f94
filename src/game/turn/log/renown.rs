//! Holds the news that shows how a realm's Renown is worked out (S4).

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::families;
use crate::base::{count, thousands};
use crate::game::state::{Achievements, NewsKind};

pub struct RenownNews(pub Achievements);

impl News for RenownNews {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn news_kind(&self) -> NewsKind {
        NewsKind::Routine
    }

    fn tell(&self, cx: &LogContext) -> String {
        let done = self.0;
        let weights = &cx.rules.settings;
        let parts = [
            (families(done.families), weights.renown_per_family),
            (count(done.hexes, "hex", "hexes"), weights.renown_per_hex),
            (format!("{} gold built ÷ 100", thousands(done.built)), weights.renown_per_100_gold_built),
            (count(done.topics, "topic", "topics"), weights.renown_per_topic),
            (count(done.threats, "threat cleared", "threats cleared"), weights.renown_per_threat),
        ];
        let sum = parts.map(|(what, weight)| format!("{what} × {weight}")).join(" + ");
        let granted = match done.granted {
            0 => String::new(),
            granted @ 1.. => format!(" + {} granted", thousands(granted)),
            taken => format!(" - {} forfeited", thousands(-taken)),
        };
        format!("{} has {} Renown ({sum}{granted}).", cx.who(), thousands(done.renown(weights)))
    }
}
