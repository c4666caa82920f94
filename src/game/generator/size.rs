//! Parses or chooses the number of columns and rows of a new map.

use std::str::FromStr;

use crate::base::{Hex, HexGrid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    pub columns: u16,
    pub rows: u16,
}

impl MapSize {
    const USUAL: Self = Self { columns: 20, rows: 15 };
    const BY: [char; 3] = ['x', 'X', '×'];
    pub const MOST_HEXES: u32 = 240_000;

    /// Returns the usual size of map, enlarged until each player has room to expand.
    pub fn for_players(players: usize) -> Self {
        const HEXES_EACH: usize = 40;
        let scaled = |quarters: u16| Self {
            columns: Self::USUAL.columns * quarters / 4,
            rows: Self::USUAL.rows * quarters / 4,
        };
        let is_enough =
            |size: &Self| usize::from(size.columns) * usize::from(size.rows) >= players * HEXES_EACH;
        (4..112).map(scaled).find(is_enough).unwrap_or(scaled(112))
    }

    pub fn grid(self) -> HexGrid {
        HexGrid { digits: if self.columns.max(self.rows) > 99 { 6 } else { 4 }, ..HexGrid::default() }
    }

    /// Returns whether the text looks like a map size, which is two numbers with an x between them, however large.
    pub fn looks_like_one(text: &str) -> bool {
        let is_number = |side: &str| side.trim().parse::<f64>().is_ok();
        text.split_once(Self::BY).is_some_and(|(columns, rows)| is_number(columns) && is_number(rows))
    }

    pub(super) fn hexes(self) -> impl Iterator<Item = Hex> {
        (1..=self.columns).flat_map(move |column| (1..=self.rows).map(move |row| Hex { column, row }))
    }
}

impl FromStr for MapSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |digits: &str| digits.trim().parse().ok().filter(|side| (1..=999).contains(side));
        let sides = text.split_once(Self::BY).and_then(|(columns, rows)| side(columns).zip(side(rows)));
        match sides {
            Some((columns, rows)) if u32::from(columns) * u32::from(rows) <= Self::MOST_HEXES => {
                Ok(Self { columns, rows })
            }
            Some(_) => Err("a new map has at most 240,000 hexes".into()),
            None => Err("write it as columns by rows, like 20x15, each from 1 to 999".into()),
        }
    }
}
