//! The form's price list, and what its running cost comes to for the rows that the form goes out with.
//!
//! The formulas are in `render/player/running_cost.rs`. This file works out the results that are saved with those
//! formulas, for a preview that doesn't calculate.

use std::collections::{HashMap, HashSet};

use super::purses::{ITEMS, MOST_ITEMS, Purse, counted_items};
use crate::base::{
    Exact, Hundredths, Id, List, MOST, Name, Owner, RealmId, RowId, Stock, Stocks, Text, VoyageId, thousands,
    tidy,
};
use crate::formats::grid::Value;
use crate::game::state::{Purchase, Voyage, Ware};
use crate::game::turn::orders::common::{Applies, Per, Quota, Tariff};
use crate::game::turn::{OrderRow, wares_in_words};
use crate::player::view::PlayerView;
use crate::tables::schema::column::{self, COST};

/// The stocks that an order can cost, each with its columns on the form: what is left, and what the row takes.
pub const SPENT: [(Stock, &str, &str); 3] = [
    (Stock::Gold, column::GOLD_LEFT, "Gold cost"),
    (Stock::Subsistence, column::SUBSISTENCE_LEFT, "Subsistence cost"),
    (Stock::Resource, column::RESOURCE_LEFT, "Resource cost"),
];

/// The first of the hidden columns in which a row's cost is worked out step by step. It numbers the realm from 1.
pub const REALM_NUMBER: &str = "Realm number";
/// The hidden column that has the row's Amount as a number, "all" or a blank, or else [`UNKNOWN`].
pub const NUMBER: &str = "Number";
/// The hidden column that has the row's Detail, less any number at its start, or a troop type typed under Amount.
pub const NAMED: &str = "Named";
pub const PRICE_ROW: &str = "Price row";
/// The hidden column that counts how many times the realm has paid the row's price in the rows above.
pub const EARLIER: &str = "Earlier";
pub const TIMES: &str = "Times";
pub const PAID_BY: &str = "Paid by";
/// The words in the Cost of an order that buys fewer lots than it asks for. The number of lots follows them.
pub const ONLY: &str = " for only ";
/// The words before and after the limit, in the Cost of an order that is given more times than its limit allows.
pub const OVER_LIMIT: [&str; 2] = ["at most ", " a month"];
/// The word that follows the uncounted items in the Cost of an order that is paid for several times.
pub const EACH: &str = " each";

pub const FREE: &str = "free";
/// The Cost of an order that is marked Skip.
pub const SKIPPED: &str = "skipped";

/// The Cost of a row that the form can't price. The program may understand the row all the same.
pub const NOT_KNOWN: &str = "not known";
/// What is shown in place of a figure that depends on a row whose Cost is not known.
pub const UNKNOWN: &str = "?";

/// A row of the form's hidden Prices sheet.
#[derive(Clone, Debug, Default)]
pub struct PriceRow {
    pub order: Name,
    pub detail: Text,
    pub per: Per,
    pub price: Stocks<Hundredths>,
    /// The text by which the form's formulas look up this row, like "Build|Mill".
    pub key: Text,
    pub items: [Hundredths; MOST_ITEMS],
    /// The items that have no column of their own on the form, in words like "5 × Iron".
    pub needs: Text,
    pub limit: Option<i64>,
    /// How many rows follow this one with the prices of a realm's second such order, its third, and so on.
    pub later: i64,
    /// What follows the cost if the order has conditions, in words like "; needs a hex on Coast".
    pub condition: Text,
}

fn tariffs(view: &PlayerView) -> impl Iterator<Item = (&Name, &Tariff)> {
    view.open_orders.iter().flat_map(|order| order.tariffs.iter().map(|tariff| (&order.word, tariff)))
}

