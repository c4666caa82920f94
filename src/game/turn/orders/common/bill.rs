//! What a price comes to.

use std::collections::BTreeMap;

use crate::base::{Exact, Hundredths, Name, Stock, Stocks, Word, joined};
use crate::game::rules::{Price, Rules};
use crate::game::state::Ware;
use crate::game::turn::log::wares_in_words;

#[derive(Clone, Debug, Default)]
pub struct Bill {
    stocks: Stocks,
    /// Each once, as Equipment spells it.
    pub(super) items: Vec<(Name, i64)>,
}

impl Bill {
    /// Items are rounded up, or one man at a time would be armed for nothing.
    pub fn new(price: &Price, times: i64, rules: &Rules) -> Self {
        let items = items_of(price, rules)
            .into_iter()
            .map(|(item, each)| (item.clone(), (Exact::from(times) * each).ceil()));
        let stocks = price.stocks.map(|each| (Exact::from(times) * each).floor());
        Self { stocks, items: items.filter(|&(_, cost)| cost > 0).collect() }
    }

    pub fn plus(mut self, stock: Stock, cost: i64) -> Self {
        self.stocks[stock] += cost;
        self
    }

    pub(super) fn stocks(&self) -> [(Stock, i64); 3] {
        [Stock::Gold, Stock::Subsistence, Stock::Resource].map(|stock| (stock, self.stocks[stock]))
    }

    pub fn is_free(&self) -> bool {
        self.items.is_empty() && self.stocks == Stocks::default()
    }

    /// "300 gold, 200 Resource and 5 × Iron", or "nothing".
    pub fn in_words(&self) -> String {
        let stocks = Stock::ALL.iter().map(|&stock| (self.stocks[stock], Ware::Stock(stock)));
        let items = self.items.iter().map(|(item, cost)| (*cost, Ware::Item(item.clone())));
        let paid = stocks.chain(items).filter(|&(cost, _)| cost > 0);
        if self.is_free() {
            "nothing".into()
        } else {
            joined(paid.map(|(cost, ware)| wares_in_words(cost, &ware)), "and")
        }
    }
}

/// Each once, by name.
pub(super) fn items_of<'a>(price: &'a Price, rules: &'a Rules) -> BTreeMap<&'a Name, Hundredths> {
    let mut items = BTreeMap::new();
    for (name, each) in &price.items {
        let sum: &mut Hundredths = items.entry(rules.item(name).unwrap_or(name)).or_default();
        *sum = *sum + *each;
    }
    items
}
