//! These types hold what a workbook stores of war: each realm's wishes, the troops it has seen, and last month's moves.

use crate::base::{Hex, Month, Name, RealmId, RowId, Text, words};

words! {
    Wish { Peace = "Peace", War = "War", Alliance = "Alliance" }
}

/// One realm's wish towards another realm or a corporation, which is a row of Relations. A missing row means Peace.
#[derive(Clone, Debug, Default)]
pub struct Relation<T = RealmId> {
    pub row: RowId,
    pub realm: RealmId,
    pub towards: T,
    pub wish: Wish,
    /// A wish that has been declared but is not yet in force (W2).
    pub next_wish: Option<Wish>,
    /// The months until `next_wish` takes effect, this month included. `None` means the `Months of warning` setting.
    pub months_left: Option<i64>,
    /// The months of peace, this one included, for which the realm can't declare war on the other again (W2).
    pub truce: i64,
}

impl<T: Copy> Relation<T> {
    pub fn key(&self) -> (RealmId, T) {
        (self.realm, self.towards)
    }

    /// Returns a copy of the row in which the other side is `towards`, which may be of a different type.
    pub fn with<U>(&self, towards: U) -> Relation<U> {
        let Self { row, realm, wish, next_wish, months_left, truce, .. } = *self;
        Relation { row, realm, towards, wish, next_wish, months_left, truce }
    }

    /// Puts a wish into force. A realm that gives up its war is bound by a truce of so many months (W2).
    pub fn enact(&mut self, wish: Wish, months_of_truce: i64) {
        if wish == Wish::War {
            self.truce = 0;
        } else if self.wish == Wish::War {
            self.truce = months_of_truce;
        }
        self.wish = wish;
    }

    /// Returns whether the row says no more than a missing row would.
    pub fn is_blank(&self) -> bool {
        self.wish == Wish::Peace && self.eventual_wish() == Wish::Peace && self.truce == 0
    }

    /// Returns the wish that will be in force once any months of warning have run out.
    pub fn eventual_wish(&self) -> Wish {
        self.next_wish.unwrap_or(self.wish)
    }
}

/// A row of Sightings: another realm's troops in one hex. It holds names, since what was seen may since have gone.
#[derive(Clone, Debug, Default)]
pub struct Sighted {
    pub row: RowId,
    /// The month of the sighting. It is `None` on a row that the referee has typed, until the next turn dates it.
    pub month: Option<Month>,
    pub hex: Hex,
    pub whose: Name,
    /// The troop types that were seen, such as "Infantry and Cavalry".
    pub kind: Text,
    /// The size of the force, as the name of a Size on the Modifiers sheet.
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

/// A march, battle, sack or conquest that a realm made in the month last resolved. The maps draw these.
#[derive(Clone, Debug, Default)]
pub struct Manoeuvre {
    pub row: RowId,
    pub realm: Name,
    pub deed: Deed,
    /// The route of a march or retreat, or the single hex in which any other deed took place.
    pub hexes: Vec<Hex>,
    /// The realm that was fought, or whose hex was sacked or taken.
    pub against: Option<Name>,
}

impl Manoeuvre {
    /// Returns the realm whose hex was sacked or taken, or `None` for any other deed.
    pub fn victim(&self) -> Option<&Name> {
        if matches!(self.deed, Deed::Sack | Deed::Conquest) { self.against.as_ref() } else { None }
    }
}
