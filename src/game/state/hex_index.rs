//! Finds a hex's position in the map's list of hexes. Resolving a month does this more often than anything else.

use rustc_hash::FxHashMap;

use crate::base::Hex;

#[derive(Debug)]
pub enum HexIndex {
    /// A table with a slot for every hex of the map's rectangle, column by column, starting from the corner `first`.
    Tabled { first: Hex, rows: usize, table: Vec<Option<u32>> },
    /// A hash map, which is used when the hexes are so scattered that a table would be nearly all gaps.
    Hashed(FxHashMap<Hex, u32>),
}

impl Default for HexIndex {
    fn default() -> Self {
        Self::Hashed(FxHashMap::default())
    }
}

impl HexIndex {
    /// Indexes `hexes`. `first` and `last` are opposite corners of a rectangle that holds them all.
    pub fn new(hexes: impl ExactSizeIterator<Item = Hex>, [first, last]: [Hex; 2]) -> Self {
        let [columns, rows] =
            [last.column - first.column, last.row - first.row].map(|span| usize::from(span) + 1);
        if columns.saturating_mul(rows) > 64 * hexes.len() {
            return Self::Hashed(hexes.zip(0..).collect());
        }
        let mut table = vec![None; columns * rows];
        for (hex, place) in hexes.zip(0..) {
            table[usize::from(hex.column - first.column) * rows + usize::from(hex.row - first.row)] =
                Some(place);
        }
        Self::Tabled { first, rows, table }
    }

    #[inline]
    pub fn get(&self, hex: Hex) -> Option<usize> {
        let place = match self {
            Self::Tabled { first, rows, table } => {
                let column = usize::from(hex.column.checked_sub(first.column)?);
                let row = Some(usize::from(hex.row.checked_sub(first.row)?)).filter(|row| row < rows)?;
                *table.get(column * rows + row)?
            }
            Self::Hashed(places) => places.get(&hex).copied(),
        };
        place.map(|place| place as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn close_and_scattered_hexes_are_found_and_no_others() {
        let hex = |(column, row)| Hex { column, row };
        for far in [4, 900] {
            let hexes = [(2, 3), (3, 2), (far, 4)].map(hex);
            let places = HexIndex::new(hexes.into_iter(), [(2, 2), (far, 4)].map(hex));
            assert_eq!(matches!(places, HexIndex::Tabled { .. }), far == 4);
            assert_eq!(hexes.map(|hex| places.get(hex)), [Some(0), Some(1), Some(2)]);
            // Without a check on the row, the hex below a column's last would be taken for the next column's first.
            assert_eq!(
                [(2, 2), (2, 5), (1, 3), (3, 1), (far + 1, 2)].map(|it| places.get(hex(it))),
                [None; 5]
            );
        }
    }
}
