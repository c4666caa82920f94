//! V. What has befallen a realm, and what is yet to.

use crate::base::{Hex, Name, RowId, Text, words};
use crate::game::rules::Story;

words! {
    EventOutcome { Good = "Good", Neutral = "Neutral", Bad = "Bad" }
}

words! {
    /// What the referee may type as an event's Outcome (V1).
    Ruled { Good = "Good", Neutral = "Neutral", Bad = "Bad", Wait = "Wait" }
}

#[derive(Clone, Debug, Default)]
pub struct Event {
    pub row: RowId,
    pub id: Name,
    pub hex: Option<Hex>,
    pub title: Option<Name>,
    pub story: Story,
    pub ruled: Option<Ruled>,
    pub outcome_text: Text,
    pub answer: Text,
    /// Turns before the player is shown it, as with a sequel.
    pub months_to_wait: i64,
    /// It is never rolled, and stays until it has an Outcome (K2).
    pub referee_decides: bool,
    /// How many times over its plain gains and losses of goods count. None is once (V7).
    pub stakes: Option<i64>,
}

impl Event {
    pub fn is_shown(&self) -> bool {
        self.months_to_wait == 0 && self.ruled != Some(Ruled::Wait)
    }

    /// Whether the player can answer it.
    pub fn is_open(&self) -> bool {
        self.is_shown() && !self.referee_decides
    }

    /// Whether it ends this month.
    pub fn is_due(&self) -> bool {
        self.is_shown() && !self.awaits_referee()
    }

    pub fn is_left_to_dice(&self) -> bool {
        self.is_open() && self.ruled.is_none()
    }

    pub fn awaits_referee(&self) -> bool {
        self.referee_decides && self.is_shown() && self.ruled.is_none()
    }

    /// Events are listed by hex and id, so the order of the rows on Events tells a player nothing.
    pub fn place_in_list(&self) -> (Option<Hex>, &Name) {
        (self.hex, &self.id)
    }

    pub fn heading(&self) -> &Name {
        self.title.as_ref().unwrap_or(&self.id)
    }
}

/// A title that a realm has had (V6).
#[derive(Clone, Debug, Default)]
pub struct PastEvent {
    pub row: RowId,
    pub title: Name,
    pub months_ago: i64,
}
