//! These types hold the map: its hexes, with their features and buildings.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::hex_index::HexIndex;
use super::tally::Tally;
use crate::base::{
    BuildingTypeId, Hex, Hundredths, Month, Morale, Name, Percent, RealmId, RowId, TerrainId, Text, Ways,
    words,
};
use crate::game::rules::{Consequences, Settings, Visibility, Yield};

/// One hex of the map and everything in it, which is a row of the Hexes sheet with its features and buildings.
#[derive(Clone, Debug, Default)]
pub struct Land {
    pub row: RowId,
    pub hex: Hex,
    pub name: Text,
    pub terrain: TerrainId,
    pub ways: Ways,
    pub owner: Option<RealmId>,
    pub families: Tally,
    pub resource_workers: i64,
    /// The hex's value for each [`Yield`]. A value is `None` until it is first needed and rolled (E5).
    pub values: [Option<Hundredths>; 2],
    /// The hex's morale, which is `Some` for every owned hex.
    pub morale: Option<Morale>,
    pub good_months: i64,
    pub unfed_months: i64,
    pub grievance_months: i64,
    pub unstable_for: Option<i64>,
    pub rebellion_chance: Percent,
    /// The month in which the hex was last sacked (W14).
    pub sacked: Option<Month>,
    /// The hex's features, sorted by name.
    pub features: Vec<Feature>,
    /// The hex's buildings, finished or not, sorted by type.
    pub buildings: Vec<Building>,
}

impl Land {
    pub fn controller(&self) -> Option<RealmId> {
        if self.morale == Some(Morale::Rebellious) { None } else { self.owner }
    }

    pub fn farmers(&self) -> i64 {
        self.families.get() - self.resource_workers
    }

    pub fn value(&self, of: Yield) -> Option<Hundredths> {
        self.values[of as usize]
    }

    /// Returns how many more families fit in the hex (N4).
    pub fn room(&self, settings: &Settings) -> i64 {
        (settings.families_per_hex - self.families.get()).max(0)
    }

    pub fn feature(&self, name: &Name) -> Option<&Feature> {
        self.features.iter().find(|feature| feature.name == *name)
    }

    /// Returns whether the realm sees the feature without searching, as it does an Obvious one in its own hex (X9).
    pub fn is_in_plain_view(&self, feature: &Feature, realm: RealmId) -> bool {
        self.owner == Some(realm) && feature.visibility == Visibility::Obvious
    }

    pub fn threats(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().filter(|feature| feature.is_threat())
    }

    pub fn finished_buildings(&self) -> impl Iterator<Item = &Building> {
        self.buildings.iter().filter(|building| building.months_left == 0)
    }
}

words! {
    Attitude { Wary = "Wary", Friendly = "Friendly", Hostile = "Hostile" }
}

#[derive(Clone, Debug, Default)]
pub struct Feature {
    pub row: RowId,
    pub name: Name,
    pub visibility: Visibility,
    pub attitude: Attitude,
    pub strength: i64,
    pub description: Text,
    /// What a realm gets for clearing the feature. `each_month` goes to every realm in contact with it (X10).
    pub reward: Consequences,
    pub each_month: Consequences,
}

impl Feature {
    /// Returns whether the feature is Hostile and has any Strength left (G6).
    pub fn is_threat(&self) -> bool {
        self.attitude == Attitude::Hostile && self.strength > 0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Building {
    pub row: RowId,
    pub kind: BuildingTypeId,
    /// The months of work that remain, which is 0 once the building is finished.
    pub months_left: i64,
    /// The building's HP. `None` means the usual HP of its type.
    pub hp: Option<i64>,
}

/// Every hex, in order of number. Indexing can't panic, since each hex that a row names is checked as it is read.
#[derive(Clone, Debug, Default)]
pub struct Map {
    lands: Vec<Land>,
    /// The position of each hex in `lands`. Copies of the map share the index, since hexes are never added or removed.
    index: Arc<HexIndex>,
    /// The lowest column and row, and the highest. A map made by [`Self::part`] keeps the corners of the whole map.
    corners: [Hex; 2],
}

impl Map {
    pub fn new(mut lands: Vec<Land>) -> Self {
        lands.sort_by_key(|land| land.hex);
        let hexes = || lands.iter().map(|land| land.hex);
        let corner = |pick: fn(u16, u16) -> u16| {
            hexes().reduce(|a, b| Hex { column: pick(a.column, b.column), row: pick(a.row, b.row) })
        };
        let corners = [corner(u16::min), corner(u16::max)].map(Option::unwrap_or_default);
        Self { index: Arc::new(HexIndex::new(hexes(), corners)), corners, lands }
    }

    /// Returns a map that has only `lands`, such as the hexes that one player knows, but keeps this map's corners.
    pub fn part(&self, lands: Vec<Land>) -> Self {
        Self { corners: self.corners, ..Self::new(lands) }
    }

    pub fn middle(&self) -> Hex {
        let [first, last] = self.corners;
        Hex { column: first.column.midpoint(last.column), row: first.row.midpoint(last.row) }
    }

    /// Returns whether the hex is within the rectangle that holds the map. Every realm knows that rectangle.
    pub fn spans(&self, hex: Hex) -> bool {
        let [first, last] = self.corners;
        (first.column..=last.column).contains(&hex.column) && (first.row..=last.row).contains(&hex.row)
    }

    #[inline]
    pub fn get(&self, hex: Hex) -> Option<&Land> {
        self.index.get(hex).map(|position| &self.lands[position])
    }

    pub fn lands(&self) -> &[Land] {
        &self.lands
    }

    /// Returns a hex's place in [`Self::lands`], if it is on the map.
    #[inline]
    pub fn place_of(&self, hex: Hex) -> Option<usize> {
        self.index.get(hex)
    }

    #[inline]
    fn position(&self, hex: Hex) -> usize {
        self.index.get(hex).expect("a campaign names only hexes on its map")
    }
}

impl Index<Hex> for Map {
    type Output = Land;

    #[inline]
    fn index(&self, hex: Hex) -> &Land {
        &self.lands[self.position(hex)]
    }
}

impl IndexMut<Hex> for Map {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut Land {
        let position = self.position(hex);
        &mut self.lands[position]
    }
}