pub fn prices(view: &PlayerView) -> impl Iterator<Item = PriceRow> {
    let counted = counted_items(view);
    tariffs(view).flat_map(move |(word, tariff @ Tariff { applies, per, price, limit, later_prices, .. })| {
        let (detail, key) = match applies {
            Applies::Always => (Text::default(), word.to_string()),
            Applies::ToRealm(realm) => (Text::default(), format!("{word}@{realm}")),
            Applies::ToDetail(detail) => (detail.text(), format!("{word}|{detail}")),
            Applies::ToWare(ware) => (ware.text(), format!("{word}>{ware}")),
            Applies::ToUnit(realm, unit) => (Text::default(), format!("{word}#{realm}|{unit}")),
            Applies::ToRow(realm, detail, number) => {
                let number = number.map(|number| number.to_string()).unwrap_or_default();
                (detail.text(), format!("{word}|{detail}|{realm}|{number}"))
            }
        };
        let first = PriceRow {
            order: word.clone(),
            detail,
            per: *per,
            price: *price,
            key: key.into(),
            items: std::array::from_fn(|place| {
                counted.get(place).map(|item| each(tariff, item)).unwrap_or_default()
            }),
            needs: uncounted(tariff, &counted).into(),
            limit: *limit,
            condition: condition(tariff).into(),
            later: later_prices.len() as i64,
        };
        let later =
            later_prices.iter().map(|&price| PriceRow { order: word.clone(), price, ..PriceRow::default() });
        [first].into_iter().chain(later)
    })
}

fn each(tariff: &Tariff, item: &Name) -> Hundredths {
    tariff.items.get(item).copied().unwrap_or_default()
}

fn condition(tariff: &Tariff) -> String {
    if tariff.condition.is_empty() { String::new() } else { format!("; needs {}", tariff.condition) }
}

fn uncounted(tariff: &Tariff, counted: &[&Name]) -> String {
    let rest =
        tariff.items.iter().filter(|&(item, &each)| each > Hundredths::ZERO && !counted.contains(&item));
    rest.map(|(item, each)| format!("{each} × {item}")).collect::<Vec<_>>().join(", ")
}

/// Finds the most specific tariff that fits a row of Orders, and its row on Prices, counted from 1.
fn tariff_for<'a>(form: &OrderRow, realm: &Name, view: &'a PlayerView) -> Option<(usize, &'a Tariff)> {
    let detail = Name::new(&form.filled.detail);
    let fit = |tariff: &Tariff| match &tariff.applies {
        Applies::Always => Some(1),
        Applies::ToRealm(giver) => (giver == realm).then_some(0),
        Applies::ToDetail(named) => (*named == detail).then_some(0),
        Applies::ToWare(ware) => (detail.key().split(" to ").next() == Some(ware.key())).then_some(0),
        Applies::ToUnit(giver, unit) => {
            (giver == realm && detail.key().is_empty() && form.filled.unit.as_ref() == Some(unit))
                .then_some(-1)
        }
        Applies::ToRow(giver, named, number) => {
            (giver == realm && *named == detail && number.map(Quota::Number) == form.filled.amount)
                .then_some(0)
        }
    };
    let word = Name::new(&form.word());
    let places = tariffs(view)
        .scan(1, |next, (_, tariff)| Some(std::mem::replace(next, *next + 1 + tariff.later_prices.len())));
    let of_its_kind = places.zip(tariffs(view)).filter(|(_, (order, _))| **order == word);
    let fitting = of_its_kind.filter_map(|(place, (_, tariff))| Some((fit(tariff)?, place, tariff)));
    fitting.min_by_key(|&(fit, ..)| fit).map(|(_, place, tariff)| (place, tariff))
}

/// Returns, for each row of Orders, the values that its formulas give, each with the name of its column.
pub fn running_costs(view: &PlayerView) -> Vec<Vec<(&'static str, Value)>> {
    running_costs_without(view, &HashSet::new())
}

