//! The land as a realm knows it: as it is where its people live, and as it was where they have been.

use std::collections::BTreeSet;

use crate::base::{Hex, Name, RealmId};
use crate::game::rules::Rules;
use crate::game::state::{Attitude, Feature, Glimpse, Land, Sighting, State};

pub struct KnownLand {
    pub hex: Hex,
    /// None if there is only a rumour of a feature there.
    pub ground: Option<Glimpse>,
    pub features: Vec<FoundFeature>,
}

pub struct FoundFeature {
    pub name: Name,
    pub status: Sighting,
    pub attitude: Option<Attitude>,
    /// With no description until it is located.
    pub seen: Glimpse,
}

/// What someone would see this month of a hex, or of one of its features.
pub fn glimpse(state: &State, rules: &Rules, hex: Hex, feature: Option<&Name>) -> Glimpse {
    let (land, now) = (&state.map[hex], Glimpse { month: Some(state.month), ..Glimpse::default() });
    match feature {
        Some(name) => Glimpse {
            description: land.feature(name).map(|it| it.description.clone()).unwrap_or_default(),
            ..now
        },
        None => Glimpse {
            terrain: Some(rules.terrain[land.terrain].name.clone()),
            owner: land.owner.map(|owner| state.realms[owner].name.clone()),
            ..now
        },
    }
}

/// The hexes in and beside its land and its troops, whether or not they are on the map (X9).
pub fn in_view(state: &State, rules: &Rules, id: RealmId) -> BTreeSet<Hex> {
    let realm = &state.realms[id];
    let troops = realm.units.iter().filter(|unit| rules.settings.war && unit.men > 0);
    let posts = realm.hexes.iter().copied().chain(troops.filter_map(|unit| realm.station(unit)));
    posts.flat_map(|hex| state.grid.in_and_beside(hex)).collect()
}

/// Each hex that the realm knows anything of, by number.
pub fn known_lands(state: &State, rules: &Rules, id: RealmId) -> Vec<KnownLand> {
    let realm = &state.realms[id];
    let in_view = in_view(state, rules, id);
    let known: BTreeSet<Hex> = realm.knowledge.iter().map(|known| known.hex).chain(in_view.clone()).collect();
    let known_land = |land: &Land| KnownLand {
        hex: land.hex,
        ground: match in_view.contains(&land.hex) {
            true => Some(glimpse(state, rules, land.hex, None)),
            false => realm.report(land.hex, None).map(|report| report.seen.clone()),
        },
        features: land.features.iter().filter_map(|feature| found(state, rules, id, land, feature)).collect(),
    };
    known.into_iter().filter_map(|hex| state.map.get(hex)).map(known_land).collect()
}

fn found(state: &State, rules: &Rules, id: RealmId, land: &Land, feature: &Feature) -> Option<FoundFeature> {
    let (status, name) = (state.sighting(id, land, feature)?, feature.name.clone());
    let report = state.realms[id].report(land.hex, Some(&name));
    let seen = match report.filter(|_| !land.is_in_plain_view(feature, id)) {
        Some(report) => report.told(),
        None => glimpse(state, rules, land.hex, Some(&name)),
    };
    let attitude = report.map_or(Some(feature.attitude), |report| report.attitude);
    Some(FoundFeature { name, status, attitude, seen })
}
