//! The Modifiers table (P4): sizes, qualities and rarities, from the easiest to buy to the hardest.

use crate::base::{Hundredths, Id, Name, RowId, Text};

/// One row. A blank limit means "more".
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

macro_rules! scales {
    ($($name:ident),*) => {$(
        /// A place in [`Modifiers::bands`].
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl Id for $name {
            fn at(index: usize) -> Self {
                Self(index)
            }

            fn index(self) -> usize {
                self.0
            }
        }
    )*};
}

scales!(Size, Quality, Rarity);

/// Has at least one band.
#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    /// Smallest size first.
    pub bands: Vec<Band>,
    /// The band of Company, Average and Available, from which steps are counted.
    pub usual: usize,
}

impl Modifiers {
    pub fn band(&self, place: impl Id) -> &Band {
        &self.bands[place.index()]
    }

    pub fn usual<T: Id>(&self) -> T {
        T::at(self.usual)
    }

    /// How many steps larger, better or rarer than usual.
    pub fn steps(&self, place: impl Id) -> i64 {
        place.index() as i64 - self.usual as i64
    }

    /// The smallest size that holds so many people.
    pub fn size_of(&self, people: i64) -> Size {
        let holds = |band: &Band| band.people_up_to.is_none_or(|most| people <= most);
        Size(self.bands.iter().position(holds).unwrap_or(self.last()))
    }

    /// The quality of the cheapest band that holds the price.
    pub fn quality_at(&self, price: Hundredths) -> Quality {
        let holds = |band: &Band| band.price_up_to.is_none_or(|most| price <= most);
        Quality(self.bands.iter().position(holds).unwrap_or(self.last()))
    }

    /// So many steps rarer than usual, as far as the table goes (P7).
    pub fn rarer_by(&self, steps: usize) -> Rarity {
        Rarity((self.usual + steps).min(self.last()))
    }

    fn last(&self) -> usize {
        self.bands.len() - 1
    }
}
