//! This file reads the map from Hexes, Features and Buildings.

use super::reader::TableReader;
use crate::base::{Code, Fault, count, normalise};
use crate::game::state::Map;
use crate::tables::schema::codecs::HexNumber;
use crate::tables::schema::column;
use crate::tables::schema::tables::{BUILDINGS, FEATURES, HEXES};

pub fn read(reader: &mut TableReader) -> Map {
    let (_, gaps) = reader.entries(HEXES.sheet, column::HEX, &HexNumber);
    let rows = reader.rows_sound_in(&HEXES, &[column::HEX]);
    let lands = reader.unique(rows, column::HEX, |land| land.hex);
    for land in lands.iter().filter(|land| land.farmers() < 0) {
        if reader.is_sound_in(land.row, &[column::FAMILIES]) {
            let cause = format!(
                "{} more than the hex's {}",
                count(land.resource_workers, "Resource worker is", "Resource workers are"),
                count(land.families.get(), "family", "families")
            );
            reader.fault(
                land.row,
                column::RESOURCE_WORKERS,
                Fault::new(Code::Contradiction, cause, "lower it, or raise Families"),
            );
        }
    }
    let names = lands
        .iter()
        .filter(|land| !land.name.is_empty())
        .map(|land| (normalise(&land.name), land.hex))
        .collect();
    reader.context.register_hexes(lands.iter().map(|land| land.hex).collect(), gaps, names);

    let mut map = Map::new(lands);
    let features = reader.rows_sound_in(&FEATURES, &[column::FEATURE, column::HEX]);
    for (hex, feature) in
        reader.unique(features, column::FEATURE, |(hex, feature)| (*hex, feature.name.clone()))
    {
        map[hex].features.push(feature);
    }
    let buildings = reader.rows_sound_in(&BUILDINGS, &[column::HEX, column::TYPE]);
    for (hex, building) in reader.unique(buildings, column::TYPE, |(hex, building)| (*hex, building.kind)) {
        map[hex].buildings.push(building);
    }
    map
}
