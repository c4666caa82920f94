//! Holds everything that a map shows. The map's picture is drawn from an [`Atlas`] alone.

use std::collections::BTreeSet;

use super::war_marks::WarMarks;
use crate::base::{Hex, HexGrid, Morale, Name, TerrainId, Text, Ways};
use crate::game::campaign::CampaignData;
use crate::game::rules::Rules;
use crate::game::state::{Attitude, Feature, Land, Sighting};

/// Everything that one map shows. The map's picture is drawn from this alone.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// The campaign's name, such as "Saltmarch".
    pub title: String,
    /// The line that says whose map this is and of which month, such as "As Ada knows it, March 1247".
    pub subtitle: String,
    pub grid: HexGrid,
    /// The hexes to draw, each once and in any order. The picture is cropped to these hexes.
    pub tiles: Vec<AtlasTile>,
    pub war: WarMarks,
}

/// One hex of a map, with as much as the map's reader knows of it.
#[derive(Clone, Debug, Default)]
pub struct AtlasTile {
    pub hex: Hex,
    /// The hex's terrain. A hex with `None` is drawn as unexplored.
    pub ground: Option<AtlasTerrain>,
    pub ways: Ways,
    pub name: Text,
    pub owner: Option<Name>,
    pub is_capital: bool,
    pub morale: Option<Morale>,
    pub landmarks: Vec<Landmark>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct AtlasTerrain {
    pub name: Name,
    pub is_water: bool,
    /// The terrain that this one is Like, then the terrain which that one is Like, and so on.
    pub likes: Vec<Name>,
}

/// A feature as it is marked on a map.
#[derive(Clone, Debug)]
pub struct Landmark {
    pub name: Name,
    pub sign: FeatureSign,
}

/// The symbol that marks a feature on a map. The variants are in order of urgency, with the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FeatureSign {
    Hostile,
    Wary,
    Friendly,
    /// Nobody is known to live at the feature.
    Site,
    /// The feature is known to be in the hex, but has not been located.
    Rumoured,
    Cleared,
}

impl FeatureSign {
    /// Returns the symbol for a feature, given the Status and Attitude on a realm's Knowledge row.
    pub fn reported(status: Sighting, attitude: Option<Attitude>) -> Self {
        match (status, attitude) {
            (Sighting::Cleared, _) => Self::Cleared,
            (_, Some(Attitude::Hostile)) => Self::Hostile,
            (Sighting::Known, _) => Self::Rumoured,
            (_, Some(Attitude::Wary)) => Self::Wary,
            (_, Some(Attitude::Friendly)) => Self::Friendly,
            (_, None) => Self::Site,
        }
    }

    fn from_feature(feature: &Feature) -> Self {
        match (feature.attitude, feature.strength > 0) {
            (Attitude::Hostile, false) => Self::Cleared,
            (Attitude::Wary, false) => Self::Site,
            (attitude, _) => Self::reported(Sighting::Located, Some(attitude)),
        }
    }
}

impl Atlas {
    /// Makes the referee's map, which shows every secret.
    pub fn whole(campaign: &CampaignData) -> Self {
        let state = &campaign.state;
        let landmark = |feature: &Feature| Landmark {
            name: feature.name.clone(),
            sign: FeatureSign::from_feature(feature),
        };
        let tile = |land: &Land| {
            let owner = land.owner.map(|realm| &state.realms[realm]);
            AtlasTile {
                hex: land.hex,
                ground: Some(AtlasTerrain::new(land.terrain, &campaign.rules)),
                ways: land.ways,
                name: land.name.clone(),
                owner: owner.map(|realm| realm.name.clone()),
                is_capital: owner.is_some_and(|realm| realm.capital == Some(land.hex)),
                morale: owner.and(land.morale),
                landmarks: land.features.iter().map(landmark).collect(),
            }
        };
        Self {
            title: campaign.name.to_string(),
            subtitle: format!("The referee's map, {}", state.month_in_words()),
            grid: state.grid,
            tiles: state.map.lands().iter().map(tile).collect(),
            war: WarMarks::whole(campaign),
        }
    }

    /// Cuts the map down to the `home` hexes, those that border them, and any troops, march or battle nearby. The
    /// `named` hexes are kept too. A map with no home is left whole.
    pub(super) fn around(&self, home: &BTreeSet<Hex>, named: impl Iterator<Item = Hex>) -> Self {
        const NEARBY: i64 = 3;
        if home.is_empty() {
            return self.clone();
        }
        let mut kept = home.clone();
        kept.extend(home.iter().flat_map(|&hex| self.grid.neighbours(hex)).chain(named));
        let is_near = |&hex: &Hex| {
            home.contains(&hex) || home.iter().any(|&own| self.grid.distance(own, hex) <= NEARBY)
        };
        kept.extend(self.war.hexes().filter(is_near));
        Self {
            title: String::new(),
            subtitle: String::new(),
            grid: self.grid,
            tiles: self.tiles.iter().filter(|tile| kept.contains(&tile.hex)).cloned().collect(),
            war: self.war.within(|hex| kept.contains(&hex)),
        }
    }
}

impl AtlasTerrain {
    pub(super) fn new(id: TerrainId, rules: &Rules) -> Self {
        let likes = rules.terrain.lineage(id).skip(1).map(|like| like.name.clone()).collect();
        Self { name: rules.terrain[id].name.clone(), is_water: rules.terrain[id].is_water, likes }
    }
}
