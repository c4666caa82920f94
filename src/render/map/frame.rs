//! Works out where each hex lies in the picture.

use std::collections::{BTreeMap, BTreeSet};

use super::hexagon::{Hexagon, TO_CORNER, TO_SIDE};
use super::stencil::Point;
use crate::base::{Course, Hex, HexGrid, Way};
use crate::player::view::atlas::{Atlas, AtlasTile};

/// The distance in pixels between the centres of two neighbouring columns, or of two rows if the points are up.
const ACROSS: i32 = 84;

/// The most columns times rows in a picture. A spreadsheet can't show a larger one, or one with a longer side.
const MOST_PLACES: usize = 6_000;
const LONGEST_SIDE: usize = 250;

pub struct MapFrame<'a> {
    pub grid: HexGrid,
    tiles: BTreeMap<Hex, &'a AtlasTile>,
    /// The numbers of the columns that are drawn, in ascending order. `rows` is the same for rows.
    columns: Vec<u16>,
    rows: Vec<u16>,
    /// Whether empty stretches have been left out, to bring distant hexes onto one page.
    pub is_abridged: bool,
    /// The point in the picture where the top left corner of the hexes lies.
    pub origin: Point,
}

impl<'a> MapFrame<'a> {
    /// Lays out an atlas's hexes, or returns `None` if they can't be fitted on a page.
    pub fn new(atlas: &'a Atlas) -> Option<Self> {
        let tiles: BTreeMap<Hex, &AtlasTile> = atlas.tiles.iter().map(|tile| (tile.hex, tile)).collect();
        let lines = |longest_gap| {
            [|hex: &Hex| hex.column, |hex: &Hex| hex.row]
                .map(|line| lines_to_draw(tiles.keys().map(line).collect(), longest_gap))
        };
        let fits = |[columns, rows]: &[Vec<u16>; 2]| {
            columns.len() * rows.len() <= MOST_PLACES && columns.len().max(rows.len()) <= LONGEST_SIDE
        };
        let whole = lines(u16::MAX);
        let is_sparse = whole[0].len() * whole[1].len() > (tiles.len() * 4).max(1_200);
        let chosen = if is_sparse || !fits(&whole) { lines(4) } else { whole.clone() };
        let is_abridged = chosen != whole;
        let [columns, rows] = Some(chosen).filter(fits)?;
        Some(Self { grid: atlas.grid, tiles, columns, rows, is_abridged, origin: (0, 0) })
    }

    /// Cuts the frame into strips of at most `most_columns`, from west to east, each only as tall as its own hexes.
    pub fn strips(&self, most_columns: usize) -> Vec<Self> {
        let strip = |columns: &[u16]| {
            let rows = || self.tiles.keys().filter(|hex| columns.contains(&hex.column)).map(|hex| hex.row);
            let used = rows().min()?..=rows().max()?;
            let rows = self.rows.iter().copied().filter(|row| used.contains(row)).collect();
            Some(Self { columns: columns.into(), rows, tiles: self.tiles.clone(), ..*self })
        };
        let strips = self.columns.len().div_ceil(most_columns);
        self.columns.chunks(self.columns.len().div_ceil(strips)).filter_map(strip).collect()
    }

    pub fn hexagon(&self) -> Hexagon {
        Hexagon(self.grid.layout)
    }

    pub fn size(&self) -> Point {
        let (lines, hexes_in_each) =
            self.hexagon().turned((self.columns.len() as i32, self.rows.len() as i32));
        self.hexagon().turned(((lines - 1) * ACROSS + 2 * TO_CORNER, (2 * hexes_in_each + 1) * TO_SIDE))
    }

    pub fn course(&self, hex: Hex, way: Way) -> Course {
        self.tiles.get(&hex).map_or(Course::NONE, |tile| tile.ways.course(way))
    }

    /// Returns the tiles in order of hex number.
    pub fn tiles(&self) -> impl Iterator<Item = &'a AtlasTile> {
        self.tiles.values().copied().filter(|tile| self.has_column(tile.hex))
    }

    pub fn tile(&self, hex: Hex) -> Option<&'a AtlasTile> {
        self.tiles.get(&hex).copied()
    }

    pub fn has(&self, hex: Hex) -> bool {
        self.tiles.contains_key(&hex) && self.has_column(hex)
    }

    /// Returns whether a hex's column is drawn. A strip keeps the tiles of the other strips, so that borders stay true.
    fn has_column(&self, hex: Hex) -> bool {
        self.columns.binary_search(&hex.column).is_ok()
    }

    /// Returns the hexes within the picture that the atlas has no tile for.
    pub fn blanks(&self) -> impl Iterator<Item = Hex> {
        let column = |&column| self.rows.iter().map(move |&row| Hex { column, row });
        self.columns.iter().flat_map(column).filter(|hex| !self.tiles.contains_key(hex))
    }

    pub fn centre(&self, hex: Hex) -> Point {
        let place = |lines: &[u16], line| lines.partition_point(|&other| other < line) as i32;
        let (line, along) =
            self.hexagon().turned((place(&self.columns, hex.column), place(&self.rows, hex.row)));
        let depth = 2 * along + 1 + i32::from(self.grid.is_low(self.grid.flat_topped(hex).column));
        let (x, y) = self.hexagon().turned((TO_CORNER + line * ACROSS, depth * TO_SIDE));
        (self.origin.0 + x, self.origin.1 + y)
    }

    /// Returns the tiles of a hex's six neighbours, in the order of [`HexGrid::sides`].
    pub fn around(&self, hex: Hex) -> [Option<&'a AtlasTile>; 6] {
        self.grid.around(hex).map(|next| self.tiles.get(&next?).copied())
    }
}

/// Returns the column or row numbers to draw, from the first that is used to the last. A gap that is too long is
/// shortened by an even number, so that low and high columns still alternate.
fn lines_to_draw(used: BTreeSet<u16>, longest_gap: u16) -> Vec<u16> {
    let mut lines: Vec<u16> = Vec::new();
    for line in used {
        if let Some(&last) = lines.last() {
            let gap = line - last - 1;
            lines.extend(last + 1..=last + if gap > longest_gap { 2 + gap % 2 } else { gap });
        }
        lines.push(line);
    }
    lines
}

/// Returns whether a hex is water, or `None` if its terrain is not known.
pub fn is_water(tile: &AtlasTile) -> Option<bool> {
    tile.ground.as_ref().map(|ground| ground.is_water)
}
