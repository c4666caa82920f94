//! These types hold letters between the players and the referee (rules L1 to L3).

use crate::base::{Name, RowId, Text, words};

/// The addressee that means the referee. Like [`EVERYONE`], it is not the name of any realm or player.
pub const REFEREE: &str = "referee";
pub const EVERYONE: &str = "everyone";

words! {
    /// How far a letter has got towards being delivered and answered (L3).
    LetterStatus {
        New = "New",
        Open = "Open",
        Noted = "Noted",
        Delivered = "Delivered",
        Answered = "Answered",
    }
}

/// A row of the Letters sheet. It names people as text, since the referee may write as anyone, real or not.
#[derive(Clone, Debug, Default)]
pub struct Letter {
    pub row: RowId,
    pub from: Name,
    /// The addressee. A blank name means the referee.
    pub to: Name,
    pub text: Text,
    pub reply: Text,
    /// What the player wrote the text on, such as an order, if the letter is a remark (L2). It is blank for a Message.
    pub about: Text,
    /// The month in which the letter was written, such as "March 1247".
    pub written: Text,
    pub status: LetterStatus,
}

impl Letter {
    pub fn to_referee(from: &Name, about: &str, text: Text) -> Self {
        Self { from: from.clone(), to: Name::new(REFEREE), about: about.into(), text, ..Self::default() }
    }
}
