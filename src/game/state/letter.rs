//! L. A letter, and how far it has come.

use crate::base::{Name, RowId, Text, words};

/// The two addressees that are nobody's name.
pub const REFEREE: &str = "referee";
pub const EVERYONE: &str = "everyone";

words! {
    /// How far a letter has come (L3).
    LetterStatus {
        New = "New",
        Open = "Open",
        Noted = "Noted",
        Delivered = "Delivered",
        Answered = "Answered",
    }
}

/// It names people as text, since the referee may write as anyone, real or not.
#[derive(Clone, Debug, Default)]
pub struct Letter {
    pub row: RowId,
    pub from: Name,
    /// Blank is the referee.
    pub to: Name,
    pub text: Text,
    pub reply: Text,
    /// What it was written on, if it is no Message but a remark that L2 has gathered.
    pub about: Text,
    /// "March 1247".
    pub written: Text,
    pub status: LetterStatus,
}

impl Letter {
    pub fn to_referee(from: &Name, about: &str, text: Text) -> Self {
        Self { from: from.clone(), to: Name::new(REFEREE), about: about.into(), text, ..Self::default() }
    }
}
