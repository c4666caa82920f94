//! Works out the sides by which rivers and roads cross each hex, and draws them.

use std::collections::{BTreeMap, VecDeque};

use tiny_skia::PathBuilder;

use super::brush::Figure::Drawn;
use super::brush::{Brush, PAPER};
use super::frame::{MapFrame, is_water};
use super::hexagon::{Hexagon, Sides, line};
use super::stencil::{Point, Stencil};
use super::terrain::{Looks, WATER};
use crate::base::{Course, Hex, Way};
use crate::formats::grid::Rgb;
use crate::player::view::atlas::AtlasTile;

const ROAD: Rgb = 0x8A5A2B;
/// The widths of a road's pale verge and of the road itself, each with its colour.
const ROAD_PENS: [(u8, Rgb); 2] = [(8, PAPER), (4, ROAD)];

/// Returns the sides that a way crosses in each hex that shows it. A river is not drawn in the water that it runs into.
pub fn crossings(frame: &MapFrame, looks: &Looks, way: Way) -> BTreeMap<Hex, Sides> {
    let mut crossings = if way == Way::River { terrain_rivers(frame, looks) } else { BTreeMap::new() };
    let shown = frame.tiles().filter(|tile| way == Way::Road || is_water(tile) != Some(true));
    for AtlasTile { hex, .. } in shown.filter(|tile| frame.course(tile.hex, way).is_there()) {
        let here = frame.course(*hex, way);
        let around = frame.around(*hex);
        let is_crossed = |side: usize| match around[side].filter(|next| next.ground.is_some()) {
            Some(next) => Course::joins(frame.grid, (*hex, here), (next.hex, frame.course(next.hex, way))),
            // What lies beyond is not known, so the way is drawn there only if its own hex says that it goes on.
            None => here != Course::ANY && here.leaves_by(frame.grid.sides()[side]),
        };
        crossings.insert(*hex, std::array::from_fn(is_crossed));
    }
    crossings
}

/// Returns the sides that a river crosses in each hex that has one only by its terrain. Such rivers are joined up from
/// the sea, with no loops.
fn terrain_rivers(frame: &MapFrame, looks: &Looks) -> BTreeMap<Hex, Sides> {
    let is_river = |tile: &&AtlasTile| {
        tile.ground.as_ref().is_some_and(|ground| looks[ground].is_river())
            && !frame.course(tile.hex, Way::River).is_there()
    };
    let mouth = |tile: &AtlasTile| {
        frame.around(tile.hex).iter().position(|next| next.and_then(is_water) == Some(true))
    };
    let mut starts: Vec<&AtlasTile> = frame.tiles().filter(is_river).collect();
    starts.sort_by_key(|tile| mouth(tile).is_none());
    let mut river_courses: BTreeMap<Hex, Sides> = BTreeMap::new();
    for start in starts {
        if river_courses.contains_key(&start.hex) {
            continue;
        }
        river_courses.insert(start.hex, std::array::from_fn(|side| mouth(start) == Some(side)));
        let mut upstream = VecDeque::from([start.hex]);
        while let Some(hex) = upstream.pop_front() {
            for (side, next) in frame.around(hex).into_iter().enumerate() {
                if let Some(next) =
                    next.filter(is_river).filter(|next| !river_courses.contains_key(&next.hex))
                {
                    river_courses.entry(hex).or_default()[side] = true;
                    river_courses.entry(next.hex).or_default()[(side + 3) % 6] = true;
                    upstream.push_back(next.hex);
                }
            }
        }
    }
    river_courses
}

/// Draws the rivers, and then the roads over them.
pub fn draw(brush: &mut Brush, frame: &MapFrame, looks: &Looks) {
    let hexagon = frame.hexagon();
    for (hex, sides) in crossings(frame, looks, Way::River).into_iter().filter(|&(hex, _)| frame.has(hex)) {
        let stream = Stencil::shared(hexagon.key("stream", sides, 7.0), || stream(hexagon, sides, 7.0));
        brush.canvas.stencil(&stream, frame.centre(hex), WATER);
    }
    let crossings = crossings(frame, looks, Way::Road);
    for (width, ink) in ROAD_PENS {
        let width = width.into();
        for (&hex, &sides) in &crossings {
            let road = Stencil::shared(hexagon.key("road", sides, width), || road(hexagon, sides, width));
            brush.canvas.stencil(&road, frame.centre(hex), ink);
        }
    }
}

/// Draws a short stretch of a way for the legend.
pub fn draw_sample(brush: &mut Brush, way: Way, at: Point, percent: i32) {
    match way {
        Way::River => brush.draw(Drawn("M-40 -22 Q-10 -24 0 0 Q10 24 40 22", 8), at, percent, WATER),
        Way::Road => brush.draw(Drawn("M-44 12 Q0 -20 44 0", 7), at, percent, ROAD),
    }
}

/// Returns the stretches of a road in a hex, each of which bends through the centre from its first point to its second.
pub fn road_stretches(hexagon: Hexagon, sides: Sides) -> Vec<[Point; 2]> {
    match hexagon.mouths(sides).collect::<Vec<_>>()[..] {
        [] => vec![[(-22, 8), (22, -8)]],
        [from, to] => vec![[from, to]],
        ref mouths => mouths.iter().map(|&mouth| [mouth, (0, 0)]).collect(),
    }
}

fn road(hexagon: Hexagon, sides: Sides, width: f32) -> Stencil {
    let mut path = PathBuilder::new();
    for [from, to] in road_stretches(hexagon, sides) {
        path.move_to(from.0 as f32, from.1 as f32);
        path.quad_to(0.0, 0.0, to.0 as f32, to.1 as f32);
    }
    line(path, width)
}

/// Traces a stream that enters a hex by the middle of each chosen side.
fn stream(hexagon: Hexagon, sides: Sides, width: f32) -> Stencil {
    let mouths: Vec<_> = hexagon.mouths(sides).map(|(x, y)| (x as f32, y as f32)).collect();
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
