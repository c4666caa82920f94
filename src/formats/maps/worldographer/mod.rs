//! Reads Worldographer's `.wxx` files, which are gzipped XML, mostly in UTF-16.

mod document;
mod tiles;
mod unpacking;

pub use unpacking::{is_gzip, is_xml};

use std::collections::BTreeMap;

use super::chart::{Chart, ChartTile, Mark, MarkKind, Omission, Spot};
use super::map_fault::MapFault;
use super::words::{self, WordKind, label, title};
use crate::base::{LowColumns, Name};
use document::{Document, PlacedSymbol};
use tiles::MapLevel;

/// The hexes that one realm needs. A map with fewer painted hexes is a sketch, whose blank hexes are its land.
const FEWEST_PAINTED: usize = 7;

pub fn read(bytes: &[u8]) -> Result<Chart, Vec<MapFault>> {
    let mut document = Document::default();
    unpacking::walk(bytes, |event, line| document.feed(event, line))?;
    let mut level = document.level()?;
    let mut tiles = std::mem::take(&mut level.tiles);
    // A symbol's own label has the first claim to be its hex's name.
    let mut things = std::mem::take(&mut document.things);
    things.sort_by_key(|thing| thing.kind.is_none());
    for thing in things {
        if let Err(omission) = place(&thing, &document, &level, &mut tiles) {
            document.left_out.add(omission, 1);
        }
    }

    let Document { first: (first_column, first_row), is_row_first, mut left_out, .. } = document;
    if tiles.values().filter(|tile| tile.cover.is_some()).count() >= FEWEST_PAINTED {
        let is_symbol = |mark: &Mark| matches!(mark.sign, MarkKind::Symbol { .. }) && !mark.is_secret;
        tiles.retain(|_, tile| {
            let is_kept = tile.cover.is_some() || tile.marks.iter().any(is_symbol);
            left_out.add(Omission::BlankHex, usize::from(!is_kept));
            left_out.add(Omission::OffTheMap, if is_kept { 0 } else { tile.marks.len() });
            is_kept
        });
    }
    left_out.add(Omission::Overlay, level.icy);
    let numbered = |((column, row), tile): (Spot, ChartTile)| {
        ((column.saturating_add(first_column), row.saturating_add(first_row)), tile)
    };
    Ok(Chart {
        // The second column is lower, whatever its number.
        low_columns: if first_column % 2 == 0 { LowColumns::Odd } else { LowColumns::Even },
        is_row_first,
        tiles: tiles.into_iter().map(numbered).collect(),
        left_out,
    })
}

fn place(
    thing: &PlacedSymbol,
    document: &Document,
    level: &MapLevel,
    tiles: &mut BTreeMap<Spot, ChartTile>,
) -> Result<(), Omission> {
    let location = thing.location.as_ref().ok_or(Omission::OffTheMap)?;
    let scale = document.scale(&location.level, &level.name).ok_or(Omission::OtherLevel)?;
    if location.level != level.name && scale != 1.0 && !thing.shows_at(&level.name) {
        return Err(Omission::OtherLevel);
    }
    let text = label(&thing.text);
    let is_secret = thing.secrecy.holds(document);
    let is_label_secret = is_secret || thing.label_secrecy.holds(document);
    let mut marks = Vec::new();
    if let Some(kind) = &thing.kind {
        if text.is_none() && is_shoreline(kind) {
            return Err(Omission::Ornament);
        }
        let kind = symbol_name(kind);
        // A secret label must not name a symbol that anyone may see.
        let sign = match text.clone() {
            Some(name) if is_label_secret == is_secret => MarkKind::Symbol { name, description: kind },
            _ => MarkKind::Symbol { name: kind, description: Default::default() },
        };
        marks.push(Mark { sign, is_secret });
    }
    marks.extend(text.map(|text| Mark { sign: MarkKind::Label(text), is_secret: is_label_secret }));
    let spot = nearest_hex((location.x * scale, location.y * scale), level.size);
    spot.and_then(|spot| tiles.get_mut(&spot)).ok_or(Omission::OffTheMap)?.marks.extend(marks);
    Ok(())
}

/// Whether a symbol is a piece of shoreline, such as `Classic/Coasts/Coast 3`, which only rounds off a hex's corners.
fn is_shoreline(kind: &str) -> bool {
    kind.split('/').any(|part| matches!(part.split_whitespace().next(), Some("Coast" | "Coasts")))
}

/// Returns a symbol's name without its folder and category, so that `Classic/Military Fort` is a Fort.
fn symbol_name(kind: &str) -> Name {
    let name = tiles::without_folder(kind);
    match name.split_once(' ') {
        Some((first, rest)) if words::is(WordKind::Category, first) && label(rest).is_some() => title(rest),
        _ if label(name).is_some() => title(name),
        _ => title("Symbol"),
    }
}

/// Returns the centre of a hex in Worldographer's units, in which a hex is 300 wide and 300 high.
fn centre((column, row): Spot) -> (f64, f64) {
    (150.0 + 225.0 * f64::from(column), 150.0 + 300.0 * f64::from(row) + 150.0 * f64::from(column % 2))
}

/// Returns the hex, counted from 0, that is nearest to a point. Returns None if the point is half a hex off the map.
fn nearest_hex((x, y): (f64, f64), (columns, rows): Spot) -> Option<Spot> {
    let distance = |spot: &Spot| (centre(*spot).0 - x).hypot(centre(*spot).1 - y);
    let about = |guess: f64, lines: i32| {
        let line = (guess as i32).min(lines - 1).max(0);
        (line - 1).max(0)..(line + 2).min(lines)
    };
    let near =
        about(x / 225.0, columns).flat_map(|column| about(y / 300.0, rows).map(move |row| (column, row)));
    near.min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|spot| distance(spot) <= 300.0)
}
