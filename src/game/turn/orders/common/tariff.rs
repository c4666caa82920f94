//! The price list behind the running cost on a player's form. A test holds it to what the orders charge.

use std::collections::BTreeMap;

use super::fee::{Fee, Per};
use crate::base::{Exact, Hundredths, Name, Stocks};
use crate::game::rules::Rules;

/// Which rows of its order a price is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Applies {
    Always,
    /// Those of this realm.
    ToRealm(Name),
    /// Those with this Detail, which may be blank.
    ToDetail(Name),
    /// Those whose Detail begins with this word.
    ToFirstWord(&'static str),
    /// Those with just this Realm, Detail and Amount.
    ToRow(Name, Name, Option<i64>),
}

#[derive(Clone, Debug)]
pub struct Tariff {
    pub applies: Applies,
    pub per: Per,
    /// Below 0 for what the order brings in at once.
    pub price: Stocks<Hundredths>,
    /// Likewise, as Equipment spells them.
    pub items: BTreeMap<Name, Hundredths>,
    /// What the realm's second such order of the month costs in place of `price`, then its third, and so on.
    pub later_prices: Vec<Stocks<Hundredths>>,
    /// The highest Amount of all a realm's rows together. Lots are cut down to it, and more times are refused.
    pub limit: Option<i64>,
}

impl Tariff {
    pub fn new(applies: Applies, fee: &Fee, rules: &Rules) -> Self {
        let items = fee.items_each(rules);
        Self { applies, per: fee.per, price: fee.each(), items, later_prices: Vec::new(), limit: None }
    }

    /// The cost of a number of times, to a realm that has paid for `earlier` ones this month.
    pub fn times(&self, number: i64, earlier: i64) -> Stocks {
        let price = self.later_prices.iter().take(earlier as usize).next_back().unwrap_or(&self.price);
        price.map(|each| (Exact::from(number) * each).floor())
    }
}
