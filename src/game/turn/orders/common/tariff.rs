//! The rows of the price list that the running cost on a player's form is worked out from.

use std::collections::BTreeMap;

use super::fee::{Fee, Per};
use crate::base::{Exact, Hundredths, Name, Stocks};
use crate::game::rules::{Conditions, Rules};

/// The rows of Orders that a price applies to, among those that have its order's word.
#[derive(Clone, Debug, PartialEq)]
pub enum Applies {
    Always,
    /// The price applies to the rows of this realm.
    ToRealm(Name),
    /// The price applies to the rows with this Detail, which may be blank.
    ToDetail(Name),
    /// The price applies to the rows whose Detail names this ware before its "to".
    ToWare(Name),
    /// The price applies to the rows of this realm that have this Unit and no Detail.
    ToUnit(Name, Name),
    /// The price applies to the rows with exactly this Realm, Detail and Amount.
    ToRow(Name, Name, Option<i64>),
}

/// One row of the price list behind the running cost on a player's form.
#[derive(Clone, Debug)]
pub struct Tariff {
    pub applies: Applies,
    pub per: Per,
    /// The stocks that are paid each time. A figure below 0 is what the order brings in at once.
    pub price: Stocks<Hundredths>,
    /// The items that are paid each time, or gained if below 0, named as Equipment spells them.
    pub items: BTreeMap<Name, Hundredths>,
    /// The prices that replace `price` for a realm's second such order of the month, its third, and so on.
    pub later_prices: Vec<Stocks<Hundredths>>,
    /// The most that a realm's Amounts may add up to. Lots are cut down to this limit, and extra times are refused.
    pub limit: Option<i64>,
    /// What the conditions of the order need, in words like "a hex on Coast". It is blank if there are none.
    pub condition: String,
}

impl Tariff {
    pub fn new(applies: Applies, fee: &Fee, rules: &Rules) -> Self {
        let items = fee.items_each(rules);
        Self {
            applies,
            per: fee.per,
            price: fee.each(),
            items,
            later_prices: Vec::new(),
            limit: None,
            condition: String::new(),
        }
    }

    pub fn only_if(self, conditions: &Conditions) -> Self {
        Self { condition: conditions.needs(), ..self }
    }

    /// Returns the cost of paying the price `number` times, for a realm that has paid it `earlier` times this month.
    pub fn times(&self, number: i64, earlier: i64) -> Stocks {
        let price = self.later_prices.iter().take(earlier as usize).next_back().unwrap_or(&self.price);
        price.map(|each| (Exact::from(number) * each).floor())
    }
}
