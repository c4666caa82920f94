//! A steward gives the orders of a realm or corporation in a month when no player does (rules S1 and S2).

use crate::base::words;
use crate::game::rules::Settings;

words! {
    Steward { Caretaker = "Caretaker", Builder = "Builder", Settler = "Settler", Warlord = "Warlord" }
}

/// The steward that is appointed for a realm or corporation, and how long its player has been silent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stewardship {
    pub steward: Option<Steward>,
    /// The number of months in a row for which the player has sent nothing (S2).
    pub silent_months: i64,
}

impl Stewardship {
    pub fn has_fallen_silent(self, settings: &Settings) -> bool {
        settings.months_before_steward.is_some_and(|months| self.silent_months >= months)
    }

    /// Returns the steward who gives the orders in a month with no return from the player, if any does.
    pub fn stand_in(self, settings: &Settings) -> Option<Steward> {
        self.steward.or(self.has_fallen_silent(settings).then_some(Steward::Caretaker))
    }
}
