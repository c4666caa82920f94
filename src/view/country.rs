//! The land as a player knows it.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Hex, Hundredths, Morale, Name, Percent, RealmId, Text};
use crate::campaign::{Campaign, Player};
use crate::state::{Action, Attitude, Feature, Land, Sighting, State};
use super::atlas::{Atlas, Ground, Landmark, Sign, Tile};

/// A hex that the realm owns.
#[derive(Clone, Debug, Default)]
pub struct OwnHex {
    pub hex: Hex,
    pub name: Text,
    pub terrain: Name,
    pub families: i64,
    pub resource_workers: i64,
    pub values: [Option<Hundredths>; 2],
    pub morale: Option<Morale>,
    pub good_months: i64,
    pub unfed_months: i64,
    pub unstable_for: Option<i64>,
    pub rebellion_chance: Percent,
}

/// What a realm knows of a hex beyond its own, or of a feature anywhere.
#[derive(Clone, Debug, Default)]
pub struct KnownHex {
    pub hex: Hex,
    pub terrain: Option<Name>,
    pub owner: Option<Name>,
    pub feature: Option<Name>,
    /// None for a hex that it has only seen over the border.
    pub status: Option<Sighting>,
    pub attitude: Option<Attitude>,
    /// As reported.
    pub values: [Option<Hundredths>; 2],
    pub description: Text,
}

pub(super) fn own_hex(land: &Land, campaign: &Campaign) -> OwnHex {
    OwnHex {
        hex: land.hex,
        name: land.name.clone(),
        terrain: campaign.rules.terrain[land.terrain].name.clone(),
        families: land.families.get(),
        resource_workers: land.resource_workers,
        values: land.values,
        morale: land.morale,
        good_months: land.good_months,
        unfed_months: land.unfed_months,
        unstable_for: land.unstable_for,
        rebellion_chance: land.rebellion_chance,
    }
}

/// Each hex that the realm knows anything of, and whether it has seen the ground: it owns it,
/// borders it or has sent someone. A rumour of a feature shows no more than the feature.
fn known_lands(state: &State, id: RealmId) -> impl Iterator<Item = (&Land, bool)> {
    let realm = &state.realms[id];
    let near = realm.hexes.iter().flat_map(|&hex| state.grid.neighbours(hex).chain([hex]));
    let visited = realm.knowledge.iter().filter(|known| known.feature.is_none()).map(|known| known.hex);
    let seen: BTreeSet<Hex> = near.chain(visited).collect();
    let known: BTreeSet<Hex> = realm.knowledge.iter().map(|known| known.hex).chain(seen.clone()).collect();
    known.into_iter().filter_map(move |hex| Some((state.map.get(hex)?, seen.contains(&hex))))
}

/// The features that the realm has found, each with its attitude as last seen.
fn found<'a>(
    state: &'a State,
    id: RealmId,
    land: &'a Land,
) -> impl Iterator<Item = (&'a Feature, Sighting, Option<Attitude>)> {
    land.features.iter().filter_map(move |feature| {
        let status = state.sighting(id, land, feature)?;
        // With no report it is an Obvious feature at home, which is seen every day.
        let report = state.realms[id].report(land.hex, Some(&feature.name));
        Some((feature, status, report.map_or(Some(feature.attitude), |report| report.attitude)))
    })
}

pub(super) fn knowledge(campaign: &Campaign, id: RealmId) -> Vec<KnownHex> {
    let state = &campaign.state;
    let mut rows = Vec::new();
    for (land, is_seen) in known_lands(state, id) {
        let place = KnownHex {
            hex: land.hex,
            terrain: is_seen.then(|| campaign.rules.terrain[land.terrain].name.clone()),
            owner: land.owner.filter(|_| is_seen).map(|owner| state.realms[owner].name.clone()),
            ..KnownHex::default()
        };
        if is_seen && land.owner != Some(id) {
            let report = state.realms[id].report(land.hex, None);
            let values = report.map(|report| report.values).unwrap_or_default();
            rows.push(KnownHex { status: report.map(|report| report.status), values, ..place.clone() });
        }
        rows.extend(found(state, id, land).map(|(feature, status, attitude)| KnownHex {
            feature: Some(feature.name.clone()),
            status: Some(status),
            attitude,
            description: if status > Sighting::Known { feature.description.clone() } else { Text::default() },
            ..place.clone()
        }));
    }
    rows
}

/// All that the player's realms know between them.
pub(super) fn atlas(campaign: &Campaign, player: &Player) -> Atlas {
    let state = &campaign.state;
    let mut tiles: BTreeMap<Hex, Tile> = BTreeMap::new();
    for &id in &player.realms {
        for (land, is_seen) in known_lands(state, id) {
            let tile = tiles.entry(land.hex).or_insert_with(|| Tile { hex: land.hex, ..Tile::default() });
            if is_seen {
                tile.ground = Some(Ground::of(land, campaign));
                tile.owner = land.owner.map(|owner| state.realms[owner].name.clone());
            }
            if land.owner == Some(id) {
                (tile.name, tile.morale) = (land.name.clone(), land.morale);
                tile.is_capital = state.realms[id].capital == Some(land.hex);
            }
            for (feature, status, attitude) in found(state, id, land) {
                if !tile.landmarks.iter().any(|landmark| landmark.name == feature.name) {
                    let sign = Sign::reported(status, attitude);
                    tile.landmarks.push(Landmark { name: feature.name.clone(), sign });
                }
            }
        }
    }
    Atlas {
        title: campaign.name.to_string(),
        subtitle: format!("As {} knows it, {}", player.name, state.month.in_words()),
        grid: state.grid,
        tiles: tiles.into_values().collect(),
    }
}

impl Player {
    pub fn realms_heard_of(&self, campaign: &Campaign) -> Vec<Name> {
        self.known_realms(&campaign.state, &atlas(campaign, self))
    }

    /// Their own realms, and then those on their map, in their orders or at the end of their voyages.
    pub(super) fn known_realms(&self, state: &State, atlas: &Atlas) -> Vec<Name> {
        let name = |realm: RealmId| &state.realms[realm].name;
        let orders = self.realms.iter().flat_map(|&realm| &state.realms[realm].orders);
        let sent_to = orders.filter_map(|order| match order.action {
            Action::Send { to, .. } => Some(to),
            _ => None,
        });
        let colonies = state
            .voyages
            .iter()
            .filter(|voyage| self.holds(voyage.corporation))
            .flat_map(|voyage| voyage.colony);
        let seen = atlas.tiles.iter().flat_map(|tile| &tile.owner);
        let others: BTreeSet<&Name> = sent_to.chain(colonies).map(name).chain(seen).collect();
        let own: Vec<&Name> = self.realms.iter().copied().map(name).collect();
        own.iter().copied().chain(others.into_iter().filter(|other| !own.contains(other))).cloned().collect()
    }
}
