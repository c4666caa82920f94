//! The shape of one hex in the picture. A hex with its points up is one with a flat top, with `x` and `y` swapped.

use std::sync::Arc;

use tiny_skia::{PathBuilder, Transform};

use super::brush::stroked;
use super::stencil::{Point, ShapeKey, Stencil};
use crate::base::HexLayout;

/// The distance in pixels from a hex's centre to a corner.
pub const TO_CORNER: i32 = 56;
/// The distance in pixels from a hex's centre to the middle of a side.
pub const TO_SIDE: i32 = 48;
/// A flat-topped hex's corners around its centre. Side `n`, counted clockwise from north, runs from corner `n` on.
const CORNERS: [Point; 7] = [(-28, -48), (28, -48), (56, 0), (28, 48), (-28, 48), (-56, 0), (-28, -48)];

/// A flag for each of a hex's sides, in the order of [`HexGrid::sides`](crate::base::HexGrid::sides).
pub type Sides = [bool; 6];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hexagon(pub HexLayout);

/// Returns how far the row of pixels at `y` reaches to each side of a flat-topped hex's centre. Neighbours meet exactly.
fn reach(y: i32) -> i32 {
    TO_CORNER - ((2 * y + 1).abs() * 28 + TO_SIDE) / (2 * TO_SIDE)
}

impl Hexagon {
    /// Returns where a point of a map with flat tops lies in this layout. Doing this twice gives the point back.
    pub fn turned(self, (x, y): Point) -> Point {
        match self.0 {
            HexLayout::FlatTop => (x, y),
            HexLayout::PointsUp => (y, x),
        }
    }

    pub fn half_height(self) -> i32 {
        self.turned((TO_CORNER, TO_SIDE)).1
    }

    /// Narrows a distance across a flat-topped hex, so that what is drawn there stays within this one.
    pub fn across(self, distance: i32) -> i32 {
        distance * self.turned((TO_CORNER, TO_SIDE)).0 / TO_CORNER
    }

    /// Returns the outline as an SVG path.
    pub fn outline(self) -> &'static str {
        match self.0 {
            HexLayout::FlatTop => "M-28 -48H28L56 0 28 48H-28L-56 0Z",
            HexLayout::PointsUp => "M-48 -28V28L0 56 48 28V-28L0 -56Z",
        }
    }

    /// Returns the indexes of the sides that meet at the top, or of the one that is there, and likewise at the bottom.
    pub fn top_and_bottom(self) -> [&'static [usize]; 2] {
        match self.0 {
            HexLayout::FlatTop => [&[0], &[3]],
            HexLayout::PointsUp => [&[4, 5], &[1, 2]],
        }
    }

    pub fn holds(self, point: Point) -> bool {
        let (x, y) = self.turned(point);
        (-TO_SIDE..TO_SIDE).contains(&y) && (-reach(y)..reach(y)).contains(&x)
    }

    /// Returns the rows of pixels that fill the hex, scaled to `percent` of its size.
    pub fn rows(self, (x, y): Point, percent: i32) -> impl Iterator<Item = (i32, i32, i32)> {
        let half_height = self.half_height() * percent / 100;
        (-half_height..half_height).map(move |down| {
            let down_in_full = down * 100 / percent;
            let reach = match self.0 {
                HexLayout::FlatTop => reach(down_in_full),
                HexLayout::PointsUp => {
                    (0..TO_SIDE).rfind(|&x| self.holds((x, down_in_full))).map_or(0, |x| x + 1)
                }
            } * percent
                / 100;
            (y + down, x - reach, x + reach)
        })
    }

    /// Returns the two ends of each chosen side.
    pub fn edges(self, sides: Sides) -> impl Iterator<Item = [Point; 2]> {
        let chosen = CORNERS.windows(2).zip(sides).filter(|&(_, is_chosen)| is_chosen);
        chosen.map(move |(ends, _)| [self.turned(ends[0]), self.turned(ends[1])])
    }

    /// Returns the middle of each chosen side.
    pub fn mouths(self, sides: Sides) -> impl Iterator<Item = Point> {
        self.edges(sides).map(|[from, to]| ((from.0 + to.0) / 2, (from.1 + to.1) / 2))
    }

    /// Returns the key of a kind of line that depends only on the hex's layout, the chosen sides and the pen's width.
    pub fn key(self, kind: &'static str, sides: Sides, width: f32) -> ShapeKey {
        let sides = sides.into_iter().fold(0, |bits, is_chosen| bits << 1 | i32::from(is_chosen));
        (kind, [self.0 as i32, sides, width.to_bits() as i32])
    }

    /// Traces a line along the chosen sides.
    pub fn edging(self, sides: Sides, width: f32) -> Arc<Stencil> {
        Stencil::shared(self.key("edging", sides, width), || {
            let mut path = PathBuilder::new();
            for [from, to] in self.edges(sides) {
                path.move_to(from.0 as f32, from.1 as f32);
                path.line_to(to.0 as f32, to.1 as f32);
            }
            line(path, width)
        })
    }

    /// Traces a broad line along the chosen sides, of which only the half inside the hex is kept.
    pub fn inner_edging(self, sides: Sides, width: f32) -> Arc<Stencil> {
        let trace = || self.edging(sides, width).within(|point| self.holds(point));
        Stencil::shared(self.key("inner edging", sides, width), trace)
    }
}

pub fn line(path: PathBuilder, width: f32) -> Stencil {
    let outline = path.finish().and_then(|path| stroked(&path, width));
    outline.map(|outline| Stencil::new(&outline, Transform::identity())).unwrap_or_default()
}
