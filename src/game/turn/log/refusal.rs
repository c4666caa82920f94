//! Holds the news of orders and purchase lines that are refused, are skipped or can't be read.

use std::borrow::Cow;
use std::fmt::Debug;

use super::log_context::{At, Listener, LogContext};
use super::news::{News, ToldTo};
use crate::base::joined;
use crate::game::state::{NewsKind, Retelling, Transcript, Unreadable};

/// The reason that an order is refused. A refusal must hold nothing that the order's player doesn't know.
pub trait Refusal: Debug {
    /// Words the reason as a clause to follow "refused:".
    fn tell(&self, cx: &LogContext) -> String;

    /// Returns advice on what would let the order through.
    fn cure(&self) -> &'static str;

    /// Returns whether the order lacks something that earlier orders may have used up, such as gold or men.
    fn is_shortage(&self) -> bool {
        false
    }

    /// Returns whether the refusal rests on what the player knows so far, so that a rehearsal can't be sure of it.
    fn is_a_guess(&self) -> bool {
        false
    }

    /// Returns whether the order only has to wait for a later month, so that a standing order is not at fault.
    fn is_too_soon(&self) -> bool {
        false
    }
}

pub struct Refused {
    /// The order's name as it is typed in the Order column.
    pub order: Cow<'static, str>,
    pub why: Box<dyn Refusal>,
}

impl News for Refused {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn news_kind(&self) -> NewsKind {
        NewsKind::Refusal
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        let place = cx.at.hex.map(|hex| format!(" for {}", cx.hex(hex))).unwrap_or_default();
        Retelling::story(
            format!("{}'s {} order{place} is refused.", cx.who(), self.order),
            format!("The reason: {}.", self.why.tell(cx)),
        )
    }

    fn tell(&self, cx: &LogContext) -> String {
        format!("{}'s {} order is refused: {}.", cx.who(), self.order, self.why.tell(cx))
    }
}

/// A standing order that was refused only because it has to wait for a later month.
pub struct NotYetDue(pub Refused);

impl News for NotYetDue {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn news_kind(&self) -> NewsKind {
        NewsKind::Routine
    }

    fn tell(&self, cx: &LogContext) -> String {
        format!("{}'s {} order waits: {}.", cx.who(), self.0.order, self.0.why.tell(cx))
    }
}

/// An order that is left out this month because its row is marked Skip.
pub struct Skipped {
    pub order: Cow<'static, str>,
    pub is_referees: bool,
    pub repeats: bool,
}

impl News for Skipped {
    fn audience(&self, _: At) -> ToldTo {
        if self.is_referees { ToldTo::Referee } else { ToldTo::Owner }
    }

    fn news_kind(&self) -> NewsKind {
        NewsKind::Routine
    }

    fn tell(&self, cx: &LogContext) -> String {
        let whose = if self.is_referees { "The referee".into() } else { cx.who().to_string() };
        let afterwards = if self.repeats { "comes back next month" } else { "is not kept" };
        format!("{whose}'s {} order is skipped this month, and {afterwards}.", self.order)
    }
}

impl News for Unreadable {
    fn audience(&self, at: At) -> ToldTo {
        match &self.for_owner {
            None => ToldTo::Referee,
            Some(told) if *told == self.in_full => ToldTo::Owner,
            Some(_) => ToldTo::owner_and_referee(at),
        }
    }

    fn news_kind(&self) -> NewsKind {
        if self.is_a_letter() { NewsKind::Report } else { NewsKind::Refusal }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let told = if cx.listener == Listener::Referee { None } else { self.for_owner.as_ref() };
        let Transcript { typed, causes } = told.unwrap_or(&self.in_full);
        let why = if causes.is_empty() {
            "a cell of the referee's is at fault".into()
        } else {
            joined(causes, "and")
        };
        let what = if self.is_purchase { "A purchase line" } else { "An order" };
        match (told, &self.for_owner) {
            (None, Some(_)) => format!("The same with the referee's cells: {why}. It read: {typed}."),
            _ if self.is_a_line => format!("The line \"{typed}\" was not carried out: {why}."),
            _ if self.is_a_letter() => {
                format!("A letter has gone to the referee, who may send it on, since {why}.")
            }
            _ => format!("{what} is refused, as it can't be understood: {why}. It read: {typed}."),
        }
    }
}
