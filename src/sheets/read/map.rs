//! Hexes, Features and Buildings.

use super::reader::Reader;
use crate::base::{count, normalise};
use crate::fault::{Code, Fault};
use crate::schema::codecs::HexNumber;
use crate::schema::tables::{BUILDINGS, FEATURES, HEXES};
use crate::state::Map;

pub fn read(reader: &mut Reader) -> Map {
    let (_, gaps) = reader.entries(HEXES.sheet, "Hex", &HexNumber);
    let rows = reader.rows_sound_in(&HEXES, &["Hex"]);
    let lands = reader.unique(rows, "Hex", |land| land.hex);
    for land in lands.iter().filter(|land| land.farmers() < 0) {
        if reader.is_sound_in(land.row, &["Families"]) {
            let cause = format!(
                "{} more than the hex's {}",
                count(land.resource_workers, "Resource worker is", "Resource workers are"),
                count(land.families.get(), "family", "families")
            );
            reader.fault(
                land.row,
                "Resource workers",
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
    let features = reader.rows_sound_in(&FEATURES, &["Feature", "Hex"]);
    for (hex, feature) in reader.unique(features, "Feature", |(hex, feature)| (*hex, feature.name.clone())) {
        map[hex].features.push(feature);
    }
    let buildings = reader.rows_sound_in(&BUILDINGS, &["Hex", "Type"]);
    for (hex, building) in reader.unique(buildings, "Type", |(hex, building)| (*hex, building.kind)) {
        map[hex].buildings.push(building);
    }
    map
}
