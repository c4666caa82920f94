//! Works out what a realm knows of the map: the hexes in view as they are now, and the others as they were last seen.

use std::collections::BTreeSet;

use crate::base::{Hex, Name, RealmId};
use crate::game::rules::Rules;
use crate::game::state::{Attitude, Feature, Glimpse, Land, Sighting, State, ThreatSize};

pub struct KnownLand {
    pub hex: Hex,
    /// The hex's terrain and owner as last seen. It is `None` if the realm has only heard of a feature there.
    pub ground: Option<Glimpse>,
    pub features: Vec<FoundFeature>,
}

pub struct FoundFeature {
    pub name: Name,
    pub status: Sighting,
    pub attitude: Option<Attitude>,
    /// What was seen of the feature. The description is blank until `status` reaches `Sighting::Located`.
    pub seen: Glimpse,
}

/// Returns what a visitor would see this month of a hex, or of one of its features.
pub fn glimpse(state: &State, rules: &Rules, hex: Hex, feature: Option<&Name>) -> Glimpse {
    let land = &state.map[hex];
    let mut seen = Glimpse { month: Some(state.month), ..Glimpse::default() };
    if let Some(name) = feature {
        let feature = land.feature(name);
        seen.description = feature.map(|it| it.description.clone()).unwrap_or_default();
        seen.size = feature.filter(|it| it.is_threat()).map(|it| ThreatSize::from_strength(it.strength));
    } else {
        seen.terrain = Some(rules.terrain[land.terrain].name.clone());
        seen.ways = land.ways;
        seen.owner = land.owner.map(|owner| state.realms[owner].name.clone());
    }
    seen
}

/// Returns the hexes in and beside the realm's land and troops (X9). Some of them may be off the map.
pub fn in_view(state: &State, rules: &Rules, id: RealmId) -> BTreeSet<Hex> {
    let realm = &state.realms[id];
    let troops = realm.units.iter().filter(|unit| rules.settings.war && unit.men > 0);
    let posts = realm.hexes.iter().copied().chain(troops.filter_map(|unit| realm.station(unit)));
    posts.flat_map(|hex| state.grid.in_and_beside(hex)).collect()
}

/// Returns each hex that the realm knows anything about, in order of number.
pub fn known_lands(state: &State, rules: &Rules, id: RealmId) -> Vec<KnownLand> {
    let realm = &state.realms[id];
    let in_view = in_view(state, rules, id);
    let known: BTreeSet<Hex> = realm.knowledge.iter().map(|known| known.hex).chain(in_view.clone()).collect();
    let known_land = |land: &Land| KnownLand {
        hex: land.hex,
        ground: if in_view.contains(&land.hex) {
            Some(glimpse(state, rules, land.hex, None))
        } else {
            realm.report(land.hex, None).map(|report| report.seen.clone())
        },
        features: land.features.iter().filter_map(|feature| found(state, rules, id, land, feature)).collect(),
    };
    known.into_iter().filter_map(|hex| state.map.get(hex)).map(known_land).collect()
}

fn found(state: &State, rules: &Rules, id: RealmId, land: &Land, feature: &Feature) -> Option<FoundFeature> {
    let status = state.sighting(id, land, feature)?;
    let name = feature.name.clone();
    let report = state.realms[id].report(land.hex, Some(&name));
    let mut seen = match report {
        Some(report) if !land.is_in_plain_view(feature, id) => report.told(&rules.settings),
        _ => glimpse(state, rules, land.hex, Some(&name)),
    };
    if !rules.settings.hints {
        seen.size = None;
    }
    let attitude = report.map_or(Some(feature.attitude), |report| report.attitude);
    Some(FoundFeature { name, status, attitude, seen })
}
