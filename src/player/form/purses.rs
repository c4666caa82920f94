//! Works out where the form's running cost starts: each realm's stocks, and the items that its orders may need.

use std::collections::BTreeSet;

use crate::base::{Exact, Hundredths, Name, Stocks};
use crate::player::view::{PlayerView, RealmView};

/// The most items that the running cost counts. Each needs hidden columns, so others are only named under Cost.
pub const MOST_ITEMS: usize = 4;

/// The names of the columns for one item that the running cost counts.
pub struct ItemColumns {
    /// The column of Prices and Purses that holds the item's quantity.
    pub amount: &'static str,
    /// The column of Purses that holds the item's name.
    pub name: &'static str,
    /// The hidden column of Orders that holds how many of the item a row's order costs.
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

/// A row of the hidden Purses sheet, which holds what one realm has to spend.
#[derive(Clone, Debug, Default)]
pub struct Purse {
    pub realm: Name,
    pub stocks: Stocks,
    /// Each counted item's name and quantity held. Every row lists the same items, and an unused slot has no name.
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

/// Returns the items that the running cost counts: the first few, by name, that any of the player's orders can cost.
pub fn counted_items(view: &PlayerView) -> Vec<&Name> {
    let prices = view.open_orders.iter().flat_map(|order| &order.tariffs).flat_map(|tariff| &tariff.items);
    let items: BTreeSet<&Name> =
        prices.filter(|&(_, &each)| each > Hundredths::ZERO).map(|(item, _)| item).collect();
    items.into_iter().take(MOST_ITEMS).collect()
}
