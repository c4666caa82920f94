//! Reads a map from a sheet that has a terrain's name in each cell. Cell A1 is hex 0101.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::chart::{Chart, ChartTile, Mark, MarkKind, Omission};
use super::map_fault::{MOST_FAULTS, MOST_THINGS, MapFault};
use super::words::{Cover, is_terrain, label};
use crate::base::{Address, Code, Fault, tidy};
use crate::formats::grid::{Grid, Sheet, Value};

/// A workbook that has both of these sheets is one of the program's own, and not a map.
const CAMPAIGN_SHEETS: [&str; 2] = ["Realms", "Hexes"];

pub fn read(grid: &Grid) -> Result<Chart, Vec<MapFault>> {
    if CAMPAIGN_SHEETS.iter().all(|ours| grid.sheet(ours).is_some()) {
        return Err(MapFault::not_a_map("this is a campaign's or a player's workbook, and not a map").into());
    }
    let is_filled = |sheet: &&Sheet| sheet.rows.iter().any(|row| row.is_filled());
    let mut filled: Vec<&Sheet> = grid.sheets.iter().filter(is_filled).collect();
    filled.sort_by_cached_key(|sheet| {
        (!sheet.name.trim().eq_ignore_ascii_case("Map"), sheet.is_hidden, Reverse(terrains_on(sheet)))
    });
    let Some((sheet, others)) = filled.split_first() else {
        return Err(MapFault::not_a_map("no cell has anything in it").into());
    };

    let mut chart = Chart::default();
    others.iter().for_each(|other| chart.left_out.name(Omission::OtherSheet, other.name.clone()));
    chart.left_out.add(Omission::Note, sheet.notes.len());
    let merges: HashMap<Address, _> = sheet.merges.iter().map(|span| (span.first, *span)).collect();
    let mut covers = HashMap::new();
    let mut faults = Vec::new();
    let mut hexes = 0;
    for (address, cell) in sheet.cells().filter(|(_, cell)| !cell.value.is_blank()) {
        let text = match text_of(&cell.value) {
            Ok(text) => text,
            Err(fault) => {
                faults.push(MapFault::InCell(sheet.name.clone(), address, fault));
                if faults.len() == MOST_FAULTS {
                    break;
                }
                continue;
            }
        };
        let merge = merges.get(&address);
        hexes += merge.map_or(1, |span| span.size());
        if hexes > MOST_THINGS as u64 {
            return Err(MapFault::too_many("hexes").into());
        }
        let (terrain, name) = split_label(&text);
        let cover = covers.entry(terrain.to_owned()).or_insert_with(|| Cover::named(terrain));
        let cover = if terrain.is_empty() { None } else { cover.as_ref() };
        let mut marks: Vec<Mark> = label(name).map(MarkKind::Label).map(Mark::public).into_iter().collect();
        if cover.is_none() && marks.is_empty() {
            chart.left_out.add(Omission::BlankHex, 1);
            continue;
        }
        for Address { row, column } in merge.map_or(vec![address], |span| span.cells().collect()) {
            let marks = std::mem::take(&mut marks);
            let tile = ChartTile { cover: cover.cloned(), marks, ..ChartTile::default() };
            // A spreadsheet may keep the values of cells that a merge covers, but doesn't show them, so the merge wins.
            chart.tiles.entry((i32::from(column) + 1, row as i32 + 1)).or_insert(tile);
        }
    }
    if faults.is_empty() { Ok(chart) } else { Err(faults) }
}

/// Counts the terrain names in a sheet's first 1,000 filled cells, which tells a map from a title page or a key.
fn terrains_on(sheet: &Sheet) -> usize {
    let filled = sheet.cells().filter(|(_, cell)| cell.is_filled());
    filled.take(1_000).filter(|(_, cell)| is_terrain(&cell.value.as_text())).count()
}

fn text_of(value: &Value) -> Result<String, Fault> {
    value.check_readable("terrain")?;
    let text = tidy(&value.as_text());
    if matches!(value, Value::Text(_)) && !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(text);
    }
    let cure = "type a name like Forest. A1 is hex 0101, so delete any row or column of headings";
    Err(Fault::about_value(Code::BadMap, value, "is not a terrain's name", cure))
}

/// Splits a cell's text, such as `Forest "Darkwood"`, into a terrain and a label. The label may be empty.
fn split_label(text: &str) -> (&str, &str) {
    let parts = text.strip_suffix(['"', '”']).and_then(|text| text.split_once(['"', '“']));
    parts.map_or((text, ""), |(terrain, label)| (terrain.trim(), label))
}
