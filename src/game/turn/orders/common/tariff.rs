//! The price list behind the running cost on a player's form. A test holds it to what the orders charge.

use std::collections::BTreeMap;

use super::bill::items_of;
use crate::base::{Exact, Hundredths, Name, Stock, Stocks, words};
use crate::game::rules::{Price, Rules};

words! {
    /// How a price is multiplied. `Lot` is for each of the Amount, or of as many as can be paid for.
    /// `Time` is for each of the Amount, which blank is 1. `Stake` is once, with the Amount in gold besides.
    Per { Order = "Order", Amount = "Amount", Lot = "Lot", Time = "Time", Stake = "Stake" }
}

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
    pub fn new(applies: Applies, per: Per, prices: impl IntoIterator<Item = (Stock, Hundredths)>) -> Self {
        let mut price = Stocks::default();
        prices.into_iter().for_each(|(stock, each)| price[stock] = each);
        Self { applies, per, price, items: BTreeMap::new(), later_prices: Vec::new(), limit: None }
    }

    pub fn plus(self, more: &Price, rules: &Rules) -> Self {
        let items = items_of(more, rules).into_iter().map(|(item, each)| (item.clone(), each)).collect();
        let price = Stocks::from_fn(|stock| self.price[stock] + more.stocks[stock]);
        Self { price, items, ..self }
    }

    /// For an order whose Amount is the stock that it spends.
    pub fn of_amount(applies: Applies, stock: Stock) -> Self {
        Self::new(applies, Per::Amount, [(stock, Hundredths::whole(1))])
    }

    /// The cost of a number of times, to a realm that has paid for `earlier` ones this month.
    pub fn times(&self, number: i64, earlier: i64) -> Stocks {
        let price = self.later_prices.iter().take(earlier as usize).next_back().unwrap_or(&self.price);
        price.map(|each| (Exact::from(number) * each).floor())
    }
}
