//! The Terrain sheet.

use super::reader::Reader;
use crate::base::{List, TerrainId};
use crate::rules::Terrain;
use crate::schema::tables::TERRAIN;
use crate::state::Listing;

pub fn read(reader: &mut Reader) -> List<TerrainId, Terrain> {
    reader.listed(&TERRAIN, Listing::Terrain, |terrain| &terrain.name)
}
