//! Holds the news that a steward has given a realm's or corporation's orders.

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::months;
use crate::base::{Owner, count};
use crate::game::state::{NewsKind, Retelling, Steward};

/// A record that a steward has played a realm or corporation this month.
#[derive(Clone, Copy, Debug)]
pub struct StandingIn {
    pub owner: Owner,
    pub steward: Steward,
    /// The number of orders and purchase lines that the steward gave.
    pub rows: usize,
}

impl News for StandingIn {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn news_kind(&self) -> NewsKind {
        NewsKind::Steward
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        let kept = cx.state.stewardship(self.owner);
        match (kept.steward, cx.state.player_of(self.owner)) {
            (None, Some(_)) => Retelling::story(
                format!("A Caretaker is looking after {}.", cx.who()),
                format!(
                    "Nothing has come from you for {}. It steps aside when you write.",
                    months(kept.silent_months)
                ),
            ),
            _ if self.rows == 0 => Retelling::LeftOut,
            _ => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let kept = cx.state.stewardship(self.owner);
        let gives = match self.rows {
            0 => "finds nothing to order".into(),
            rows => format!("gives {}", count(rows as i64, "order", "orders")),
        };
        match (kept.steward, cx.state.player_of(self.owner)) {
            (None, Some(player)) => format!(
                "Nothing has come from {player} for {}, so a Caretaker looks after {who} until they write. It {gives}.",
                months(kept.silent_months)
            ),
            _ => format!("The steward of {who}, a {}, {gives}.", self.steward),
        }
    }
}
