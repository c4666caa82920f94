//! This file reads the map from Hexes, Features and Buildings.

use super::reader::TableReader;
use crate::base::{Code, Fault, count, normalise};
use crate::game::state::Map;
use crate::tables::schema::codecs::HexNumber;
use crate::tables::schema::column;
use crate::tables::schema::tables::{BUILDINGS, FEATURES, HEXES};

/// Registers the map's hex numbers. This comes before the rules are read, since a consequence may name a hex.
pub fn register_numbers(reader: &mut TableReader) {
    let (mut hexes, broken) = reader.read_column(HEXES.sheet, column::HEX, &HexNumber);
    hexes.sort_unstable();
    reader.context.register_hexes(hexes, broken);
}

pub fn read(reader: &mut TableReader) -> Map {
    let rows = reader.rows_valid_in(&HEXES, &[column::HEX]);
    let lands = reader.unique(rows, column::HEX, |land| land.hex);
    for land in &lands {
        if land.farmers() < 0 && reader.is_valid_in(land.row, &[column::FAMILIES]) {
            let cause = format!(
                "{} more than the hex's {}",
                count(land.resource_workers, "Resource worker is", "Resource workers are"),
                count(land.families.get(), "family", "families")
            );
            let fault = Fault::new(Code::Contradiction, cause, "lower it, or raise Families");
            reader.error(land.row, column::RESOURCE_WORKERS, fault);
        }
    }
    let names = lands
        .iter()
        .filter(|land| !land.name.is_empty())
        .map(|land| (normalise(&land.name), land.hex))
        .collect();
    reader.context.settle_hexes(lands.iter().map(|land| land.hex).collect(), names);

    let mut map = Map::new(lands);
    for (hex, feature) in reader.unique_rows(&FEATURES, column::FEATURE, |(hex, it)| (*hex, it.name.clone()))
    {
        map[hex].features.push(feature);
    }
    for (hex, building) in reader.unique_rows(&BUILDINGS, column::TYPE, |(hex, it)| (*hex, it.kind)) {
        map[hex].buildings.push(building);
    }
    map
}
