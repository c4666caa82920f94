//! What an order costs. Each order states its [`Fee`] once, in `OrderRule::fee`. The charge, the form's price list,
//! the Guide and a steward's budget are all worked out from that fee.

use std::collections::BTreeMap;

use crate::base::{Exact, Hundredths, Name, RealmId, Stock, Stocks, Word, joined, words};
use crate::game::rules::{EventChoice, Price, Rules};
use crate::game::state::{Realm, StandingOffer, Ware};
use crate::game::turn::log::{amount_of, wares_in_words};

words! {
    /// What a price is multiplied by. The form's price list has these words.
    ///
    /// - `Order`: nothing. The price is paid once.
    /// - `Amount`: the order's Amount.
    /// - `Time`: the number of times that the order is given, which is its Amount, or 1 if that is blank.
    /// - `Lot`: the Amount, or 1 if that is blank, cut down to as many lots as the realm can buy.
    /// - `Stake`: nothing, but the Amount is paid in gold as well.
    Per { Order = "Order", Amount = "Amount", Lot = "Lot", Time = "Time", Stake = "Stake" }
}

/// The price of one order, and how often that price is paid. The default fee is free.
#[derive(Clone, Default)]
pub struct Fee {
    pub per: Per,
    /// The order's Amount, which counts as `per` says.
    pub amount: i64,
    /// The price in each stock that the fee names. A named price may be 0, which the Guide gives as "0 gold".
    stocks: Stocks<Option<Hundredths>>,
    items: Vec<(Name, Hundredths)>,
}

impl Fee {
    /// Begins a fee that depends on the order's Amount. Its price is added with `plus` and `plus_price`.
    pub fn new(per: Per, amount: i64) -> Self {
        Self { per, amount, ..Self::default() }
    }

    /// Returns a fee that is paid once for the order.
    pub fn once(cost: i64, stock: Stock) -> Self {
        Self::default().plus(Hundredths::whole(cost), stock)
    }

    /// Returns the fee of an order whose Amount is how much of `stock` it spends.
    pub fn spending(amount: i64, stock: Stock) -> Self {
        Self::new(Per::Amount, amount).plus(Hundredths::whole(1), stock)
    }

    pub fn plus(mut self, each: Hundredths, stock: Stock) -> Self {
        self.stocks[stock] = Some(self.stocks[stock].unwrap_or_default() + each);
        self
    }

    /// Adds a price that the referee has typed in a rule table.
    pub fn plus_price(mut self, price: &Price) -> Self {
        self.items.extend_from_slice(&price.items);
        let named = Stock::ALL.iter().filter(|&&stock| price.stocks[stock] != Hundredths::ZERO);
        named.fold(self, |fee, &stock| fee.plus(price.stocks[stock], stock))
    }

    /// Multiplies the stocks in the price, and leaves its items as they are.
    pub fn with_stocks_times(self, factor: i64) -> Self {
        let stocks = self.stocks.map(|each| each.map(|each| (Exact::from(each) * factor).hundredths()));
        Self { stocks, ..self }
    }

    /// Returns the stocks that are paid each time: for one man, one lot or one order.
    pub fn each(&self) -> Stocks<Hundredths> {
        self.stocks.map(Option::unwrap_or_default)
    }

    /// Returns the items that are paid each time, named as Equipment spells them.
    pub(super) fn items_each(&self, rules: &Rules) -> BTreeMap<Name, Hundredths> {
        let mut items = BTreeMap::new();
        for (name, each) in &self.items {
            let sum: &mut Hundredths = items.entry(rules.item(name).unwrap_or(name).clone()).or_default();
            *sum = *sum + *each;
        }
        items
    }

    fn times(&self) -> Exact {
        Exact::from(if matches!(self.per, Per::Order | Per::Stake) { 1 } else { self.amount })
    }

    /// Returns the stocks that the whole order costs, each rounded down.
    pub fn total(&self) -> Stocks {
        let mut total = self.stocks.map(|each| each.map_or(0, |each| (self.times() * each).floor()));
        if self.per == Per::Stake {
            total.gold += self.amount;
        }
        total
    }

