//! The price list behind the running cost on a player's form. A test holds it to what the orders charge.

use crate::base::{Exact, Hundredths, Name, Stock, Stocks, words};

words! {
    /// How a price is multiplied. `Lot` is for each of the Amount, or of as many as can be paid for.
    Per { Order = "Order", Amount = "Amount", Lot = "Lot" }
}

/// Which rows of its order a price is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Applies {
    Always,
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
    pub price: Stocks<Hundredths>,
}

impl Tariff {
    pub fn new(applies: Applies, per: Per, prices: impl IntoIterator<Item = (Stock, Hundredths)>) -> Self {
        let mut price = Stocks::default();
        prices.into_iter().for_each(|(stock, each)| price[stock] = each);
        Self { applies, per, price }
    }

    /// For an order whose Amount is the stock that it spends.
    pub fn of_amount(applies: Applies, stock: Stock) -> Self {
        Self::new(applies, Per::Amount, [(stock, Hundredths::whole(1))])
    }

    pub fn times(&self, number: i64) -> Stocks {
        self.price.map(|each| (Exact::of(number) * each).floor())
    }
}
