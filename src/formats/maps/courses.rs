//! Turns the rivers and roads that a map draws into the River and Road of each hex.

use super::chart::{Chart, Spot};
use crate::base::{Course, Way, Ways, Word};

/// Returns the courses of a spot that give exactly the map's links. A course has sides only if it touches another
/// that it doesn't join, since "yes" is easier for the referee to read and to change.
pub fn ways_at(chart: &Chart, spot: Spot) -> Ways {
    let mut ways = Ways::default();
    if chart.crossings.is_empty() {
        return ways;
    }
    for &way in Way::ALL {
        let course = as_drawn(chart, way, spot);
        let is_passed_by = |&(side, next): &(_, Spot)| {
            !course.leaves_by(side)
                && chart.tiles.contains_key(&next)
                && as_drawn(chart, way, next).is_there()
        };
        let needs_sides = !course.is_there() || chart.around(spot).iter().any(is_passed_by);
        *ways.course_mut(way) = if needs_sides { course } else { Course::ANY };
    }
    ways
}

fn as_drawn(chart: &Chart, way: Way, spot: Spot) -> Course {
    let sides = chart.around(spot).into_iter().map(|(side, _)| side);
    sides.filter(|&side| chart.crossings.contains(&(way, spot, side))).fold(Course::NONE, Course::with)
}
