//! Defines what every kind of news must say about itself: who is told, and in what words.

use super::log_context::{At, Listener, LogContext};
use crate::game::state::{NewsKind, Retelling};

/// A kind of Log entry, which says who may hear of it and how it is worded.
pub trait News {
    /// Returns who is told. Use a `match` with no wildcard, so that a new variant can't reach a player by accident.
    fn audience(&self, at: At) -> ToldTo;

    /// Returns the kind that a report ranks this news by. By default, the news is that an order was carried out.
    fn news_kind(&self) -> NewsKind {
        NewsKind::Order
    }

    /// Words the news in one sentence or a few, for the context's listener.
    fn tell(&self, cx: &LogContext) -> String;

    /// Words the news for its player's report: a short headline, and the rest without the working. It may tell nothing
    /// that `tell` doesn't.
    fn retell(&self, _: &LogContext) -> Retelling {
        Retelling::AsLogged
    }

    /// Returns whether the Chronicle keeps this news. This matters only if the Chronicle keeps news of its kind.
    fn chronicle_status(&self) -> ChronicleStatus {
        ChronicleStatus::Kept
    }

    /// Returns a sentence for the Chronicle, which the referee may make public, and any further text, which never is.
    fn for_history(&self, cx: &LogContext) -> (String, String) {
        (self.tell(cx), String::new())
    }
}

/// Whether a piece of news goes in the Chronicle, and whether it is public there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChronicleStatus {
    /// The news is left out of the Chronicle, usually because another entry tells of the same thing.
    Omitted,
    Kept,
    /// The news is kept and marked Public, so it appears in the next Gazette too.
    Public,
}

pub enum ToldTo {
    Referee,
    /// The player whose realm or corporation the news concerns is told. The referee reads the same row.
    Owner,
    /// Each of these listeners gets a separate row of the Log, worded for them.
    Each(Vec<Listener>),
}

impl ToldTo {
    /// Returns the audience for news that the owner hears in one row and the referee, more fully, in another.
    pub fn owner_and_referee(at: At) -> Self {
        Self::Each(at.owner.map(Listener::PlayerOf).into_iter().chain([Listener::Referee]).collect())
    }
}
