//! Describes the hexes that a player owns or knows of, for the player's tables and map.

use std::collections::BTreeSet;

use super::atlas::{Atlas, AtlasTerrain, AtlasTile, FeatureSign, Landmark};
use super::values;
use super::war_marks::WarMarks;
use crate::base::{Hex, Hundredths, Month, Morale, Name, Percent, RealmId, Text, Ways};
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::{FoundFeature, KnownLand, KnownWorld, known_lands};
use crate::game::state::{ActiveEffect, Attitude, Glimpse, Land, Realm, Sighting, ThreatSize};

/// A hex that the player's realm owns, as a row of the player's Hexes sheet.
#[derive(Clone, Debug, Default)]
pub struct OwnHex {
    pub hex: Hex,
    pub name: Text,
    pub terrain: Name,
    pub ways: Ways,
    pub families: i64,
    pub resource_workers: i64,
    /// The hex's Subsistence and Resource values, with every effect applied.
    pub values: [Option<Hundredths>; 2],
    pub why: Text,
    pub morale: Option<Morale>,
    pub good_months: i64,
    pub unfed_months: i64,
    pub unstable_for: Option<i64>,
    pub rebellion_chance: Percent,
}

/// What a realm knows of a hex that it doesn't own, or of a feature anywhere, as a row of the player's Knowledge.
#[derive(Clone, Debug, Default)]
pub struct KnownHex {
    pub hex: Hex,
    pub terrain: Option<Name>,
    pub ways: Ways,
    pub owner: Option<Name>,
    pub feature: Option<Name>,
    /// How well the hex or feature is known. It is `None` for a hex that has only been seen across the border.
    pub status: Option<Sighting>,
    pub attitude: Option<Attitude>,
    /// How strong a located threat looked, if the Hints setting is on.
    pub size: Option<ThreatSize>,
    /// The hex's Subsistence and Resource values as they were reported to the realm.
    pub values: [Option<Hundredths>; 2],
    pub description: Text,
    /// The month in which the hex or feature was last seen, such as "March 1247".
    pub seen: Text,
}

pub(super) fn own_hex(land: &Land, realm: &Realm, lent: &[ActiveEffect], campaign: &CampaignData) -> OwnHex {
    let (values, why) = values::current_values(land, realm, lent, &campaign.rules);
    OwnHex {
        hex: land.hex,
        name: land.name.clone(),
        terrain: campaign.rules.terrain[land.terrain].name.clone(),
        ways: land.ways,
        families: land.families.get(),
        resource_workers: land.resource_workers,
        values,
        why: why.into(),
        morale: land.morale,
        good_months: land.good_months,
        unfed_months: land.unfed_months,
        unstable_for: land.unstable_for,
        rebellion_chance: land.rebellion_chance,
    }
}

pub(super) fn knowledge(campaign: &CampaignData, id: RealmId) -> Vec<KnownHex> {
    let realm = &campaign.state.realms[id];
    let mut rows = Vec::new();
    let when = |month: Option<Month>| {
        month.map(|month| campaign.state.calendar.in_words(month)).unwrap_or_default().into()
    };
    for KnownLand { hex, ground, features } in known_lands(&campaign.state, &campaign.rules, id) {
        let is_listed = ground.is_some() && !realm.hexes.contains(&hex);
        let Glimpse { month, terrain, owner, ways, .. } = ground.unwrap_or_default();
        let place = KnownHex { hex, terrain, owner, seen: when(month), ..KnownHex::default() };
        if is_listed {
            let report = realm.report(hex, None);
            let values = report.map(|report| report.values).unwrap_or_default();
            let description = report.map(|report| report.seen.description.clone()).unwrap_or_default();
            let status = report.map(|report| report.status);
            rows.push(KnownHex { ways, status, values, description, ..place.clone() });
        }
        rows.extend(features.into_iter().map(|FoundFeature { name, status, attitude, seen }| KnownHex {
            feature: Some(name),
            status: Some(status),
            attitude,
            size: seen.size,
            description: seen.description,
            seen: when(seen.month),
            ..place.clone()
        }));
    }
    rows
}

/// Makes a player's map from everything that any of the player's realms knows.
pub(super) fn atlas(campaign: &CampaignData, player: &Player, known: &KnownWorld, war: WarMarks) -> Atlas {
    let state = &known.state;
    let landmark = |found: &FoundFeature| Landmark {
        name: found.name.clone(),
        sign: FeatureSign::reported(found.status, found.attitude),
    };
    let ground = |name: Name| match known.rules.terrain.find(|terrain| terrain.name == name) {
        Some(id) => AtlasTerrain { name, ..AtlasTerrain::new(id, &known.rules) },
        None => AtlasTerrain { name, ..AtlasTerrain::default() },
    };
    let tile = |KnownLand { hex, ground: seen, features }: &KnownLand| {
        let land = &state.map[*hex];
        let Glimpse { terrain, owner, ways, .. } = seen.clone().unwrap_or_default();
        let ruler = land.owner.filter(|&owner| player.holds(owner)).map(|owner| &state.realms[owner]);
        AtlasTile {
            hex: *hex,
            ground: terrain.map(ground),
            ways,
            name: land.name.clone(),
            owner,
            is_capital: ruler.is_some_and(|realm| realm.capital == Some(*hex)),
            morale: ruler.and(land.morale),
            landmarks: features.iter().map(landmark).collect(),
        }
    };
    let mut shown = within_reach(campaign, player);
    shown.extend(war.hexes());
    shown.retain(|hex| known.lands.binary_search_by_key(hex, |land| land.hex).is_err());
    let unexplored = shown.into_iter().map(|hex| AtlasTile { hex, ..AtlasTile::default() });
    Atlas {
        title: campaign.name.to_string(),
        subtitle: format!("As {} knows it, {}", player.name, state.month_in_words()),
        grid: state.grid,
        tiles: known.lands.iter().map(tile).chain(unexplored).collect(),
        war,
    }
}

/// Returns the hexes that an expedition can reach. The map shows them so that the player can read their numbers.
fn within_reach(campaign: &CampaignData, player: &Player) -> BTreeSet<Hex> {
    /// The furthest distance shown, in hexes. With more, the realm itself would be a speck on its map.
    const MOST_STEPS: i64 = 8;
    let state = &campaign.state;
    let mut ring: BTreeSet<Hex> =
        player.realms.iter().flat_map(|&realm| state.controlled_hexes(realm)).collect();
    let mut reached = ring.clone();
    for _ in 0..campaign.rules.settings.expedition_range.min(MOST_STEPS) {
        let neighbours = ring.into_iter().flat_map(|hex| state.grid.neighbours(hex));
        ring = neighbours.filter(|&hex| reached.insert(hex)).collect();
    }
    reached.retain(|&hex| state.map.get(hex).is_some());
    reached
}
