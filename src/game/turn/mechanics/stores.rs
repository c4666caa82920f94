//! Takes wares from a realm and gives them to one, whether they are stocks or items.

use crate::base::{MOST, Name, RealmId, Stock};
use crate::game::rules::Quality;
use crate::game::state::{Reason, Stored, Ware};
use crate::game::turn::context::Turn;

/// Wares that have been taken from one realm and not yet delivered to another.
pub enum Load {
    Stock(Stock, i64),
    /// Lots of one item, each with its own quality.
    Items(Vec<Stored>),
}

impl Turn<'_> {
    /// Sorts a realm's Stores and returns them, so that the order of the sheet's rows changes no result (G5, G8).
    pub fn sorted_stores(&mut self, realm: RealmId) -> &mut Vec<Stored> {
        let stores = &mut self.state.realms[realm].stores;
        stores.sort_by(|a, b| (&a.item, a.quality, a.amount).cmp(&(&b.item, b.quality, b.amount)));
        stores
    }

    pub fn store(&mut self, realm: RealmId, item: Name, quality: Option<Quality>, amount: i64) {
        let stores = self.sorted_stores(realm);
        match stores.iter_mut().find(|stored| stored.item == item && stored.quality == quality) {
            Some(stored) => stored.amount = (stored.amount + amount).min(MOST),
            None => stores.push(Stored { item, quality, amount, ..Stored::default() }),
        }
    }

    /// Takes wares from a realm, items of the poorest quality first. The caller must check that the realm has enough.
    pub fn take(&mut self, realm: RealmId, ware: &Ware, mut amount: i64, reason: Reason) -> Load {
        let item = match ware {
            Ware::Item(item) => item,
            &Ware::Stock(stock) => {
                self.post(realm, None, stock, -amount, reason);
                return Load::Stock(stock, amount);
            }
        };
        // An item that is not on Equipment keeps its empty row, or a standing order that names it would be unreadable.
        let keeps_its_row = self.rules.listed(item).is_none();
        let usual = self.rules.modifiers.usual();
        let stores = self.sorted_stores(realm);
        let mut lots: Vec<&mut Stored> = stores.iter_mut().filter(|stored| stored.item == *item).collect();
        lots.sort_by_key(|stored| stored.quality.unwrap_or(usual));
        let mut taken = Vec::new();
        for stored in lots {
            let part = stored.amount.min(amount);
            stored.amount -= part;
            amount -= part;
            if part > 0 {
                taken.push(Stored { amount: part, ..stored.clone() });
            }
        }
        stores.retain(|stored| keeps_its_row || stored.item != *item || stored.amount > 0);
        Load::Items(taken)
    }

    pub fn deliver(&mut self, realm: RealmId, load: Load, reason: Reason) {
        match load {
            Load::Stock(stock, amount) => drop(self.post(realm, None, stock, amount, reason)),
            Load::Items(lots) => {
                lots.into_iter().for_each(|lot| self.store(realm, lot.item, lot.quality, lot.amount))
            }
        }
    }
}
