//! These types hold a realm's pending events, and the titles of those that it has already had (rules V1 to V7).

use crate::base::{Hex, Name, RowId, Text, words};
use crate::game::rules::{EventStory, Settings};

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
    pub story: EventStory,
    pub ruled: Option<Ruled>,
    pub outcome_text: Text,
    pub answer: Text,
    /// The number of months before the event is shown to the player. A sequel waits in this way.
    pub months_to_wait: i64,
    /// Whether the event is never rolled, and instead stays until the referee types its Outcome (K2).
    pub referee_decides: bool,
    /// The multiplier on the event's plain gains and losses of gold, Subsistence and Resource. `None` means 1 (V7).
    pub stakes: Option<i64>,
}

impl Event {
    pub fn is_shown(&self) -> bool {
        self.months_to_wait == 0 && self.ruled != Some(Ruled::Wait)
    }

    /// Returns whether the player can answer the event with a Resolve order.
    pub fn is_open(&self) -> bool {
        self.is_shown() && !self.referee_decides
    }

    /// Returns whether the event will be settled this month.
    pub fn is_due(&self) -> bool {
        self.is_shown() && !self.awaits_referee()
    }

    pub fn awaits_referee(&self) -> bool {
        self.referee_decides && self.is_shown() && self.ruled.is_none()
    }

    /// Returns the key by which events are listed, so that the order of the rows on Events tells a player nothing.
    pub fn place_in_list(&self) -> (Option<Hex>, &Name) {
        (self.hex, &self.id)
    }

    /// Returns the number by which the prices of the event's choices and its Gold per point are multiplied (V7).
    pub fn price_factor(&self, settings: &Settings) -> i64 {
        if settings.stakes_raise_prices { self.stakes.unwrap_or(1) } else { 1 }
    }

    pub fn heading(&self) -> &Name {
        self.title.as_ref().unwrap_or(&self.id)
    }
}

/// The title of an event that a realm has had, which is kept so that the realm doesn't soon draw it again (V6).
#[derive(Clone, Debug, Default)]
pub struct PastEvent {
    pub row: RowId,
    pub title: Name,
    pub months_ago: i64,
}
