//! Follows Text Mapper's paths, like `0101-0601-0608 river`, through the same hexes as Text Mapper draws them in.

use crate::base::{Side, Way, shortened};
use crate::formats::maps::chart::{Chart, LeftOut, Omission, Spot};
use crate::formats::maps::map_fault::{MOST_THINGS, MapFault};
use crate::formats::maps::words::{is_for_referee, way_called};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HexOnLevel {
    pub level: i32,
    pub spot: Spot,
}

/// A river or a road, by the hexes that its line names.
pub struct DrawnPath {
    way: Way,
    points: Vec<HexOnLevel>,
}

impl DrawnPath {
    /// Reads what follows a path's points on its line. A path that is no river or road for all to see is left out.
    pub fn new(points: Vec<HexOnLevel>, rest: &str, left_out: &mut LeftOut) -> Option<Self> {
        let kind = rest.split([' ', '\t', '"', '“']).next().unwrap_or_default();
        match way_called(kind) {
            None if kind.is_empty() => left_out.add(Omission::Path, 1),
            None => left_out.name(Omission::Path, shortened(kind, 40)),
            Some(_) if is_for_referee(rest) => left_out.add(Omission::SecretWay, 1),
            Some(way) => {
                left_out.add(Omission::PathName, usize::from(rest.contains(['"', '“'])));
                return Some(Self { way, points });
            }
        }
        None
    }
}

/// Lays the paths of one level on the chart, whose layout must have been set.
pub fn lay(paths: &[DrawnPath], level: i32, chart: &mut Chart) -> Result<(), MapFault> {
    let mut steps = 0;
    for DrawnPath { way, points } in paths {
        if points.iter().any(|point| point.level != level) {
            chart.left_out.add(Omission::OtherLevel, 1);
            continue;
        }
        for pair in points.windows(2) {
            let mut here = pair[0].spot;
            // Text Mapper takes a step even from a hex to itself, and so goes out and back.
            loop {
                let next = one_step(chart, here, pair[1].spot);
                chart.lay(*way, &[here, next]);
                here = next;
                steps += 1;
                if steps > MOST_THINGS {
                    return Err(MapFault::too_many_steps());
                } else if here == pair[1].spot {
                    break;
                }
            }
        }
    }
    Ok(())
}

/// Returns the neighbour whose column and row are nearest to the goal's, as if the map were of squares. Of two that are
/// as near, it is the first clockwise from the north-west.
fn one_step(chart: &Chart, from: Spot, goal: Spot) -> Spot {
    let squared = |one: i32, other: i32| (i128::from(one) - i128::from(other)).pow(2);
    let rank = |&(side, (column, row)): &(Side, Spot)| {
        (squared(column, goal.0) + squared(row, goal.1), side != Side::Nw, side)
    };
    chart.around(from).into_iter().min_by_key(rank).map_or(goal, |(_, next)| next)
}
