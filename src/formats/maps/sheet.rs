//! Reads a map from a sheet that has a terrain's name in each cell. With no headings, cell A1 is hex 0101.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::chart::{Chart, ChartTile, Mark, MarkKind, Omission};
use super::headings::{Headings, line_number};
use super::map_fault::{MOST_THINGS, MapFault, MapFaults};
use super::words::{Cover, is_terrain, label};
use crate::base::{Address, Code, Fault, Name, tidy};
use crate::formats::grid::{Grid, Sheet, Value};

fn is_named_map(sheet: &Sheet) -> bool {
    sheet.name.trim().eq_ignore_ascii_case("Map")
}

pub fn read(grid: &Grid) -> Result<Chart, MapFaults> {
    let is_filled = |sheet: &&Sheet| sheet.rows.iter().any(|row| row.is_filled());
    let mut filled: Vec<&Sheet> = grid.sheets.iter().filter(is_filled).collect();
    filled.sort_by_cached_key(|sheet| (!is_named_map(sheet), sheet.is_hidden, Reverse(terrains_on(sheet))));
    let Some((sheet, others)) = filled.split_first() else {
        return Err(MapFault::not_a_map("no cell has anything in it").into());
    };

    let mut chart = Chart::default();
    others.iter().for_each(|other| chart.left_out.name(Omission::OtherSheet, other.name.clone()));
    chart.left_out.add(Omission::Note, sheet.notes.len());
    let headings = Headings::find(sheet);
    let mut faults = MapFaults::default();
    check_headings(sheet, &headings, &mut faults);
    let spot_of = |cell: Address| headings.column(cell.column).zip(headings.row(sheet, cell.row));
    let merges: HashMap<Address, _> = sheet.merges.iter().map(|span| (span.first, *span)).collect();
    let mut covers = HashMap::new();
    let mut hexes = 0;
    for (address, cell) in
        sheet.cells().filter(|(at, cell)| at.row >= headings.first_row && !cell.value.is_blank())
    {
        // The headings may be repeated at the foot and at the right.
        if headings.are_there()
            && line_number(&cell.value).is_some_and(|number| is_heading(number, address, sheet, &headings))
        {
            continue;
        } else if spot_of(address).is_none() {
            chart.left_out.name(Omission::StrayCell, address.to_string());
            continue;
        }
        let (cover, name) = match terrain_in(&cell.value, &mut covers) {
            Ok(read) => read,
            Err(fault) => {
                faults.add(MapFault::InCell(sheet.name.clone(), address, fault));
                continue;
            }
        };
        let merge = merges.get(&address);
        hexes += merge.map_or(1, |span| span.size());
        if hexes > MOST_THINGS as u64 {
            return Err(MapFault::too_many("hexes").into());
        }
        let mut marks: Vec<Mark> = name.map(MarkKind::Label).map(Mark::public).into_iter().collect();
        if cover.is_none() && marks.is_empty() {
            chart.left_out.add(Omission::BlankHex, 1);
            continue;
        }
        for spot in merge.map_or(vec![address], |span| span.cells().collect()).into_iter().filter_map(spot_of)
        {
            let marks = std::mem::take(&mut marks);
            // A spreadsheet may keep the values of cells that a merge covers, but doesn't show them, so the merge wins.
            chart.tiles.entry(spot).or_insert(ChartTile {
                cover: cover.clone(),
                marks,
                ..ChartTile::default()
            });
        }
    }
    faults.check().map(|()| chart)
}

/// Whether a cell that has this number is its row's or its column's heading, or a copy of that.
fn is_heading(number: i32, cell: Address, sheet: &Sheet, headings: &Headings) -> bool {
    let column = headings.column(cell.column);
    let is_at_the_foot =
        sheet.rows.iter().rfind(|row| row.is_filled()).is_some_and(|row| row.number == cell.row);
    match headings.row(sheet, cell.row) {
        Some(row) if column.is_none() => row == number,
        Some(_) if headings.side.is_some() || !is_at_the_foot => false,
        _ => column == Some(number),
    }
}

/// Adds a fault for each heading that is given twice, and for each row of terrains that lacks one.
fn check_headings(sheet: &Sheet, headings: &Headings, faults: &mut MapFaults) {
    let mut side = Vec::new();
    for row in sheet.rows.iter().filter(|row| row.number >= headings.first_row) {
        let Some(column) = headings.side else { break };
        let at = Address::new(row.number, column);
        let within = row.cells.iter().filter(|cell| headings.column(cell.column).is_some());
        if let Some(number) = headings.row(sheet, row.number) {
            side.push((at, number));
        } else if 2 * within.filter(|cell| is_terrain(&cell.value.as_text())).count()
            > headings.top.len().max(2)
        {
            let fault =
                Fault::new(Code::BadMap, "this row of terrains has no number", "type its number here");
            faults.add(MapFault::InCell(sheet.name.clone(), at, fault));
        }
    }
    for line in [headings.top.values().copied().collect(), side] {
        let mut seen = HashMap::new();
        for (at, number) in line {
            if let Some(first) = seen.insert(number, at) {
                let cause = format!("this heading is the same as the one in {first}");
                let fault =
                    Fault::new(Code::Duplicate, cause, "give each column and each row a number of its own");
                faults.add(MapFault::InCell(sheet.name.clone(), at, fault));
            }
        }
    }
}

/// Counts the terrain names in a sheet's first 1,000 filled cells, which tells a map from a title page or a key.
fn terrains_on(sheet: &Sheet) -> usize {
    let filled = sheet.cells().filter(|(_, cell)| cell.is_filled());
    filled.take(1_000).filter(|(_, cell)| is_terrain(&cell.value.as_text())).count()
}

/// Reads a cell such as `Forest "Darkwood"` as a terrain and a name, of which either may be missing. `known` keeps the
/// terrains that have been looked up already.
pub fn terrain_in(
    value: &Value,
    known: &mut HashMap<String, Option<Cover>>,
) -> Result<(Option<Cover>, Option<Name>), Fault> {
    value.check_readable("terrain")?;
    let text = tidy(&value.as_text());
    if !value.is_blank()
        && (!matches!(value, Value::Text(_)) || text.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(Fault::about_value(
            Code::BadMap,
            value,
            "is not a terrain's name",
            "type a name like Forest",
        ));
    }
    let parts = text.strip_suffix(['"', '”']).and_then(|text| text.split_once(['"', '“']));
    let (terrain, name) = parts.map_or((text.as_str(), ""), |(terrain, name)| (terrain.trim(), name));
    let look_up = || label(terrain).and_then(|terrain| Cover::named(terrain.as_str()));
    Ok((known.entry(terrain.to_owned()).or_insert_with(look_up).clone(), label(name)))
}
