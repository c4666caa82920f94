//! Decides how troops far from home are supplied (W16), and heals the wounded (W11).

use rustc_hash::{FxHashMap, FxHashSet};

use super::war_state::{Battleground, Sacks};
use crate::base::{Hex, MOST, Name, RealmId};
use crate::game::state::Unit;
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::Supply;
use crate::game::turn::log::{At, MarchNews};

/// The realms that have fit men in each hex. Never iterate over this map, since its order could change a result.
type RealmsByHex = FxHashMap<Hex, Vec<RealmId>>;

pub fn run(turn: &mut Turn, ground: &Battleground, rested: &[(RealmId, Name)], sacks: &Sacks) {
    // Units that were wiped out in the field are removed here, so that the timers phase doesn't report them again.
    for realm in turn.state.realms.iter_mut() {
        realm.units.retain(|unit| unit.all_men() > 0 || unit.hex.is_none());
    }
    if turn.state.has_troops_abroad(&turn.rules.settings) {
        let occupants =
            if matches!(ground, Battleground::Actual) { occupants(turn) } else { RealmsByHex::default() };
        turn.state.realms.ids().for_each(|realm| supply(realm, ground, &occupants, sacks, turn));
    }
    for (realm, name) in rested {
        let realm_state = &turn.state.realms[*realm];
        let station = realm_state.unit(name).and_then(|unit| realm_state.station(unit));
        if station.is_some_and(|hex| ground.at(hex, *realm, turn).is_friendly()) {
            heal(*realm, name, turn);
        }
    }
}

/// Heals all the wounded. This is for campaigns with War off, where every unit spends every month quietly at home.
pub fn heal_all(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        let wounded = turn.state.realms[realm].units.iter().filter(|unit| unit.wounded > 0);
        for name in wounded.map(|unit| unit.name.clone()).collect::<Vec<_>>() {
            heal(realm, &name, turn);
        }
    }
}

fn heal(realm: RealmId, name: &Name, turn: &mut Turn) {
    let Some(unit) = turn.state.realms[realm].unit_mut(name) else { return };
    let men = unit.wounded.min(MOST - unit.men);
    unit.men += men;
    unit.wounded -= men;
    turn.tell(At::for_owner(realm), MarchNews::Healed { unit: name.clone(), men });
}

fn occupants(turn: &Turn) -> RealmsByHex {
    let mut occupants = RealmsByHex::default();
    for (id, realm) in turn.state.realms.entries() {
        let fit = realm.units.iter().filter(|unit| unit.at_home() > 0);
        for hex in fit.filter_map(|unit| realm.station(unit)) {
            let here = occupants.entry(hex).or_default();
            if here.last() != Some(&id) {
                here.push(id);
            }
        }
    }
    occupants
}

fn supply(realm: RealmId, ground: &Battleground, occupants: &RealmsByHex, sacks: &Sacks, turn: &mut Turn) {
    let settings = &turn.rules.settings;
    let ministry_of = |unit: &Unit| unit.command.ministry.unwrap_or(settings.default_ministry);
    let longest = turn.state.realms[realm].units.iter().map(ministry_of).max().unwrap_or(0);
    let mut lines: FxHashMap<Hex, Option<i64>> = FxHashMap::default();
    for index in 0..turn.state.realms[realm].units.len() {
        let realm_state = &turn.state.realms[realm];
        let unit = &realm_state.units[index];
        let is_near_friends = |hex: Hex| {
            turn.state.grid.in_and_beside(hex).any(|near| ground.at(near, realm, turn).is_friendly())
        };
        let Some(hex) = realm_state.station(unit).filter(|&hex| unit.all_men() > 0 && !is_near_friends(hex))
        else {
            continue;
        };
        let name = unit.name.clone();
        let row = unit.row;
        let ministry = ministry_of(unit);
        let line =
            *lines.entry(hex).or_insert_with(|| line_length(hex, realm, longest, (ground, occupants), turn));
        let (supply, news) = match line.filter(|&length| length <= ministry) {
            Some(length) => (Supply::Line, MarchNews::Supplied { unit: name.clone(), length, ministry }),
            None if sacks.contains(&(hex, realm)) => {
                (Supply::CutOff, MarchNews::LivesOnItsSack(name.clone()))
            }
            None => {
                let [deserters, had] =
                    turn.state.realms[realm].units[index].lose_deserters(settings.desertion);
                turn.accounts[realm].unpaid_units += 1;
                (Supply::CutOff, MarchNews::CutOff { unit: name.clone(), row, ministry, deserters, had })
            }
        };
        turn.agendas[realm].supply.insert(name, supply);
        turn.tell(At::for_owner(realm).in_hex(hex), news);
    }
}

/// Returns the length of the shortest supply line to own or allied land, going round Water and enemy men.
/// Returns `None` if there is no line of at most `longest` hexes.
fn line_length(
    from: Hex,
    realm: RealmId,
    longest: i64,
    (ground, occupants): (&Battleground, &RealmsByHex),
    turn: &Turn,
) -> Option<i64> {
    let is_barred = |hex: Hex| {
        let mut realms = occupants.get(&hex).into_iter().flatten();
        !turn.state.map.spans(hex)
            || ground.at(hex, realm, turn).tenure().is_none()
            || realms.any(|&other| turn.diplomacy.are_enemies(realm, other))
    };
    let mut seen = FxHashSet::from_iter([from]);
    let mut ring = vec![from];
    (1..=longest).find(|_| {
        let next = ring.iter().flat_map(|&hex| turn.state.grid.neighbours(hex));
        ring = next.filter(|&hex| seen.insert(hex) && !is_barred(hex)).collect();
        ring.iter().any(|&hex| ground.at(hex, realm, turn).is_friendly())
    })
}
