//! Moves forces along their routes, one hex in each step (W4 to W6).

use std::collections::BTreeMap;

use super::routing::{Aim, MarchRemainder};
use super::war_state::{Battleground, Force, Sacks, WarState};
use crate::base::{Exact, Hex, Name, RealmId};
use crate::game::knowledge::Footing;
use crate::game::state::Deed;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, Halt, MarchNews};

/// Returns the next hex that a force can enter and its Going, or the reason that the force halts.
fn next_hex(force: &Force, ground: &Battleground, turn: &Turn) -> Result<(Hex, i64), Halt> {
    let &next = force.route.get(force.entered + 1).ok_or(Halt::Arrived)?;
    let [here, there] = [force.hex(), next].map(|hex| ground.at(hex, force.realm, turn));
    let going = Footing::going(turn.state.grid, (force.hex(), &here), (next, &there));
    match going {
        Some(going) if there.admits(&here, force.has_a_levy) => {
            if going <= force.speed_left || force.entered == 0 { Ok((next, going)) } else { Err(Halt::Spent) }
        }
        _ => Err(Halt::before(next, &there, force.has_a_levy)),
    }
}

/// Moves every force that can move by one hex, and returns whether any did.
pub fn step(turn: &mut Turn, war: &mut WarState) -> bool {
    let mut moves = Vec::new();
    for (index, force) in war.forces.iter_mut().enumerate().filter(|(_, force)| force.halt.is_none()) {
        match next_hex(force, &war.ground, turn) {
            Ok((hex, going)) => moves.push((index, hex, going)),
            Err(halt) => force.halt = Some(halt),
        }
    }
    let mut crossings: BTreeMap<(Hex, Hex), BTreeMap<RealmId, Exact>> = BTreeMap::new();
    // Of enemies who would pass each other, the weaker waits (W6). In a rehearsal, forces meet nobody.
    if matches!(war.ground, Battleground::Actual) {
        for &(index, to, _) in &moves {
            let force = &war.forces[index];
            let crossing = crossings.entry((force.hex(), to)).or_default();
            let sum = crossing.entry(force.realm).or_insert(Exact::ZERO);
            *sum = *sum + war.strength(force.members.iter().map(|&(troop, _)| troop), turn);
        }
    }
    let mut has_moved = false;
    for (index, to, going) in moves {
        let force = &mut war.forces[index];
        let from = force.hex();
        let gives_way_to = |(&other, &theirs): (&RealmId, &Exact)| {
            let ours = crossings[&(from, to)][&force.realm];
            let is_weaker = (theirs - ours).is_positive() || !(ours - theirs).is_positive() && from < to;
            turn.diplomacy.are_enemies(force.realm, other) && is_weaker
        };
        if crossings.get(&(to, from)).is_some_and(|oncoming| oncoming.iter().any(gives_way_to)) {
            force.waits += 1;
            continue;
        }
        force.entered += 1;
        force.speed_left -= going;
        has_moved = true;
        force.members.iter().for_each(|&(troop, _)| war.troops[troop].move_to(to, turn));
    }
    has_moved
}

/// Settles why each force has halted and logs its march. This is called once all the steps are over.
pub fn tell(turn: &mut Turn, war: &mut WarState) {
    for force in &mut war.forces {
        let halt =
            force.halt.take().or_else(|| next_hex(force, &war.ground, turn).err()).unwrap_or(Halt::Spent);
        force.halt = Some(halt.clone());
        let way = force.route[..=force.entered].to_vec();
        if force.entered > 0 {
            turn.note_deed(force.realm, Deed::March, way.clone(), None);
        }
        let units: Vec<Name> = force.members.iter().map(|(_, march)| march.unit.clone()).collect();
        let at = At::for_owner(force.realm).in_hex(force.hex()).from(force.members[0].1.source);
        turn.tell(at, MarchNews::Marched { units, way, goal: force.goal(), waits: force.waits, halt });
    }
}

/// Records what is left of each March for next month. A March is over once its force is beaten, or has arrived and
/// has nothing more to do there.
pub fn record_remainders(turn: &mut Turn, war: &WarState, sacks: &Sacks) {
    for force in &war.forces {
        let goal = force.goal();
        let realm = force.realm;
        let has_more_to_do = force.aim != Aim::Defend
            && war.ground.may_be_an_enemys(goal, realm, turn)
            && !sacks.contains(&(goal, realm));
        let is_over =
            force.halt == Some(Halt::Beaten) || force.halt == Some(Halt::Arrived) && !has_more_to_do;
        for (_, march) in &force.members {
            let waypoints = &march.route.stops[..march.route.stops.len() - 1];
            let is_there = turn.state.realms[realm].unit(&march.unit).is_some_and(|unit| unit.all_men() > 0);
            let reached = waypoints.partition_point(|&index| index <= force.entered);
            turn.agendas[realm].remainders.push(MarchRemainder {
                unit: march.unit.clone(),
                stops: march.route.stops().collect(),
                waypoints_reached: (is_there && !is_over).then_some(reached),
            });
        }
    }
}