/// Works out the running cost when the `refused` rows are known to take nothing from those below them.
pub fn running_costs_without(view: &PlayerView, refused: &HashSet<RowId>) -> Vec<Vec<(&'static str, Value)>> {
    let mut in_hand = view.realms.map(|realm| Purse::new(realm, view));
    let mut times_paid = view.realms.map(|_| HashMap::new());
    let mut is_in_doubt = view.realms.map(|_| false);
    let row_cells = |form: &OrderRow| match form.giver {
        Owner::Realm(realm) if refused.contains(&form.row) => {
            // A refused row is worked out on copies, so that the rows below it start from the same figures.
            let (mut purse, mut paid, mut doubt) =
                (in_hand[realm].clone(), times_paid[realm].clone(), is_in_doubt[realm]);
            row(form, realm, &mut purse, &mut paid, &mut doubt, view)
        }
        Owner::Realm(realm) => {
            row(form, realm, &mut in_hand[realm], &mut times_paid[realm], &mut is_in_doubt[realm], view)
        }
        Owner::Corporation(_) => Vec::new(),
    };
    view.orders.iter().map(row_cells).collect()
}

/// Works out one row. An order that can't be paid for is shown as overspent and takes nothing from the rows below, as
/// in the month itself. `times_paid` counts how often the realm has paid each row of Prices so far, and
/// `is_in_doubt` says whether any of its rows so far has a cost that is not known.
fn row(
    form: &OrderRow,
    realm: RealmId,
    in_hand: &mut Purse,
    times_paid: &mut HashMap<usize, i64>,
    is_in_doubt: &mut bool,
    view: &PlayerView,
) -> Vec<(&'static str, Value)> {
    let number = |number: i64| Value::Number(number as f64);
    let realm_number = realm.index() as i64 + 1;
    let amount = form.filled.amount.map(|amount| match amount {
        Quota::Number(amount) => number(amount),
        Quota::All => Value::text("all"),
    });
    let named = Value::text(tidy(&form.filled.detail));
    let mut cells =
        vec![(REALM_NUMBER, number(realm_number)), (NUMBER, amount.unwrap_or_default()), (NAMED, named)];
    let counted = counted_items(view);
    let mut cost = Stocks::default();
    let mut items = vec![0; counted.len()];
    let mut words = if form.is_skipped { SKIPPED } else { NOT_KNOWN }.to_owned();
    let mut priced = None;
    if !form.is_skipped
        && let Some((place, tariff)) = tariff_for(form, &view.realms[realm].name, view)
    {
        let asked = form.filled.amount.map(|amount| amount.or_all(MOST));
        let earlier = times_paid.get(&place).copied().unwrap_or(0);
        cells.extend([(PRICE_ROW, number(place as i64)), (EARLIER, number(earlier))]);
        if let Some(limit) = tariff.limit
            && is_over(tariff.per, asked.unwrap_or(1), limit - earlier)
        {
            words = OVER_LIMIT.join(&limit.to_string());
        } else if !*is_in_doubt || tariff.per != Per::Lot && tariff.later_prices.is_empty() {
            let times = times(tariff, asked, earlier, &in_hand.stocks);
            priced = Some((place, times));
            cost = tariff.times(times, earlier);
            if tariff.per == Per::Stake {
                cost.gold += asked.unwrap_or(0);
            }
            items = counted.iter().map(|item| (Exact::from(times) * each(tariff, item)).ceil()).collect();
            words = in_words(cost, &items, times, tariff, &counted);
            let is_cut = matches!(form.filled.amount, Some(Quota::Number(asked)) if asked > times);
            if tariff.per == Per::Lot && is_cut {
                words += &format!("{ONLY}{}", thousands(times));
            }
            cells.push((TIMES, number(times)));
            cells.extend(SPENT.map(|(stock, _, column)| (column, number(cost[stock]))));
            cells.extend(ITEMS.iter().zip(&items).map(|(columns, &cost)| (columns.cost, number(cost))));
        }
    }
    let mut left =
        Purse { stocks: Stocks::from_fn(|stock| in_hand.stocks[stock] - cost[stock]), ..in_hand.clone() };
    *is_in_doubt |= words == NOT_KNOWN;
    let figure = |left| if *is_in_doubt { Value::text(UNKNOWN) } else { number(left) };
    cells.extend(SPENT.map(|(stock, column, _)| (column, figure(left.stocks[stock]))));
    for ((columns, (_, held)), cost) in ITEMS.iter().zip(&mut left.items).zip(items) {
        *held -= cost;
        cells.push((columns.left, figure(*held)));
    }
    let is_paid = *is_in_doubt
        || left.stocks.values().chain(left.items.iter().map(|&(_, held)| held)).all(|left| left >= 0);
    if is_paid {
        *in_hand = left;
        if let Some((place, times)) = priced {
            let paid = times_paid.entry(place).or_default();
            *paid = paid.saturating_add(times);
        }
    }
    cells.extend([(COST, Value::text(words)), (PAID_BY, number(if is_paid { realm_number } else { 0 }))]);
    cells
}

