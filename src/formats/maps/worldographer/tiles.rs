//! Reads the hexes of one Worldographer level. Each `tilerow` element is really a column, with one line to a hex.

use std::collections::{BTreeMap, HashMap};

use super::unpacking::damaged;
use crate::base::{count, quoted};
use crate::formats::maps::chart::{ChartTile, Spot};
use crate::formats::maps::map_fault::{MOST_THINGS, MapFault};
use crate::formats::maps::words::{Cover, label};

/// The terrain that each number in a `tilerow` stands for. A Blank hex has None.
#[derive(Default)]
pub struct TerrainLookup(HashMap<i64, Option<Cover>>);

impl TerrainLookup {
    /// Parses the text of `terrainmap`, in which names and numbers alternate with tabs between them.
    pub fn read(text: &str, line: usize) -> Result<Self, MapFault> {
        let mut fields = text.trim().split('\t');
        let mut covers = HashMap::new();
        while let Some(name) = fields.next().filter(|name| !name.is_empty()) {
            let number = fields.next().and_then(|number| number.trim().parse().ok());
            let number =
                number.ok_or_else(|| damaged(line, format!("the terrain {} has no number", quoted(name))))?;
            let name = without_folder(name);
            covers.insert(number, label(name).and_then(|name| Cover::named(name.as_str())));
            if covers.len() > MOST_THINGS {
                return Err(MapFault::too_many("terrains"));
            }
        }
        Ok(Self(covers))
    }
}

/// Drops the folder from a name, since `Classic/Hills` and `Isometric/Hills` differ only in how they are drawn.
pub fn without_folder(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name).trim()
}

#[derive(Default)]
pub struct MapLevel {
    /// The level's name, such as `WORLD` or `KINGDOM`.
    pub name: String,
    /// The numbers of columns and rows that have been read so far.
    pub size: Spot,
    /// The numbers of columns and rows that the file says the level has.
    pub stated_size: Option<(i64, i64)>,
    /// The level's hexes, by column and row counted from 0.
    pub tiles: BTreeMap<Spot, ChartTile>,
    /// The number of hexes that are drawn with ice over their terrain.
    pub icy: usize,
    /// Whether the level has too many hexes. The rest are skipped without an error, as another level may be imported.
    pub is_too_large: bool,
}

impl MapLevel {
    /// Checks that the level has the size that the file states. Call this once all its columns have been read.
    pub fn check_size(&self, line: usize) -> Result<(), MapFault> {
        let (columns, rows) = self.size;
        match self.stated_size {
            Some((wide, high)) if (wide, high) != (columns.into(), rows.into()) && !self.is_too_large => {
                let cause =
                    format!("the map says that it is {wide} by {high} hexes, and has {columns} by {rows}");
                Err(damaged(line, cause))
            }
            _ => Ok(()),
        }
    }

    /// Adds the hexes in the text of one `tilerow`. `line` is the line of the file on which that text begins.
    pub fn add_column(&mut self, text: &str, line: usize, terrains: &TerrainLookup) -> Result<(), MapFault> {
        let (column, height) = self.size;
        let mut rows = 0;
        for (line, tile) in (line..).zip(text.lines()).filter(|(_, tile)| !tile.trim().is_empty()) {
            self.is_too_large |= self.tiles.len() == MOST_THINGS;
            if self.is_too_large {
                return Ok(());
            }
            // The fields are terrain, elevation, ice and GM only, and then the hex's resources and colour.
            let mut fields = tile.split_whitespace();
            let terrain = fields.next().unwrap_or_default();
            let cover = terrain.parse().ok().and_then(|number| terrains.0.get(&number)).ok_or_else(|| {
                let place = format!("hex {} down in column {} from the left", rows + 1, column + 1);
                let terrain = quoted(terrain);
                damaged(line, format!("{place} has the terrain {terrain}, which the map doesn't list"))
            })?;
            let [is_icy, is_secret] =
                [fields.nth(1), fields.next()].map(|flag| matches!(flag, Some("1" | "true")));
            self.icy += usize::from(is_icy);
            let tile = ChartTile { cover: cover.clone(), is_secret, ..ChartTile::default() };
            self.tiles.insert((column, rows), tile);
            rows += 1;
        }
        if rows == 0 || column > 0 && rows != height {
            let others =
                if column > 0 { format!(", and those before it have {height}") } else { String::new() };
            let hexes = count(rows.into(), "hex", "hexes");
            return Err(damaged(line, format!("column {} from the left has {hexes}{others}", column + 1)));
        }
        self.size = (column + 1, rows);
        Ok(())
    }
}
