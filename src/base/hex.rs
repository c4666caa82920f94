//! Parses and prints hex numbers, and finds neighbours and distances on a grid of flat-topped hexes.

use std::fmt;

use super::word_enum::words;

/// A place on the map. The derived order is the order of hex numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    pub column: u16,
    pub row: u16,
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}{:02}", self.column, self.row)
    }
}

words! {
    /// Whether the even or the odd columns of the map sit half a hex lower than the others.
    LowColumns { Even = "Even", Odd = "Odd" }
}

/// How a campaign numbers and staggers its hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexGrid {
    /// The number of digits in a hex number, for its column and row together, which is 4, 6 or 8.
    pub digits: usize,
    pub low_columns: LowColumns,
}

impl Default for HexGrid {
    fn default() -> Self {
        Self { digits: 4, low_columns: LowColumns::Even }
    }
}

impl HexGrid {
    pub fn label(self, hex: Hex) -> String {
        let half = self.digits / 2;
        format!("{:0half$}{:0half$}", hex.column, hex.row)
    }

    /// Parses a hex number that has only digits. Leading zeros may be missing, since spreadsheets drop them.
    pub fn parse(self, text: &str) -> Option<Hex> {
        if text.len() > self.digits || !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let number: u32 = text.parse().ok()?;
        let base = 10_u32.pow(self.digits as u32 / 2);
        Some(Hex { column: u16::try_from(number / base).ok()?, row: u16::try_from(number % base).ok()? })
    }

    /// Parses a hex number that is either plain digits or as map programs print it, such as `03.04` or `3,4`.
    pub fn parse_printed(self, text: &str) -> Option<Hex> {
        let Some((column, row)) = text.split_once(['.', ',']) else { return self.parse(text.trim()) };
        let hex = Hex { column: column.trim().parse().ok()?, row: row.trim().parse().ok()? };
        Some(hex).filter(|&hex| self.label(hex).len() == self.digits)
    }

    pub fn is_low(self, column: u16) -> bool {
        column.is_multiple_of(2) == (self.low_columns == LowColumns::Even)
    }

    /// Returns the six hexes around one, clockwise from north. One whose column or row would be out of range is `None`.
    pub fn around(self, hex: Hex) -> [Option<Hex>; 6] {
        let low = i16::from(self.is_low(hex.column));
        [(0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)].map(|(east, south)| {
            let column = hex.column.checked_add_signed(east)?;
            Some(Hex { column, row: hex.row.checked_add_signed(south)? })
        })
    }

    pub fn neighbours(self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.around(hex).into_iter().flatten()
    }

    pub fn in_and_beside(self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.neighbours(hex).chain([hex])
    }

    pub fn distance(self, from: Hex, to: Hex) -> i64 {
        // Depth is counted in half hexes. Each step east or west also moves half a hex up or down at no cost.
        let depth = |hex: Hex| 2 * i64::from(hex.row) + i64::from(self.is_low(hex.column));
        let across = (i64::from(from.column) - i64::from(to.column)).abs();
        let down = (depth(from) - depth(to)).abs();
        across + (down - across).max(0) / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(grid: HexGrid, hex: &str) -> Vec<String> {
        let hex = grid.parse(hex).unwrap();
        grid.neighbours(hex).map(|hex| grid.label(hex)).collect()
    }

    #[test]
    fn low_columns_decide_the_neighbours() {
        let even = HexGrid::default();
        let odd = HexGrid { low_columns: LowColumns::Odd, ..even };
        assert_eq!(around(even, "0304"), ["0303", "0403", "0404", "0305", "0204", "0203"]);
        assert_eq!(around(even, "0404"), ["0403", "0504", "0505", "0405", "0305", "0304"]);
        assert_eq!(around(odd, "0304"), ["0303", "0404", "0405", "0305", "0205", "0204"]);
    }

    #[test]
    fn distance_is_the_fewest_steps() {
        let grid = HexGrid::default();
        let start = Hex { column: 9, row: 9 };
        let mut seen = vec![start];
        let mut ring = vec![start];
        for steps in 1..=5 {
            ring = ring.iter().flat_map(|&hex| grid.neighbours(hex)).collect();
            ring.sort();
            ring.dedup();
            ring.retain(|hex| !seen.contains(hex));
            assert_eq!(ring.len() as i64, 6 * steps);
            assert!(ring.iter().all(|&hex| grid.distance(start, hex) == steps));
            seen.extend(&ring);
        }
    }

    #[test]
    fn a_hex_may_lose_its_leading_zeros() {
        let hex = Hex { column: 3, row: 4 };
        let wide = HexGrid { digits: 6, ..HexGrid::default() };
        assert_eq!(HexGrid::default().parse("304"), Some(hex));
        assert_eq!(wide.parse("3004"), Some(hex));
        assert_eq!(wide.label(hex), "003004");
        for bad in ["", "+304", "03045", "3.4"] {
            assert_eq!(HexGrid::default().parse(bad), None, "{bad}");
        }
    }
}
