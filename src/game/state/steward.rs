//! S. Who gives the orders that no player does.

use crate::base::words;
use crate::game::rules::Settings;

words! {
    Steward { Caretaker = "Caretaker", Builder = "Builder", Settler = "Settler", Warlord = "Warlord" }
}

/// What a realm and a corporation both keep of that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stewardship {
    pub steward: Option<Steward>,
    /// In a row, of its player's (S2).
    pub silent_months: i64,
}

impl Stewardship {
    pub fn has_fallen_silent(self, settings: &Settings) -> bool {
        settings.months_before_steward.is_some_and(|months| self.silent_months >= months)
    }

    /// Who acts in a month with no return from its player.
    pub fn stand_in(self, settings: &Settings) -> Option<Steward> {
        self.steward.or(self.has_fallen_silent(settings).then_some(Steward::Caretaker))
    }
}
