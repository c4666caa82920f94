//! The kinds of land and water, and what they give.

use crate::base::{Hundredths, Name, RowId, Text, words};

words! {
    /// The two things that land gives.
    Yield { Subsistence = "Subsistence", Resource = "Resource" }
}

#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub row: RowId,
    pub name: Name,
    /// Open water can't be claimed or settled.
    pub is_water: bool,
    /// For each [`Yield`], the value on each face of a d10 (E5).
    pub values: [[Hundredths; 10]; 2],
    pub origin: Text,
}

impl Terrain {
    pub fn value(&self, of: Yield, d10: i64) -> Hundredths {
        self.values[of as usize][d10 as usize - 1]
    }
}
