//! Runs the war phase: five steps of marching and battle, and then occupation, sack, conquest and supply (W1 to W16).
//! In each step, everything is worked out from how things stood and only then applied, so no realm goes first.

mod battle;
mod losses;
mod marching;
pub mod reckoning;
pub mod relations;
mod retreat;
pub mod routing;
mod sightings;
mod spoils;
mod supply;
mod war_state;

use std::collections::BTreeMap;

use super::context::Turn;
use super::context::agenda::{Odds, Opponent};
use super::mechanics::odds;
use crate::base::{Hex, RealmId};
use crate::game::knowledge::{KnownGround, Tenure};
use routing::Aim;
use sightings::SightingTracker;
use war_state::{Battleground, WarState};

const STEPS: i64 = 5;

/// Records what each marching realm knows of the ground (W5) and which hexes it owns (W15), as the month begins.
pub fn record_known_ground(turn: &mut Turn, marching: impl Iterator<Item = RealmId>) {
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
    let mut war = WarState::muster(turn, Battleground::Actual);
    let mut tracker = SightingTracker::default();
    let first_entry = turn.entries.len();
    tracker.look(turn, &war);
    for step in 1..=STEPS {
        if marching::step(turn, &mut war) {
            tracker.look(turn, &war);
        }
        if battle::fight_all(turn, &mut war, step) {
            tracker.look(turn, &war);
        }
    }
    // The marches are moved ahead of the battles in the Log, so that a report first tells where the troops went.
    let battles = turn.entries.len() - first_entry;
    marching::tell(turn, &mut war);
    turn.entries[first_entry..].rotate_left(battles);
    tracker.note_ground(turn);
    let rested = war.rested(turn);
    let sacks = spoils::take(turn, &war);
    marching::record_remainders(turn, &war, &sacks);
    supply::run(turn, &war.ground, &rested, &sacks);
    tracker.update_sightings(turn);
}

/// Runs the part of the phase that a realm can foresee: its marches over the ground as it knows it, and its supply.
pub fn foresee(turn: &mut Turn) {
    if !turn.rules.settings.war {
        return supply::heal_all(turn);
    }
    let mut war = WarState::muster(turn, Battleground::expected(turn));
    for _ in 1..=STEPS {
        marching::step(turn, &mut war);
    }
    marching::tell(turn, &mut war);
    if turn.rules.settings.hints {
        note_odds(turn, &war);
    }
    let sacks = spoils::foresee(turn, &war);
    marching::record_remainders(turn, &war, &sacks);
    supply::run(turn, &war.ground, &war.rested(turn), &sacks);
}

/// Notes the odds in each hex where a force ends its march and may meet an enemy, for all the realm's troops there (G12).
fn note_odds(turn: &mut Turn, war: &WarState) {
    let mut aims: BTreeMap<(RealmId, Hex), Aim> = BTreeMap::new();
    for force in &war.forces {
        let aim = aims.entry((force.realm, force.hex())).or_default();
        *aim = force.aim.max(*aim);
    }
    let mut conquests = turn.state.realms.map(|_| 0);
    for ((realm, hex), aim) in aims {
        let troops = war.troops.iter().filter(|troop| troop.realm == realm && troop.hex == hex);
        let range =
            odds::of_a_march(realm, &troops.map(|troop| troop.unit(turn)).collect::<Vec<_>>(), hex, turn);
        let is_an_enemys = war.ground.at(hex, realm, turn).tenure() == Some(&Tenure::Enemy);
        let is_a_conquest = is_an_enemys && aim == Aim::Conquer;
        let price = is_a_conquest
            .then(|| turn.state.realms[realm].conquest_price(conquests[realm], &turn.rules.settings));
        conquests[realm] += usize::from(is_a_conquest);
        if is_an_enemys || range.is_some() {
            turn.accounts[realm].odds.push(Odds { hex, opponent: Opponent::Troops { price }, range });
        }
    }
}
