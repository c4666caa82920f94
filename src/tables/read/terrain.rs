//! The Terrain sheet.

use super::reader::TableReader;
use crate::base::{Code, Fault, Id, List, TerrainId};
use crate::game::rules::Terrain;
use crate::game::state::Listing;
use crate::tables::schema::column;
use crate::tables::schema::tables::TERRAIN;

pub fn read(reader: &mut TableReader) -> List<TerrainId, Terrain> {
    let mut all: List<TerrainId, Terrain> =
        reader.listed(&TERRAIN, Listing::Terrain, |terrain| &terrain.name);
    // A name in a merged cell is a fault, and leaves an id with no row, so the Like cells can't be followed.
    if all.iter().any(|terrain| terrain.like.is_some_and(|like| like.index() >= all.iter().len())) {
        return all;
    }
    for id in all.follow_likes() {
        let Terrain { row, name, like, .. } = &all[id];
        let cause = match like.filter(|&like| like != id) {
            None => format!("{name} is like itself, so nothing fills its blank cells"),
            Some(like) => format!("{name} is like {}, whose Like leads back to {name}", all[like].name),
        };
        let cure = "name a terrain whose cells are filled in, such as Plains, or clear this Like";
        reader.fault(*row, column::LIKE, Fault::new(Code::Contradiction, cause, cure));
    }
    all
}
