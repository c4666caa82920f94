//! What the form's running cost starts from: each realm's stocks, and the items that its orders may need.

use std::collections::BTreeSet;

use crate::base::{Exact, Hundredths, Name, Stocks};
use crate::player::view::{PlayerView, RealmView};

/// Each has hidden columns on the form, so any more are only named in an order's Cost.
pub const MOST_ITEMS: usize = 4;

/// The columns of one item that is counted.
pub struct ItemColumns {
    /// On Prices and Purses: how many.
    pub amount: &'static str,
    /// On Purses.
    pub name: &'static str,
    /// On the form.
    pub cost: &'static str,
    pub left: &'static str,
}

macro_rules! item_columns {
    ($($item:literal),*) => {
        [$(ItemColumns {
            amount: $item,
            name: concat!($item, " name"),
            cost: concat!($item, " cost"),
            left: concat!($item, " left"),
        }),*]
    };
}

pub const ITEMS: [ItemColumns; MOST_ITEMS] = item_columns!("Item 1", "Item 2", "Item 3", "Item 4");

/// A row of Purses.
#[derive(Clone, Debug, Default)]
pub struct Purse {
    pub realm: Name,
    pub stocks: Stocks,
    /// The same items in every row. Those not in use have no name.
    pub items: [(Name, i64); MOST_ITEMS],
}

impl Purse {
    pub fn new(realm: &RealmView, view: &PlayerView) -> Self {
        let counted = counted_items(view);
        let held = |item: &Name| {
            let lots = realm.stores.iter().filter(|stored| stored.item == *item);
            (item.clone(), lots.map(|stored| Exact::from(stored.amount)).sum::<Exact>().floor())
        };
        let items =
            std::array::from_fn(|place| counted.get(place).map(|item| held(item)).unwrap_or_default());
        Self { realm: realm.name.clone(), stocks: realm.to_spend(), items }
    }
}

/// Of those that any of the player's orders can cost, the first by name.
pub fn counted_items(view: &PlayerView) -> Vec<&Name> {
    let prices = view.open_orders.iter().flat_map(|order| &order.tariffs).flat_map(|tariff| &tariff.items);
    let items: BTreeSet<&Name> =
        prices.filter(|&(_, &each)| each > Hundredths::ZERO).map(|(item, _)| item).collect();
    items.into_iter().take(MOST_ITEMS).collect()
}
