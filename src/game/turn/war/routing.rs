//! Plans the cheapest route for a March, by what its realm knows of the ground (W4, W5).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::base::{Hex, Name, RowId, words};
use crate::game::knowledge::{Footing, KnownGround, Tenure};
use crate::game::state::State;

/// The greatest distance in hexes from one stop of a March to the next.
pub const LONGEST_LEG: i64 = 100;

words! {
    /// What a force does to an enemy's hex if it ends the month there.
    Aim { Defend = "Defend", Sack = "Sack", Conquer = "Conquer" }
}

/// A March order that has been accepted, with its planned route.
#[derive(Clone)]
pub struct AcceptedMarch {
    pub source: RowId,
    pub unit: Name,
    pub aim: Aim,
    pub route: MarchRoute,
}

#[derive(Clone)]
pub struct MarchRoute {
    /// The hexes of the route, starting with the one where the unit stands.
    pub hexes: Vec<Hex>,
    /// The index in `hexes` of each waypoint, and then of the destination.
    pub stops: Vec<usize>,
}

#[derive(Debug)]
pub enum NoRoute {
    Water(Hex),
    OffTheMap(Hex),
    TooFar(Hex),
    NoWay(Hex),
}

impl MarchRoute {
    /// Plans the cheapest route from `start` through each of `stops`. If there is no open way, the route goes through
    /// neutral land, and the force will halt at that border.
    pub fn plan(
        start: Hex,
        stops: impl Iterator<Item = Hex>,
        is_levy: bool,
        known_ground: &KnownGround,
        state: &State,
    ) -> Result<Self, NoRoute> {
        let mut route = Self { hexes: vec![start], stops: Vec::new() };
        let mut from = start;
        for stop in stops {
            if *known_ground.at(stop) == Footing::Water && stop != from {
                return Err(NoRoute::Water(stop));
            } else if *known_ground.at(stop) == Footing::OffTheMap || !state.map.spans(stop) {
                return Err(NoRoute::OffTheMap(stop));
            } else if state.grid.distance(from, stop) > LONGEST_LEG {
                return Err(NoRoute::TooFar(stop));
            }
            let leg = |may_trespass: &dyn Fn(&Tenure) -> bool| {
                let cost = |from, to| {
                    let [here, there] = [from, to].map(|hex| known_ground.at(hex));
                    let is_open =
                        there.admits(here, is_levy) || !is_levy && there.tenure().is_some_and(may_trespass);
                    if is_open { Footing::going(state.grid, (from, here), (to, there)) } else { None }
                };
                cheapest(from, stop, cost, state)
            };
            let open = leg(&|tenure| known_ground.at(stop).tenure() == Some(tenure));
            route.hexes.extend(open.or_else(|| leg(&|_| true)).ok_or(NoRoute::NoWay(stop))?);
            route.stops.push(route.hexes.len() - 1);
            from = stop;
        }
        Ok(route)
    }

    pub fn stops(&self) -> impl Iterator<Item = Hex> {
        self.stops.iter().map(|&index| self.hexes[index])
    }
}

/// Returns the hexes after `start` on the cheapest way to `goal`. The A* search runs back from the goal, so that each
/// tie can go to the lower next hex.
fn cheapest(
    start: Hex,
    goal: Hex,
    cost: impl Fn(Hex, Hex) -> Option<i64>,
    state: &State,
) -> Option<Vec<Hex>> {
    /// The most hexes to search. Without a limit, a walled-in start would have the whole of a vast map searched.
    const MOST_SEARCHED: usize = 100_000;
    let grid = state.grid;
    let mut to_goal = FxHashMap::from_iter([(goal, 0)]);
    let mut open = BinaryHeap::from([Reverse((grid.distance(start, goal), 0, goal))]);
    while let Some(Reverse((at_least, so_far, hex))) = open.pop() {
        if to_goal.get(&start).is_some_and(|&best| at_least > best) || to_goal.len() > MOST_SEARCHED {
            break;
        }
        for before in grid.neighbours(hex).filter(|&before| state.map.spans(before)) {
            let Some(total) = cost(before, hex).map(|step| so_far + step) else { continue };
            if to_goal.get(&before).is_none_or(|&known| total < known) {
                to_goal.insert(before, total);
                open.push(Reverse((total + grid.distance(start, before), total, before)));
            }
        }
    }
    to_goal.get(&start)?;
    let mut way = Vec::new();
    let mut here = start;
    while here != goal {
        let onward = |next: Hex| Some((cost(here, next)? + to_goal.get(&next)?, next));
        here = grid.neighbours(here).filter_map(onward).min()?.1;
        way.push(here);
    }
    Some(way)
}

/// What is left of a March for next month, in case the order is marked Repeat.
pub struct MarchRemainder {
    pub unit: Name,
    /// The stops as they were ordered, which tell this March apart from another March of the same unit.
    pub stops: Vec<Hex>,
    /// The number of waypoints that the unit has reached, or `None` if the March is over.
    pub waypoints_reached: Option<usize>,
}
