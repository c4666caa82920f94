//! Parses and prints hex numbers, and finds neighbours and distances on a grid of either layout.

use std::fmt;

use super::word_enum::{Word, words};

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
    /// Whether the hexes have flat tops and stand in columns, or have their points up and lie in rows.
    HexLayout { FlatTop = "Flat top", PointsUp = "Points up" }
}

words! {
    /// Whether the even or the odd columns of the map sit half a hex lower than the others. With the points up, it
    /// says which rows sit half a hex to the right.
    LowColumns { Even = "Even", Odd = "Odd" }
}

words! {
    /// The direction of one of a hex's sides. Flat-topped hexes have no E or W, and the others have no N or S.
    Side { N = "N", Ne = "NE", E = "E", Se = "SE", S = "S", Sw = "SW", W = "W", Nw = "NW" }
}

impl Side {
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % Self::ALL.len()]
    }
}

impl Hex {
    /// Returns the hex with its column and row swapped, which turns a map with its points up into one with flat tops.
    pub fn transposed(self) -> Self {
        Self { column: self.row, row: self.column }
    }
}

/// How a campaign numbers and staggers its hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexGrid {
    /// The number of digits in a hex number, for its column and row together, which is 4, 6 or 8.
    pub digits: usize,
    pub layout: HexLayout,
    pub low_columns: LowColumns,
}

impl Default for HexGrid {
    fn default() -> Self {
        Self { digits: 4, layout: HexLayout::FlatTop, low_columns: LowColumns::Even }
    }
}

impl HexGrid {
    pub fn label(self, hex: Hex) -> String {
        let half = self.digits / 2;
        let mut label = String::with_capacity(self.digits);
        for number in [hex.column, hex.row] {
            let mut digits = itoa::Buffer::new();
            let digits = digits.format(number);
            label.extend(std::iter::repeat_n('0', half.saturating_sub(digits.len())));
            label.push_str(digits);
        }
        label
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

    /// Returns whether a column sits half a hex lower or, with the points up, whether a row sits to the right.
    pub fn is_low(self, line: u16) -> bool {
        line.is_multiple_of(2) == (self.low_columns == LowColumns::Even)
    }

    /// Returns the hex as it would be numbered if the map had flat tops. Doing this twice gives the hex back.
    #[inline]
    pub fn flat_topped(self, hex: Hex) -> Hex {
        match self.layout {
            HexLayout::FlatTop => hex,
            HexLayout::PointsUp => hex.transposed(),
        }
    }

    /// Returns the directions of a hex's six sides, in the order of [`Self::around`].
    pub fn sides(self) -> [Side; 6] {
        match self.layout {
            HexLayout::FlatTop => [Side::N, Side::Ne, Side::Se, Side::S, Side::Sw, Side::Nw],
            HexLayout::PointsUp => [Side::W, Side::Sw, Side::Se, Side::E, Side::Ne, Side::Nw],
        }
    }

    /// Returns the six hexes around one, in the order of [`Self::sides`]. One whose column or row would be out of
    /// range is `None`.
    pub fn around(self, hex: Hex) -> [Option<Hex>; 6] {
        let hex = self.flat_topped(hex);
        let low = i16::from(self.is_low(hex.column));
        [(0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)].map(|(east, south)| {
            let column = hex.column.checked_add_signed(east)?;
            Some(self.flat_topped(Hex { column, row: hex.row.checked_add_signed(south)? }))
        })
    }

    /// Returns the side of `from` that `to` touches, if the two are neighbours.
    pub fn side_towards(self, from: Hex, to: Hex) -> Option<Side> {
        self.around(from).iter().position(|&next| next == Some(to)).map(|place| self.sides()[place])
    }

    pub fn neighbours(self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.around(hex).into_iter().flatten()
    }

    pub fn in_and_beside(self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.neighbours(hex).chain([hex])
    }

    pub fn distance(self, from: Hex, to: Hex) -> i64 {
        let [from, to] = [from, to].map(|hex| self.flat_topped(hex));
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
    fn with_the_points_up_the_shifted_rows_decide_the_neighbours() {
        let even = HexGrid { layout: HexLayout::PointsUp, ..HexGrid::default() };
        assert_eq!(around(even, "0304"), ["0204", "0305", "0405", "0404", "0403", "0303"]);
        assert_eq!(around(even, "0305"), ["0205", "0206", "0306", "0405", "0304", "0204"]);
        let side = |to| even.side_towards(Hex { column: 3, row: 4 }, even.parse(to).unwrap());
        assert_eq!(
            ["0403", "0204", "0305", "0203"].map(side),
            [Some(Side::Ne), Some(Side::W), Some(Side::Sw), None]
        );
    }

    #[test]
    fn distance_is_the_fewest_steps() {
        for &layout in HexLayout::ALL {
            rings_are_at_their_distance(HexGrid { layout, ..HexGrid::default() });
        }
    }

    fn rings_are_at_their_distance(grid: HexGrid) {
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
