//! All that the program knows of an order.

use super::cells::OrderCells;
use super::clerk::{Clerk, Done, Giver};
use super::tariff::{Applies, Per, Tariff};
use crate::base::{Hundredths, Stock};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::turn::context::Turn;
use crate::game::turn::log::amount_of;

/// The facts about a kind of order that are the same in every campaign.
///
/// An order names only the fields in which it is unusual: `OrderInfo { is_of_war: true, ..OrderInfo::new("March") }`.
#[derive(Clone, Copy)]
pub struct OrderInfo {
    /// The order's name, as it is typed under Order.
    pub word: &'static str,
    pub given_by: GivenBy,
    /// Whether the order is allowed in a month that the ruler spends on an Adventure (O1).
    pub goes_with_adventure: bool,
    /// Whether the order's row may be marked Repeat.
    pub can_repeat: bool,
    /// Whether the order is carried out before any ship sails, and so before all other orders.
    pub precedes_sailing: bool,
    /// Whether the order belongs to the treasure rules. No player hears of such an order if Levels has no rows.
    pub is_of_treasure: bool,
    /// Whether the order belongs to the war rules. With War off, such an order is refused and no player hears of it.
    pub is_of_war: bool,
}

impl OrderInfo {
    /// Describes an ordinary order, which a player gives and may repeat.
    pub const fn new(word: &'static str) -> Self {
        Self {
            word,
            given_by: GivenBy::Player,
            goes_with_adventure: false,
            can_repeat: true,
            precedes_sailing: false,
            is_of_treasure: false,
            is_of_war: false,
        }
    }
}

pub trait OrderRule: Default {
    const INFO: OrderInfo;
    /// Whose order it can be: [`RealmId`](crate::base::RealmId), [`CorporationId`](crate::base::CorporationId),
    /// or [`Owner`](crate::base::Owner) for either.
    type Giver: Giver;

    /// Lists the cells of its row. Running it reads the row, spells it, finds the hexes and realms that
    /// it names, or gives its help and dropdowns.
    fn cells(&mut self, c: &mut impl OrderCells);

    /// What it does, for a player who has never seen the rules.
    fn guide(settings: &Settings) -> String;

    /// What follows that for one player, this month.
    fn aside(_: &KnownWorld) -> Option<String> {
        None
    }

    fn price(_: &Settings) -> Fee {
        Fee::Free
    }

    /// Its rows on the form's price list. One whose price varies must give them itself.
    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let (per, price) = match Self::price(&known.rules.settings) {
            Fee::Fixed(amount, stock) => (Per::Order, Some((stock, Hundredths::whole(amount)))),
            Fee::Each(amount, stock, _) => (Per::Lot, Some((stock, Hundredths::whole(amount)))),
            Fee::Free | Fee::Varies(_) => (Per::Order, None),
        };
        vec![Tariff::new(Applies::Always, per, price)]
    }

    /// Whether the form offers it this month. Outside war, one that needs a hex is never offered to a player who has none.
    fn is_open(_: &KnownWorld) -> bool {
        true
    }

    /// It makes all its checks before it changes anything, so that a refused order costs nothing.
    /// What touches another realm is only [gathered](Clerk::gather) here.
    fn carry_out(&self, clerk: &mut Clerk<Self::Giver>) -> Done;

    /// Once every realm's orders are in: judges all that was gathered, and only then applies it.
    fn settle(_: &mut Turn) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GivenBy {
    Player,
    /// It comes before the players' orders, and its row is secret.
    Referee,
}

pub enum Fee {
    Free,
    Fixed(i64, Stock),
    /// For each of its Amount: "lot".
    Each(i64, Stock, &'static str),
    /// In a few words.
    Varies(&'static str),
}

impl Fee {
    /// "35 Subsistence a lot", if it is always the same.
    pub fn fixed(&self) -> Option<String> {
        match *self {
            Self::Fixed(amount, stock) => Some(amount_of(amount, stock)),
            Self::Each(amount, stock, one) => Some(format!("{} a {one}", amount_of(amount, stock))),
            Self::Free | Self::Varies(_) => None,
        }
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::Varies(words) => (*words).into(),
            _ => self.fixed().unwrap_or("Free".into()),
        }
    }
}
