//! Tells which of Worldographer's shapes are rivers and roads, and follows them from hex to hex.

use super::geometry::Position;
use crate::base::Way;
use crate::formats::maps::chart::{Chart, Spot};
use crate::formats::maps::map_fault::{MOST_THINGS, MapFault};
use crate::formats::maps::words::way_called;
use crate::formats::xml::Tag;

/// The distance between the points at which a line is looked at, which is a tenth of a hex.
const STRIDE: f64 = 30.0;
/// The most such points on one map. Each segment of a line takes at least one.
pub const MOST_STRIDES: usize = 10 * MOST_THINGS;

/// Returns the way that a shape is, going by its tags, or else its layer, or else its colour if it has no tags.
pub fn way_of(shape: Tag) -> Option<Way> {
    if !["Path", "Curve", "Line"].contains(&shape.text("type").as_str()) {
        return None;
    }
    let tags = shape.text("tags");
    if !tags.trim().is_empty() {
        return way_called(&tags).or_else(|| way_called(&shape.text("mapLayer")));
    }
    way_called(&shape.text("mapLayer")).or_else(|| way_in_colour(&shape.text("strokeColor")))
}

/// Takes blue for a river and brown for a road. The colour is given like `0.55,0.7,0.85,1.0`.
fn way_in_colour(colour: &str) -> Option<Way> {
    let channels: Vec<f64> = colour.split(',').map_while(|channel| channel.trim().parse().ok()).collect();
    let &[red, green, blue, ..] = &channels[..] else { return None };
    if blue >= green && green >= red && blue - red > 0.2 {
        Some(Way::River)
    } else if (0.3..0.9).contains(&red) && (0.4 * red..0.95 * red).contains(&green) && green - blue > 0.08 {
        Some(Way::Road)
    } else {
        None
    }
}

/// A segment of a line, which runs from the end of the segment before it.
pub struct Segment {
    pub end: Position,
    /// The control points of a cubic curve. A straight segment has none.
    pub bends: Option<[Position; 2]>,
    /// Whether the pen is lifted, so that a new line begins at `end`.
    pub is_a_move: bool,
}

impl Segment {
    pub fn from_tag(tag: Tag) -> Option<Self> {
        let at = |x: &str, y: &str| tag.parsed::<f64>(x).zip(tag.parsed::<f64>(y));
        let bends = at("cx1", "cy1").zip(at("cx2", "cy2")).map(Into::into);
        Some(Self { end: at("x", "y")?, bends, is_a_move: tag.text("type") == "m" })
    }
}

/// Returns points along one unbroken line, about a stride apart, and takes their number from `budget`.
pub fn points_along(segments: &[Segment], scale: f64, budget: &mut usize) -> Result<Vec<Position>, MapFault> {
    let mut points = Vec::new();
    for pair in segments.windows(2) {
        let [start, end] = [pair[0].end, pair[1].end];
        let between = |share: f64| (start.0 + (end.0 - start.0) * share, start.1 + (end.1 - start.1) * share);
        let [first, second] = pair[1].bends.unwrap_or([between(1.0 / 3.0), between(2.0 / 3.0)]);
        let corners = [start, first, second, end].map(|(x, y)| (x * scale, y * scale));
        let length = |pair: &[Position]| (pair[1].0 - pair[0].0).abs() + (pair[1].1 - pair[0].1).abs();
        let strides = ((corners.windows(2).map(length).sum::<f64>() / STRIDE) as usize).max(1);
        *budget = budget.checked_sub(strides).ok_or_else(MapFault::too_many_steps)?;
        for stride in usize::from(!points.is_empty())..=strides {
            let done = stride as f64 / strides as f64;
            let left = 1.0 - done;
            let weights =
                [left * left * left, 3.0 * left * left * done, 3.0 * left * done * done, done * done * done];
            // A line that is snapped to the sides of hexes is nudged off them, so that it keeps to one bank.
            let sum = |(x, y): Position, (corner, weight): (&Position, f64)| {
                (x + corner.0 * weight, y + corner.1 * weight)
            };
            points.push(corners.iter().zip(weights).fold((1.0, 1.0), sum));
        }
    }
    Ok(points)
}

/// Returns the hexes that a line runs through, given the hex at each of its points. A hex whose corner it only clips on
/// the way between two neighbours is passed over.
pub fn hexes_along(chart: &Chart, spots: &[Spot]) -> Vec<Spot> {
    const MOST_STRIDES_IN_A_CORNER: usize = 3;
    let stays: Vec<&[Spot]> = spots.chunk_by(|one, next| one == next).collect();
    let mut hexes: Vec<Spot> = Vec::new();
    for (place, stay) in stays.iter().enumerate() {
        let is_short_cut = hexes.last().zip(stays.get(place + 1)).is_some_and(|(&last, next)| {
            last == next[0] || chart.around(last).iter().any(|&(_, spot)| spot == next[0])
        });
        if hexes.last() != Some(&stay[0]) && (stay.len() > MOST_STRIDES_IN_A_CORNER || !is_short_cut) {
            hexes.push(stay[0]);
        }
    }
    hexes
}
