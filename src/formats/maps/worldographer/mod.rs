//! Reads Worldographer's `.wxx` files, which are gzipped XML, mostly in UTF-16.

mod document;
mod geometry;
mod lines;
mod tiles;
mod unpacking;

pub use unpacking::{is_gzip, is_xml};

use std::collections::BTreeMap;

use super::chart::{Chart, ChartTile, Mark, MarkKind, Omission, Spot};
use super::map_fault::{MapFault, MapFaults};
use super::words::{self, WordKind, label, title};
use crate::base::{HexLayout, LowColumns, Name};
use document::{Document, PlacedSymbol};
use geometry::hex_at;
use tiles::MapLevel;

/// The hexes that one realm needs. A map with fewer painted hexes is a sketch, whose blank hexes are its land.
const FEWEST_PAINTED: usize = 7;

pub fn read(bytes: &[u8]) -> Result<Chart, MapFaults> {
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

    let mut left_out = std::mem::take(&mut document.left_out);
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
    let Document { first: (first_column, first_row), is_row_first, layout, .. } = document;
    // The second column is lower, or the second row is to the right, whatever its number.
    let first = if layout == HexLayout::FlatTop { first_column } else { first_row };
    let mut chart = Chart {
        layout,
        low_columns: if first % 2 == 0 { LowColumns::Odd } else { LowColumns::Even },
        is_row_first,
        tiles: tiles.into_iter().map(|(spot, tile)| (numbered(spot, &document), tile)).collect(),
        left_out,
        ..Chart::default()
    };
    lay_ways(&document, &level, &mut chart)?;
    Ok(chart)
}

/// Returns the numbers that the map shows for a hex that is counted from 0.
fn numbered((column, row): Spot, document: &Document) -> Spot {
    (column.saturating_add(document.first.0), row.saturating_add(document.first.1))
}

/// Lays the rivers and roads on the chart. Whatever is for the referee only is left out, as is any part on such a hex.
fn lay_ways(document: &Document, level: &MapLevel, chart: &mut Chart) -> Result<(), MapFault> {
    let mut budget = lines::MOST_STRIDES;
    for drawn in &document.ways {
        let Some(scale) = document.scale_if_shown(&drawn.presence, &drawn.level, &level.name) else {
            chart.left_out.add(Omission::OtherLevel, 1);
            continue;
        };
        if drawn.secrecy.holds(document) {
            chart.left_out.add(Omission::SecretWay, 1);
            continue;
        }
        let mut routes = Vec::new();
        for line in drawn.segments.chunk_by(|_, next| !next.is_a_move) {
            let points = lines::points_along(line, scale, &mut budget)?.into_iter();
            let spots = points.filter_map(|point| hex_at(point, level.size, document.layout));
            routes.push(lines::hexes_along(chart, &Vec::from_iter(spots.map(|it| numbered(it, document)))));
        }
        let is_secret = |spot: &Spot| chart.tiles.get(spot).is_some_and(|tile| tile.is_secret);
        let open: Vec<&[Spot]> =
            routes.iter().flat_map(|it| it.split(is_secret)).filter(|it| it.len() > 1).collect();
        if routes.iter().flatten().any(is_secret) {
            chart.left_out.add(Omission::SecretWay, 1);
        } else if open.is_empty() {
            chart.left_out.add(Omission::Shape, 1);
        }
        open.into_iter().for_each(|route| chart.lay(drawn.way, route));
    }
    Ok(())
}

fn place(
    thing: &PlacedSymbol,
    document: &Document,
    level: &MapLevel,
    tiles: &mut BTreeMap<Spot, ChartTile>,
) -> Result<(), Omission> {
    let location = thing.location.as_ref().ok_or(Omission::OffTheMap)?;
    let scale =
        document.scale_if_shown(&thing.presence, &location.level, &level.name).ok_or(Omission::OtherLevel)?;
    let text = label(&thing.text);
    let is_secret = thing.secrecy.holds(document);
    let is_label_secret = is_secret || thing.label_secrecy.holds(document);
    let mut marks = Vec::new();
    let kind = thing.kind.as_ref().filter(|kind| !is_shoreline(kind));
    if text.is_none() && kind.is_none() && thing.kind.is_some() {
        return Err(Omission::Ornament);
    }
    if let Some(kind) = kind {
        let kind = symbol_name(kind);
        // A secret label must not name a symbol that anyone may see.
        let sign = match text.clone() {
            Some(name) if is_label_secret == is_secret => MarkKind::Symbol { name, description: kind },
            _ => MarkKind::Symbol { name: kind, description: Default::default() },
        };
        marks.push(Mark { sign, is_secret });
    }
    marks.extend(text.map(|text| Mark { sign: MarkKind::Label(text), is_secret: is_label_secret }));
    let spot = hex_at((location.x * scale, location.y * scale), level.size, document.layout);
    spot.and_then(|spot| tiles.get_mut(&spot)).ok_or(Omission::OffTheMap)?.marks.extend(marks);
    Ok(())
}

/// Whether a symbol is a piece of shoreline, such as `Classic/Coasts/Coast 3` or `Classic Coasts 1 Blue Water Edge B`,
/// which only rounds off a hex's corners.
fn is_shoreline(kind: &str) -> bool {
    kind.split(['/', ' ']).any(|word| word == "Coasts")
        || kind.contains("Water Edge")
        || kind.split('/').any(|part| part.split_whitespace().next() == Some("Coast"))
}

/// Returns a symbol's name without its folder and categories, so that `Classic/Military Fort` is a Fort.
fn symbol_name(kind: &str) -> Name {
    let mut name = tiles::without_folder(kind);
    while let Some((first, rest)) = name.split_once(' ')
        && words::is(WordKind::Category, first)
        && rest.contains(char::is_alphanumeric)
    {
        name = rest;
    }
    title(if label(name).is_some() { name } else { "Symbol" })
}
