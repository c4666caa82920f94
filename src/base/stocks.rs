//! The stocks are the four things that a realm's ledger counts: gold, Subsistence, Resource and families.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use super::word_enum::words;

words! {
    Stock { Gold = "Gold", Subsistence = "Subsistence", Resource = "Resource", Families = "Families" }
}

/// One value for each of the four stocks, which by default is an amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stocks<T = i64> {
    pub gold: T,
    pub subsistence: T,
    pub resource: T,
    pub families: T,
}

impl<T> Stocks<T> {
    pub fn from_fn(mut value: impl FnMut(Stock) -> T) -> Self {
        Self {
            gold: value(Stock::Gold),
            subsistence: value(Stock::Subsistence),
            resource: value(Stock::Resource),
            families: value(Stock::Families),
        }
    }
}

impl<T: Copy> Stocks<T> {
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Stocks<U> {
        Stocks::from_fn(|stock| convert(self[stock]))
    }

    /// Returns the four values in the order of [`Stock`].
    pub fn values(self) -> impl Iterator<Item = T> {
        [self.gold, self.subsistence, self.resource, self.families].into_iter()
    }
}

impl<T> Index<Stock> for Stocks<T> {
    type Output = T;

    fn index(&self, stock: Stock) -> &T {
        match stock {
            Stock::Gold => &self.gold,
            Stock::Subsistence => &self.subsistence,
            Stock::Resource => &self.resource,
            Stock::Families => &self.families,
        }
    }
}

impl<T> IndexMut<Stock> for Stocks<T> {
    fn index_mut(&mut self, stock: Stock) -> &mut T {
        match stock {
            Stock::Gold => &mut self.gold,
            Stock::Subsistence => &mut self.subsistence,
            Stock::Resource => &mut self.resource,
            Stock::Families => &mut self.families,
        }
    }
}
