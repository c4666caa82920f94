//! The trait that every order implements, which holds all that the program knows of that order.

use super::cells::{OrderCell, OrderCells};
use super::clause::Clause;
use super::clerk::{Clerk, Giver, OrderResult};
use super::fee::{Bill, Fee, Payer};
use super::line_speller::LineSpeller;
use super::tariff::{Applies, Tariff};
use crate::base::Name;
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{Conditions, Rules, Settings};
use crate::game::turn::context::Turn;

/// The facts about a kind of order that are the same in every campaign.
///
/// An order names only the fields in which it is unusual: `OrderInfo { is_of_war: true, ..OrderInfo::new("March") }`.
#[derive(Clone, Copy)]
pub struct OrderInfo {
    /// The order's name, as it is typed under Order.
    pub word: &'static str,
    /// What the Guide says that the order costs, if that isn't simply the fee of an order with blank cells.
    pub price_note: Option<&'static str>,
    pub given_by: GivenBy,
    /// The cells in which two such orders must agree to be for the same thing, so that one takes the other's place.
    pub subject: &'static [OrderCell],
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
            price_note: None,
            given_by: GivenBy::Player,
            subject: &[OrderCell::Hex, OrderCell::Unit, OrderCell::Detail],
            goes_with_adventure: false,
            can_repeat: true,
            precedes_sailing: false,
            is_of_treasure: false,
            is_of_war: false,
        }
    }
}

/// Everything that the program knows of one kind of order.
pub trait OrderRule: Default {
    const INFO: OrderInfo;
    /// Who can give the order: a `RealmId`, a `CorporationId`, or an `Owner` if both can.
    type Giver: Giver;

    /// Declares the cells that the order uses. Depending on `c`, this reads the order from a row, spells it as a row,
    /// finds the hexes and realms that it names, or collects its help and dropdowns.
    fn cells(&mut self, c: &mut impl OrderCells);

    /// Reads the order from the pieces of a typed line. A line counts only if this leaves no gap and takes every piece.
    fn read_line(clause: &mut Clause) -> Self;

    /// Returns the order's one spelling as a line, which `read_line` must read back as the same order.
    fn spell_line(&self, speller: &LineSpeller) -> String;

    /// Blanks whatever in the Detail is a choice about the order's subject, and not the subject itself.
    fn keep_only_subject(&mut self) {}

    /// Says what the order does, for a player who has never seen the rules.
    fn guide(settings: &Settings) -> String;

    /// Says briefly what the order costs beyond its price, such as upkeep or Defence, for the Guide and the form.
    fn other_costs(_: &Settings) -> String {
        String::new()
    }

    /// Returns any words that follow the order's `guide` for one player this month.
    fn guide_note(_: &KnownWorld) -> Option<String> {
        None
    }

    /// Returns what this order costs. This is the one place for its price: `carry_out` takes the fee with
    /// [`Clerk::charge`], stewards budget for it, and the form's price list and the Guide show it.
    fn fee(&self, _: &impl Payer) -> Fee {
        Fee::default()
    }

    /// Describes the order's price for the Guide.
    fn price_in_words(rules: &Rules) -> String {
        Self::INFO.price_note.map_or_else(|| Self::default().fee(rules).in_words(), String::from)
    }

    /// Returns the order's rows on the form's price list. The default is one row, with the fee of an order with blank
    /// cells. An order whose price depends on its Detail or its realm gives a row for each case instead.
    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        vec![Tariff::new(Applies::Always, &Self::default().fee(&known.rules), &known.rules)]
    }

    /// Returns whether the form offers the order this month. Whatever this says, a player with no land is not offered
    /// an order that takes a Hex, unless it is a war order or precedes sailing.
    fn is_open(_: &KnownWorld) -> bool {
        true
    }

    /// Carries out the order. Every check must come before any change, so that a refused order costs nothing. Whatever
    /// touches another realm is only [gathered](Clerk::gather) here, and is applied in `settle`.
    fn carry_out(&self, clerk: &mut Clerk<Self::Giver>) -> OrderResult;

    /// Judges all that the orders of this kind have gathered, and then applies it. It runs after every realm's orders.
    fn settle(_: &mut Turn) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GivenBy {
    Player,
    /// A referee's order is carried out before the players' orders, and its row is secret.
    Referee,
}

/// Says for the Guide what the first few of an order's types need, if any of them has conditions (K3).
pub fn conditions_in_words<'a>(types: impl Iterator<Item = (&'a Name, &'a Conditions)>) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let mut limited = types.filter(|(_, conditions)| !conditions.is_empty());
    let mut sentences: Vec<String> = limited
        .by_ref()
        .take(MOST_NAMED)
        .map(|(name, conditions)| format!("{name} needs {}.", conditions.needs()))
        .collect();
    sentences.extend(limited.next().map(|_| "The Rulebook has the others, under Only if.".into()));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

impl Clerk<'_, '_> {
    /// Takes the whole of an order's fee from its giver, or refuses and takes nothing. Returns what was paid.
    pub fn charge(&mut self, order: &impl OrderRule) -> OrderResult<Bill> {
        let bill = order.fee(self).bill(self.rules());
        self.pay(&bill).map(|()| bill)
    }
}
