//! What every kind of news must say of itself: who is told, and in what words.

use super::log_context::{At, Listener, LogContext};
use crate::game::state::NewsKind;

pub trait News {
    /// Give it by a `match` with no wildcard, so that a new kind of news can't go to a player unasked.
    fn audience(&self, at: At) -> ToldTo;

    /// Unless it says otherwise, it tells that an order was carried out.
    fn news_kind(&self) -> NewsKind {
        NewsKind::Order
    }

    /// One sentence or a few, for the teller's listener.
    fn tell(&self, t: &LogContext) -> String;

    /// What the Chronicle does with it, if it is of a kind that it keeps.
    fn fame(&self) -> Fame {
        Fame::Kept
    }

    /// For the Chronicle: what the referee may make public, and any more that never is.
    fn for_history(&self, t: &LogContext) -> (String, String) {
        (self.tell(t), String::new())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fame {
    /// Another entry tells of the same thing.
    Forgotten,
    Kept,
    /// It is in the next Gazette too.
    Public,
}

pub enum ToldTo {
    Referee,
    /// The player whose realm or corporation it concerns. The referee reads the same row.
    Owner,
    /// Each has a row of the Log, in words of their own.
    Each(Vec<Listener>),
}

impl ToldTo {
    /// The owner, and the referee more fully.
    pub fn owner_and_referee(at: At) -> Self {
        Self::Each(at.owner.map(Listener::PlayerOf).into_iter().chain([Listener::Referee]).collect())
    }
}
