//! Works out the Attack and Defence of troops, buildings and rebels (X4, X7, B1, T4).

use crate::base::{Exact, Hex, Hundredths, Percent, RealmId};
use crate::game::rules::{Effect, Rules};
use crate::game::state::{Building, Land, Realm, Unit};
use crate::game::turn::context::Turn;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Attacking,
    Defending,
}

/// Returns 100% plus the realm's `attack` or `defence` effects, whichever applies to `role`.
pub fn effect_factor(realm: &Realm, role: Role) -> Percent {
    let effect = if role == Role::Attacking { Effect::Attack } else { Effect::Defence };
    Percent::ALL + Percent(realm.effect(effect))
}

pub fn of_troops(realm: &Realm, unit: &Unit, men: i64, role: Role, rules: &Rules) -> Exact {
    let kind = &rules.troop_types[unit.kind];
    let each = if role == Role::Attacking { kind.attack } else { kind.defence };
    let for_points =
        Percent((Exact::from(rules.settings.power_per_point.0) * realm.points_of(unit)).hundredths());
    Exact::from(men) * each * (effect_factor(realm, role) + for_points).max(Percent::NONE)
}

fn building_defence(building: &Building, rules: &Rules) -> Exact {
    let kind = &rules.building_types[building.kind];
    // Sums are much quicker without a fraction for each building, and most buildings need none.
    match building.hp {
        Some(hp) if hp != kind.hp && kind.defence > Hundredths::ZERO => {
            Exact::from(kind.defence) * hp / kind.hp
        }
        _ => kind.defence.into(),
    }
}

/// Returns the Attack of the realm's finished buildings in and beside a hex (X7).
pub fn of_outposts(turn: &Turn, realm: RealmId, hex: Hex) -> Exact {
    let state = &*turn.state;
    let near = state.grid.in_and_beside(hex).filter(|&near| state.controls(realm, near));
    let buildings = near.flat_map(|near| state.map[near].finished_buildings());
    of_buildings(&state.realms[realm], buildings, Role::Attacking, turn.rules)
}

/// Returns the total Attack or Defence of some of a realm's buildings, with the realm's effects counted.
pub fn of_buildings<'a>(
    realm: &Realm,
    buildings: impl Iterator<Item = &'a Building>,
    role: Role,
    rules: &Rules,
) -> Exact {
    let each = |building: &Building| match role {
        Role::Attacking => rules.building_types[building.kind].attack.into(),
        Role::Defending => building_defence(building, rules),
    };
    buildings.map(each).sum::<Exact>() * effect_factor(realm, role).max(Percent::NONE)
}

pub fn of_rebels(land: &Land, rules: &Rules) -> Exact {
    let walls: Exact = land.finished_buildings().map(|building| building_defence(building, rules)).sum();
    Exact::from(land.families.get()) * rules.settings.rebel_strength + walls
}

/// Returns the Defence of a realm's troops at home, not counting levies, and then that of its paid buildings (T4).
pub fn home_defence(turn: &Turn, id: RealmId) -> (Exact, Exact) {
    let realm = &turn.state.realms[id];
    let rules = turn.rules;
    let is_at_home = |unit: &&Unit| turn.state.is_in_own_land(id, unit, &rules.settings);
    let standing = realm.units.iter().filter(|unit| !unit.duty.is_levy()).filter(is_at_home);
    let troops = standing.map(|unit| of_troops(realm, unit, unit.on_guard(), Role::Defending, rules)).sum();
    let unpaid = &turn.agendas[id].unpaid_buildings;
    let paid = turn.state.controlled(id).flat_map(|land| {
        land.finished_buildings().filter(|building| unpaid.binary_search(&(land.hex, building.kind)).is_err())
    });
    (troops, of_buildings(realm, paid, Role::Defending, rules))
}