/// Returns whether an order is refused for its limit, of which `left` is unused. Lots are first cut down to fit.
fn is_over(per: Per, asked: i64, left: i64) -> bool {
    match per {
        Per::Time => asked > left,
        Per::Lot => asked > 0 && left <= 0,
        Per::Order | Per::Amount | Per::Stake => false,
    }
}

fn times(tariff: &Tariff, asked: Option<i64>, earlier: i64, in_hand: &Stocks) -> i64 {
    let affordable =
        |&(stock, ..): &(Stock, _, _)| in_hand[stock].checked_div(tariff.times(1, earlier)[stock]);
    match tariff.per {
        Per::Order | Per::Stake => 1,
        Per::Amount => asked.unwrap_or(0),
        Per::Time => asked.unwrap_or(1),
        Per::Lot => {
            let most = SPENT.iter().filter_map(affordable).min().unwrap_or(MOST).max(1);
            asked.unwrap_or(1).min(most).min(tariff.limit.map_or(MOST, |limit| limit - earlier))
        }
    }
}

/// Describes a row's Cost. `items` has how many of each of the `counted` items the row takes.
fn in_words(cost: Stocks, items: &[i64], times: i64, tariff: &Tariff, counted: &[&Name]) -> String {
    let stocks = SPENT.iter().map(|&(stock, ..)| (cost[stock], Ware::Stock(stock)));
    let items = items.iter().zip(counted).map(|(&cost, &item)| (cost, Ware::Item(item.clone())));
    let paid = stocks.chain(items).filter(|&(cost, _)| cost > 0);
    let rest = uncounted(tariff, counted);
    let rest = (!rest.is_empty()).then(|| format!("{rest}{}", if times == 1 { "" } else { EACH }));
    let parts: Vec<String> = paid.map(|(cost, ware)| wares_in_words(cost, &ware)).chain(rest).collect();
    let cost = if parts.is_empty() { FREE.into() } else { parts.join(", ") };
    cost + &condition(tariff)
}

/// Returns, for each row of Purchases, the values that its formulas in `render/purchase_formulas.rs` give, each with its column.
/// `quotes` has each line's target and slots.
pub fn purchase_odds(
    voyages: &List<VoyageId, Voyage>,
    quotes: &[Option<[i64; 2]>],
) -> Vec<Vec<(&'static str, Value)>> {
    let mut free = voyages.map(|voyage| voyage.slots);
    let mut is_in_doubt = voyages.map(|_| false);
    let lines = voyages.each(|voyage| &voyage.purchases).zip(quotes);
    let line_cells = |((voyage, line), quote): ((_, Purchase), &Option<[i64; 2]>)| {
        is_in_doubt[voyage] |= quote.is_none();
        let Some([target, slots]) = *quote else { return Vec::new() };
        let chance = target.clamp(0, 20) as f64 / 20.0;
        let mut figures = vec![("Target", target as f64), ("Chance", chance), ("Slots", slots as f64)];
        if line.if_failed.is_none() && !is_in_doubt[voyage] {
            free[voyage] -= slots;
            figures.push(("Space left", free[voyage] as f64));
        }
        figures.into_iter().map(|(column, figure)| (column, Value::Number(figure))).collect()
    };
    lines.map(line_cells).collect()
}
