//! Works out where each hex lies in the picture, and makes the shapes of its sides and rivers.

use std::collections::{BTreeMap, BTreeSet};

use tiny_skia::{PathBuilder, Transform};

use super::brush::stroked;
use super::canvas::{Point, Stencil};
use crate::base::{Hex, HexGrid};
use crate::player::view::atlas::{Atlas, AtlasTile};

/// The distance in pixels between the centres of two neighbouring columns.
const ACROSS: i32 = 84;
const HALF_WIDTH: i32 = 56;
pub const HALF_HEIGHT: i32 = 48;
/// A hex's corners around its centre. Side `n`, counted clockwise from north, runs from corner `n` to the next.
pub const CORNERS: [Point; 7] = [(-28, -48), (28, -48), (56, 0), (28, 48), (-28, 48), (-56, 0), (-28, -48)];

/// The most columns times rows in a picture. A spreadsheet can't show a larger one, or one with a longer side.
const MOST_PLACES: usize = 6_000;
const LONGEST_SIDE: usize = 250;

/// A flag for each of a hex's sides, clockwise from north.
pub type Sides = [bool; 6];

pub struct MapFrame<'a> {
    grid: HexGrid,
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

    pub fn size(&self) -> Point {
        let width = (self.columns.len() as i32 - 1) * ACROSS + 2 * HALF_WIDTH;
        (width, (2 * self.rows.len() as i32 + 1) * HALF_HEIGHT)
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
        let depth = 2 * place(&self.rows, hex.row) + 1 + i32::from(self.grid.is_low(hex.column));
        let across = HALF_WIDTH + place(&self.columns, hex.column) * ACROSS;
        (self.origin.0 + across, self.origin.1 + depth * HALF_HEIGHT)
    }

    /// Returns the tiles of a hex's six neighbours, clockwise from north.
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

/// Returns how far the row of pixels at `y` reaches to each side of a hex's centre. Neighbouring hexes meet exactly.
fn reach(y: i32) -> i32 {
    HALF_WIDTH - ((2 * y + 1).abs() * 28 + HALF_HEIGHT) / (2 * HALF_HEIGHT)
}

pub fn is_inside((x, y): Point) -> bool {
    (-HALF_HEIGHT..HALF_HEIGHT).contains(&y) && (-reach(y)..reach(y)).contains(&x)
}

/// Returns the rows of pixels that fill a hex, scaled to `percent` of its size.
pub fn hexagon((x, y): Point, percent: i32) -> impl Iterator<Item = (i32, i32, i32)> {
    let half_height = HALF_HEIGHT * percent / 100;
    (-half_height..half_height).map(move |down| {
        let reach = reach(down * 100 / percent) * percent / 100;
        (y + down, x - reach, x + reach)
    })
}

/// Traces a line along the chosen sides of a hex.
pub fn edging(sides: Sides, width: f32) -> Stencil {
    let mut path = PathBuilder::new();
    for (ends, _) in CORNERS.windows(2).zip(sides).filter(|&(_, is_drawn)| is_drawn) {
        path.move_to(ends[0].0 as f32, ends[0].1 as f32);
        path.line_to(ends[1].0 as f32, ends[1].1 as f32);
    }
    line(path, width)
}

/// Traces a stream that enters a hex by the middle of each chosen side.
pub fn stream(sides: Sides, width: f32) -> Stencil {
    let middle =
        |ends: &[Point]| ((ends[0].0 + ends[1].0) as f32 / 2.0, (ends[0].1 + ends[1].1) as f32 / 2.0);
    let mouths: Vec<_> =
        CORNERS.windows(2).zip(sides).filter(|&(_, is_open)| is_open).map(|(ends, _)| middle(ends)).collect();
    let (start, others) = match &mouths[..] {
        [] => ((-30.0, -8.0), vec![(30.0, 8.0)]),
        &[(x, y)] => ((x, y), vec![(-x / 3.0, -y / 3.0)]),
        [start, others @ ..] => (*start, others.to_vec()),
    };
    let mut path = PathBuilder::new();
    for (x, y) in others {
        // The stream bends on the way, so that even a straight course looks like water.
        let from = (start.0 * 0.6, start.1 * 0.6);
        let to = (x * 0.6, y * 0.6);
        let aside = ((to.1 - from.1) * 0.17, (from.0 - to.0) * 0.17);
        let bend = |share: f32, way: f32| {
            let along = |from: f32, to: f32| (from + (to - from) * share) * 0.8;
            (along(from.0, to.0) + aside.0 * way, along(from.1, to.1) + aside.1 * way)
        };
        let turns = [from, bend(0.25, 1.0), bend(0.75, -1.0), to];
        path.move_to(start.0, start.1);
        for pair in turns.windows(2) {
            path.quad_to(pair[0].0, pair[0].1, (pair[0].0 + pair[1].0) / 2.0, (pair[0].1 + pair[1].1) / 2.0);
        }
        path.quad_to(to.0, to.1, x, y);
    }
    line(path, width)
}

fn line(path: PathBuilder, width: f32) -> Stencil {
    let outline = path.finish().and_then(|path| stroked(&path, width));
    outline.map(|outline| Stencil::new(&outline, Transform::identity())).unwrap_or_default()
}