    /// Returns all that the order costs. Items are rounded up, or one man at a time would be armed for nothing.
    pub fn bill(&self, rules: &Rules) -> Bill {
        let items =
            self.items_each(rules).into_iter().map(|(item, each)| (item, (self.times() * each).ceil()));
        Bill { stocks: self.total(), items: items.filter(|&(_, cost)| cost > 0).collect() }
    }

    /// Describes the fee for the Guide, like "35 Subsistence a lot". A fee with items or decimals needs a `price_note`.
    pub fn in_words(&self) -> String {
        let in_words = |&stock: &Stock| Some(amount_of(Exact::from(self.stocks[stock]?).floor(), stock));
        let price = joined(Stock::ALL.iter().filter_map(in_words), "and");
        match self.per {
            _ if price.is_empty() => "Free".into(),
            Per::Order => price,
            Per::Lot => format!("{price} a lot"),
            Per::Amount | Per::Time => format!("{price} each"),
            Per::Stake => format!("{price}, and the gold you name"),
        }
    }
}

/// The whole stocks and items that an order costs.
#[derive(Clone, Debug)]
pub struct Bill {
    pub stocks: Stocks,
    /// The items, each listed once and named as Equipment spells it.
    pub(super) items: Vec<(Name, i64)>,
}

impl Bill {
    pub fn is_free(&self) -> bool {
        self.items.is_empty() && self.stocks == Stocks::default()
    }

    /// Returns the part of the bill that a realm could not pay, if it had these stocks to spend.
    pub fn beyond(&self, stocks: Stocks, realm: &Realm) -> Self {
        let items = self
            .items
            .iter()
            .map(|(item, cost)| (item.clone(), cost - realm.holds(&Ware::Item(item.clone()))));
        Self {
            stocks: Stocks::from_fn(|stock| (self.stocks[stock] - stocks[stock].max(0)).max(0)),
            items: items.filter(|&(_, lack)| lack > 0).collect(),
        }
    }

    /// Describes the bill, like "300 gold, 200 Resource and 5 × Iron" or "nothing".
    pub fn in_words(&self) -> String {
        if self.is_free() {
            return "nothing".into();
        }
        let stocks = Stock::ALL.iter().map(|&stock| (self.stocks[stock], Ware::Stock(stock)));
        let items = self.items.iter().map(|(item, cost)| (*cost, Ware::Item(item.clone())));
        let paid = stocks.chain(items).filter(|&(cost, _)| cost > 0);
        joined(paid.map(|(cost, ware)| wares_in_words(cost, &ware)), "and")
    }
}

/// The realm that pays a fee, as its orders so far this month have left it. The `Clerk` is the payer when an order is
/// charged, and a steward's `Council` is when one is budgeted for, so no method may tell what a player can't know.
pub trait Payer {
    fn rules(&self) -> &Rules;
    fn in_hand(&self) -> Stocks;
    /// Returns the gold that one more hex would cost, after those that the realm has claimed this month (O10).
    fn land_price(&self) -> i64;
    /// Counts the lots of investment that the realm's land can still take this month (N1).
    fn lots_left(&self) -> i64;
    /// Finds the choice that a Resolve order's Detail names, like "Flood: flee", for one of the realm's open events.
    /// It comes with the number by which that event multiplies its price (V7).
    fn choice(&self, detail: &Name) -> Option<(&EventChoice, i64)>;
    /// Lists the standing offers from another realm that this realm has been shown.
    fn offers_from(&self, from: RealmId) -> impl Iterator<Item = &StandingOffer>;
}

/// The rules alone stand for a realm that has nothing, when the Guide or the form gives one price for all realms.
impl Payer for Rules {
    fn rules(&self) -> &Rules {
        self
    }

    fn in_hand(&self) -> Stocks {
        Stocks::default()
    }

    fn land_price(&self) -> i64 {
        self.settings.claim_price(0)
    }

    fn lots_left(&self) -> i64 {
        0
    }

    fn choice(&self, _: &Name) -> Option<(&EventChoice, i64)> {
        None
    }

    fn offers_from(&self, _: RealmId) -> impl Iterator<Item = &StandingOffer> {
        std::iter::empty()
    }
}
