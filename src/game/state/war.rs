//! W. What a workbook holds of war: who wishes what, the forces that were seen, and last month's moves.

use crate::base::{Hex, Month, Name, RealmId, RowId, Text, words};

words! {
    Wish { Peace = "Peace", War = "War", Alliance = "Alliance" }
}

/// A row of the Relations sheet. No row is Peace.
#[derive(Clone, Debug, Default)]
pub struct Relation<T = RealmId> {
    pub row: RowId,
    pub realm: RealmId,
    pub towards: T,
    pub wish: Wish,
    /// Declared, and not yet in force (W2).
    pub next_wish: Option<Wish>,
    /// Until then, this month included. None is the Months of warning.
    pub months_left: Option<i64>,
}

impl<T: Copy> Relation<T> {
    pub fn key(&self) -> (RealmId, T) {
        (self.realm, self.towards)
    }

    /// The same row, with the other side named in another way.
    pub fn with<U>(&self, towards: U) -> Relation<U> {
        let Self { row, realm, wish, next_wish, months_left, .. } = *self;
        Relation { row, realm, towards, wish, next_wish, months_left }
    }

    /// What it will wish once any warning has run out.
    pub fn last_word(&self) -> Wish {
        self.next_wish.unwrap_or(self.wish)
    }
}

/// A row of the Sightings sheet: another realm's troops in one hex. It holds names, as what was seen may be gone.
#[derive(Clone, Debug, Default)]
pub struct Sighted {
    pub row: RowId,
    /// None on a row that the referee has typed, until the next turn dates it.
    pub month: Option<Month>,
    pub hex: Hex,
    pub whose: Name,
    /// "Infantry and Cavalry".
    pub kind: Text,
    /// A Size on Modifiers.
    pub size: Name,
}

words! {
    Deed {
        March = "March",
        Retreat = "Retreat",
        Victory = "Victory",
        Stand = "Stand",
        Defeat = "Defeat",
        Sack = "Sack",
        Conquest = "Conquest",
    }
}

impl Deed {
    pub fn is_a_move(self) -> bool {
        matches!(self, Self::March | Self::Retreat)
    }

    pub fn is_a_battle(self) -> bool {
        matches!(self, Self::Victory | Self::Stand | Self::Defeat)
    }
}

/// Something that a realm did in the month last resolved, which the maps show.
#[derive(Clone, Debug, Default)]
pub struct Manoeuvre {
    pub row: RowId,
    pub realm: Name,
    pub deed: Deed,
    /// The way that was walked, or else the one hex.
    pub hexes: Vec<Hex>,
    /// Whom it fought, or whose hex it was.
    pub against: Option<Name>,
}

impl Manoeuvre {
    /// The realm whose hex was sacked or taken.
    pub fn victim(&self) -> Option<&Name> {
        self.against.as_ref().filter(|_| matches!(self.deed, Deed::Sack | Deed::Conquest))
    }
}
