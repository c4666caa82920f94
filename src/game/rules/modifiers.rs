//! The Modifiers table (P4) lists sizes, qualities and rarities, from the easiest to buy to the hardest.

use crate::base::{Hundredths, Id, Name, RowId, Text, ids};

/// A row of the Modifiers table: a size, a quality and a rarity that share a modifier. A limit of `None` is no limit.
#[derive(Clone, Debug, Default)]
pub struct Band {
    pub row: RowId,
    pub modifier: i64,
    pub size: Name,
    pub people_up_to: Option<i64>,
    pub quality: Name,
    pub price_up_to: Option<Hundredths>,
    pub rarity: Name,
    pub origin: Text,
}

// Each of these ids is a position in `Modifiers::bands`.
ids!(Size, Quality, Rarity);

/// The Modifiers table, which has at least one band in any campaign that has been read.
#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    /// The table's rows, starting from the smallest size.
    pub bands: Vec<Band>,
    /// The position of the usual band (Company, Average and Available), from which steps are counted.
    pub usual: usize,
}

impl Modifiers {
    pub fn band(&self, place: impl Id) -> &Band {
        &self.bands[place.index()]
    }

    pub fn usual<T: Id>(&self) -> T {
        T::at(self.usual)
    }

    /// Returns how many steps larger, better or rarer than usual a size, quality or rarity is. It may be negative.
    pub fn steps(&self, place: impl Id) -> i64 {
        place.index() as i64 - self.usual as i64
    }

    /// Returns the smallest size that holds this many people.
    pub fn size_of(&self, people: i64) -> Size {
        let holds = |band: &Band| band.people_up_to.is_none_or(|most| people <= most);
        Size::at(self.bands.iter().position(holds).unwrap_or(self.last()))
    }

    /// Returns the quality of the cheapest band whose limit covers the price.
    pub fn quality_at(&self, price: Hundredths) -> Quality {
        let holds = |band: &Band| band.price_up_to.is_none_or(|most| price <= most);
        Quality::at(self.bands.iter().position(holds).unwrap_or(self.last()))
    }

    /// Returns the rarity that is this many steps rarer than usual, or the rarest if the table ends first (P7).
    pub fn rarer_by(&self, steps: usize) -> Rarity {
        Rarity::at((self.usual + steps).min(self.last()))
    }

    fn last(&self) -> usize {
        self.bands.len() - 1
    }
}
