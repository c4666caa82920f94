//! Runs the war phase: five steps of marching and battle, and then occupation, sack, conquest and supply (W1 to W16).
//! In each step, everything is worked out from how things stood and only then applied, so no realm goes first.

mod battle;
mod field;
mod losses;
mod marching;
pub mod reckoning;
pub mod relations;
mod retreat;
pub mod routing;
mod spoils;
mod supply;
mod watch;

use super::context::Turn;
use crate::base::RealmId;
use crate::game::knowledge::KnownGround;
use field::{Battleground, WarState};
use watch::Watch;

const STEPS: i64 = 5;

/// Records what each marching realm knows of the ground (W5) and which hexes it owns (W15), as the month begins.
pub fn take_bearings(turn: &mut Turn, marching: impl Iterator<Item = RealmId>) {
    for realm in marching {
        let agenda = &mut turn.agendas[realm];
        if agenda.known_ground.is_empty() {
            agenda.known_ground = KnownGround::new(realm, turn.state, turn.rules, &turn.diplomacy);
            agenda.old_hexes = turn.state.realms[realm].hexes.clone();
        }
    }
}

pub fn run(turn: &mut Turn) {
    turn.state.manoeuvres.clear();
    if !turn.rules.settings.war {
        return supply::heal_all(turn);
    }
    let mut field = WarState::muster(turn, Battleground::AsItIs);
    let mut watch = Watch::default();
    let first_entry = turn.entries.len();
    watch.look(turn, &field);
    for step in 1..=STEPS {
        if marching::step(turn, &mut field) {
            watch.look(turn, &field);
        }
        if battle::fight_all(turn, &mut field, step) {
            watch.look(turn, &field);
        }
    }
    // The marches are moved ahead of the battles in the Log, so that a report first tells where the troops went.
    let battles = turn.entries.len() - first_entry;
    marching::tell(turn, &mut field);
    turn.entries[first_entry..].rotate_left(battles);
    watch.note_ground(turn);
    let rested = field.rested(turn);
    let sacks = spoils::take(turn, &field);
    marching::leave_remainders(turn, &field, &sacks);
    supply::run(turn, &field.ground, &rested, &sacks);
    watch.write_down(turn);
}

/// Runs the part of the phase that a realm can foresee: its marches over the ground as it knows it, and its supply.
pub fn foresee(turn: &mut Turn) {
    if !turn.rules.settings.war {
        return supply::heal_all(turn);
    }
    let mut field = WarState::muster(turn, Battleground::expected(turn));
    for _ in 1..=STEPS {
        marching::step(turn, &mut field);
    }
    marching::tell(turn, &mut field);
    let sacks = spoils::foresee(turn, &field);
    marching::leave_remainders(turn, &field, &sacks);
    supply::run(turn, &field.ground, &field.rested(turn), &sacks);
}
