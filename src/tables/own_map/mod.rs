//! Opens the referee's own map for a new campaign. A list of hexes is read here, since its columns mean what those of
//! Hexes do. Every other kind of map is read by `formats::maps`.

mod hex_numbers;
mod list;
mod list_columns;
mod opened;
mod own_columns;
mod owners;
#[cfg(test)]
mod tests;

pub use opened::OwnMap;
pub use own_columns::OwnColumns;

use std::cmp::Reverse;
use std::path::Path;

use super::schema::tables::{HEXES, REALMS};
use crate::base::Failure;
use crate::formats::grid::{Grid, Sheet};
use crate::formats::maps::{self, Imported, MOST_THINGS, MapFault, MapFaults, MapFile};
use crate::formats::{ExpectedSheet, bytes_of};
use crate::game::rules::Rules;
use list_columns::{ListColumns, ListField};

pub fn open(path: &Path, rules: Rules) -> Result<OwnMap, Failure> {
    if path.exists() && !path.is_file() {
        return Err(MapFault::not_a_map("this is not a file").about(path.display()).into());
    }
    read(path, &bytes_of(path)?, rules)
}

/// Reads a map, whose format is told from its bytes. `path` only tells CSV from other text, and is named in messages.
pub fn read(path: &Path, bytes: &[u8], rules: Rules) -> Result<OwnMap, Failure> {
    read_any_kind(path, bytes, rules).map_err(|faults| faults.about(path))
}

fn read_any_kind(path: &Path, bytes: &[u8], rules: Rules) -> Result<OwnMap, MapFaults> {
    let expected = ExpectedSheet { name: HEXES.sheet, headers: ListField::usual_headers() };
    let file = MapFile::decode(path, bytes, Some(&expected))?;
    if let MapFile::Cells(grid) = &file
        && let Some((sheet, columns)) = find_list(grid)
    {
        if grid.sheet(REALMS.sheet).is_some() && columns.are_the_programs(sheet) {
            return Err(
                MapFault::not_a_map("this is a campaign's or a player's workbook, and not a map").into()
            );
        }
        return list::read(path, grid, sheet, &columns, rules);
    }
    let Imported { territory, rules, warnings, .. } = maps::import(path, &file.into_chart()?, rules)?;
    Ok(OwnMap { territory, rules, own_columns: OwnColumns::default(), warnings })
}

/// Returns the workbook's longest list of hexes, unless it has a grid of terrains that is more than twice as large.
fn find_list(grid: &Grid) -> Option<(&Sheet, ListColumns)> {
    let mut lists = Vec::new();
    let mut others = Vec::new();
    for sheet in &grid.sheets {
        match ListColumns::find(sheet) {
            Some(columns) => lists.push((sheet, columns)),
            None => others.push(sheet),
        }
    }
    let hexes =
        |(sheet, columns): &(&Sheet, ListColumns)| if columns.are_enough() { sheet.rows.len() } else { 0 };
    let list =
        lists.into_iter().min_by_key(|list| (hexes(list) == 0, list.0.is_hidden, Reverse(hexes(list))))?;
    let terrains = |sheet: &&Sheet| {
        sheet.cells().take(MOST_THINGS).filter(|(_, cell)| maps::is_terrain(&cell.value.as_text())).count()
    };
    let is_ours = list.1.are_the_programs(list.0);
    (is_ours || others.iter().all(|other| terrains(other) <= 2 * hexes(&list))).then_some(list)
}
