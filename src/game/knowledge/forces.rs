//! Works out what a realm sees of other realms' troops, and what it knows of their wars and alliances.

use std::collections::{BTreeMap, BTreeSet};

use super::country::in_view;
use crate::base::{Exact, Hex, Name, RealmId, joined};
use crate::game::rules::Rules;
use crate::game::state::{Relation, Sighted, State, Unit, Wish};

/// Returns how some units of one realm look to another realm, which learns only their types and size band (P4).
pub fn sighted<'a>(
    units: impl Iterator<Item = &'a Unit>,
    (whose, hex): (RealmId, Hex),
    state: &State,
    rules: &Rules,
) -> Sighted {
    let mut kinds = BTreeSet::new();
    let mut men = Exact::ZERO;
    for unit in units {
        kinds.insert(rules.troop_types[unit.kind].loss_rank());
        men = men + unit.at_home();
    }
    Sighted {
        month: Some(state.month),
        hex,
        whose: state.realms[whose].name.clone(),
        kind: joined(kinds.into_iter().map(|(_, name)| name), "and").into(),
        size: rules.modifiers.band(rules.modifiers.size_of(men.floor())).size.clone(),
        ..Sighted::default()
    }
}

/// Returns the foreign troops that the realm sees now or saw earlier, with the latest sighting for each hex and realm.
pub fn sightings(state: &State, rules: &Rules, id: RealmId) -> Vec<Sighted> {
    if !rules.settings.war {
        return Vec::new();
    }
    let in_view = in_view(state, rules, id);
    let mut stacks: BTreeMap<(RealmId, Hex), Vec<&Unit>> = BTreeMap::new();
    for (other, realm) in state.realms.entries().filter(|&(other, _)| other != id) {
        for unit in realm.units.iter().filter(|unit| unit.at_home() > 0) {
            if let Some(hex) = realm.station(unit).filter(|hex| in_view.contains(hex)) {
                stacks.entry((other, hex)).or_default().push(unit);
            }
        }
    }
    let dated = |it: &Sighted| Sighted { month: it.month.or(Some(state.month)), ..it.clone() };
    let before = state.realms[id].sightings.iter().map(dated);
    let now = stacks.into_iter().map(|(place, units)| sighted(units.into_iter(), place, state, rules));
    let latest: BTreeMap<(Hex, Name), Sighted> =
        before.chain(now).map(|it| ((it.hex, it.whose.clone()), it)).collect();
    latest.into_values().collect()
}

/// Returns the relations that the `own` realms know of: every wish by or towards them, and the wars and alliances of
/// other realms, which the Gazette makes public.
pub fn known_relations(state: &State, rules: &Rules, own: &[RealmId]) -> Vec<Relation> {
    let known = |relation: &Relation| {
        let Relation { realm, towards, wish, .. } = *relation;
        let is_public = wish == Wish::War || [wish, state.wish(towards, realm)] == [Wish::Alliance; 2];
        if own.contains(&realm) || own.contains(&towards) {
            return (!relation.is_blank()).then(|| relation.clone());
        }
        is_public.then(|| Relation { realm, towards, wish, ..Relation::default() })
    };
    if rules.settings.war { state.relations.iter().filter_map(known).collect() } else { Vec::new() }
}
