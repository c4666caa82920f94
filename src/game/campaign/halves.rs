//! Says which of the game's two halves a campaign plays: the realms, the ships, or both.

use crate::base::words;

words! {
    /// The Game setting on the Campaign sheet.
    Game { Both = "both", Realms = "realms", Ships = "ships" }
}

/// The part of the game that a sheet, a setting or an order belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamePart {
    Every,
    Realms,
    Ships,
    /// The dealings between ships and realms, such as landings and treasure, which need both halves.
    Colonies,
}

impl Game {
    pub fn includes(self, part: GamePart) -> bool {
        match part {
            GamePart::Every => true,
            GamePart::Realms => self != Self::Ships,
            GamePart::Ships => self != Self::Realms,
            GamePart::Colonies => self == Self::Both,
        }
    }
}
