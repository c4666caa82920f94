//! Converts an imported map to a campaign's land, with warnings about whatever had to change or be left out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::chart::{Chart, ChartTile, Mark, MarkKind, Omission, Spot};
use super::courses::ways_at;
use super::map_fault::{MOST_THINGS, MapFault};
use super::numbering::Numbering;
use super::words::Cover;
use crate::base::{Code, Fault, Hex, HexGrid, Name, Text, first_few, joined, quoted};
use crate::game::generator::Territory;
use crate::game::rules::{Rules, Visibility};
use crate::game::state::{Feature, Land, Map};

/// The most terrains that a map may have. A sheet with more holds something other than terrain.
const MOST_TERRAINS: usize = 200;

/// Converts a chart to a territory, and adds any terrains that `rules` lack. The faults returned are only warnings.
pub fn from_chart(
    chart: &Chart,
    numbering: &Numbering,
    rules: &mut Rules,
) -> Result<(Territory, Vec<Fault>), MapFault> {
    if chart.tiles.is_empty() {
        return Err(MapFault::not_a_map("no hex has a terrain"));
    }

    let grid = numbering.grid;
    let usual = Cover::usual();
    let tiles = || chart.tiles.iter().map(|(&spot, tile)| (numbering.hex(spot), tile));
    let mut covers: BTreeMap<&Name, (&Cover, Vec<Hex>)> = BTreeMap::new();
    for (&spot, tile) in &chart.tiles {
        let cover = shown_cover(chart, spot, tile).unwrap_or(&usual);
        covers.entry(&cover.name).or_insert((cover, Vec::new())).1.push(numbering.hex(spot));
        if covers.len() > MOST_TERRAINS {
            let cause = format!("the map has more than the limit of {MOST_TERRAINS} different terrains");
            let cure =
                "give each hex only a terrain's name, and put any name of its own after that in quotes";
            return Err(MapFault::Whole(Fault::new(Code::TooLarge, cause, cure)));
        }
    }
    let likes = covers.values().filter_map(|(cover, _)| Some((&cover.name, cover.like.as_ref()?)));
    rules.terrain.add_likes(likes);

    let land = |(&spot, tile): (&Spot, &ChartTile)| {
        let cover = shown_cover(chart, spot, tile).unwrap_or(&usual);
        let true_terrain = tile.cover.as_ref().filter(|own| own.name != cover.name).map(as_a_secret);
        let (name, features) = name_and_features(tile, true_terrain.as_ref());
        let terrain = rules.terrain.find(|terrain| terrain.name == cover.name).unwrap_or_default();
        Land {
            hex: numbering.hex(spot),
            name,
            terrain,
            ways: ways_at(chart, spot),
            features,
            ..Land::default()
        }
    };
    let map = Map::new(chart.tiles.iter().map(land).collect());
    if map.lands().iter().map(|land| land.features.len()).sum::<usize>() > MOST_THINGS {
        return Err(MapFault::too_many("symbols and labels"));
    }
    let hexes = |is: fn(&ChartTile) -> bool| -> Vec<Hex> {
        tiles().filter(|(_, tile)| is(tile)).map(|(hex, _)| hex).collect()
    };
    let secret = hexes(|tile| tile.is_secret);
    let bare = hexes(|tile| tile.cover.is_none());

    let mut warnings = numbering.warnings(chart);
    warnings.extend(covers.values().filter_map(|(cover, hexes)| unknown(cover, &listed(grid, hexes))));
    if !bare.is_empty() {
        let hexes = listed(grid, &bare);
        let cause = format!("no terrain is given for {hexes}, which the campaign has as {}", usual.name);
        let cure = "change the Terrain on Hexes wherever that is wrong";
        warnings.push(Fault::new(Code::NoTerrain, cause, cure));
    }
    if !secret.is_empty() {
        let cause = format!(
            "the map has {} as GM only. Each has the terrain of the open land around it, and its own terrain \
             and all that stands there are Hidden on Features",
            listed(grid, &secret)
        );
        let cure = "put the true terrain on Hexes once it is found; if the land is only unexplored, \
                    take GM only off it and begin again";
        warnings.push(Fault::new(Code::SecretTerrain, cause, cure));
    }
    warnings.extend(left_out(chart));
    Ok((Territory { grid, map, secret, holdings: Vec::new(), annotated: Vec::new() }, warnings))
}

/// Returns the terrain that players see in a hex. A GM-only hex shows the commonest terrain of its open neighbours.
fn shown_cover<'a>(chart: &'a Chart, spot: Spot, tile: &'a ChartTile) -> Option<&'a Cover> {
    if !tile.is_secret {
        return tile.cover.as_ref();
    }
    let neighbours = chart.around(spot).into_iter().filter_map(|(_, next)| chart.tiles.get(&next));
    let open: Vec<&Cover> =
        neighbours.filter(|next| !next.is_secret).filter_map(|next| next.cover.as_ref()).collect();
    let times = |cover: &Cover| open.iter().filter(|other| other.name == cover.name).count();
    open.iter().copied().min_by_key(|&cover| (Reverse(times(cover)), &cover.name))
}

/// Makes the mark that keeps a GM-only hex's true terrain for the referee.
fn as_a_secret(cover: &Cover) -> Mark {
    let name = Name::new(&format!("{} terrain", cover.name));
    let description = Name::new("This is the true terrain of the hex.");
    Mark { sign: MarkKind::Symbol { name, description }, is_secret: true }
}

/// Lists hexes for a message, as in "hexes 0101, 0102, 0103 and 12 more".
fn listed(grid: HexGrid, hexes: &[Hex]) -> String {
    let labels = first_few(hexes.iter().map(|&hex| grid.label(hex)), 3);
    format!("{} {}", if hexes.len() == 1 { "hex" } else { "hexes" }, joined(labels, "and"))
}

fn unknown(cover: &Cover, hexes: &str) -> Option<Fault> {
    let Cover { name, like: Some(like), is_unknown: true } = cover else { return None };
    let name = quoted(name);
    let cause = format!("{name}, in {hexes}, is no terrain that is known, so it has a new row on Terrain");
    let cure = format!("its Like is {like}, which is a guess. Change that, or fill in cells of its own");
    Some(Fault::new(Code::NewTerrain, cause, cure))
}

fn left_out(Chart { left_out, .. }: &Chart) -> Option<Fault> {
    let cause = format!("these are left out of the campaign: {}", left_out.in_words()?);
    let mut cure = String::from("add whatever matters in play to Hexes or Features");
    if left_out.count_of(Omission::Path) + left_out.count_of(Omission::Shape) > 0 {
        cure += "; for a river or a road, type yes under River or Road in each of its hexes";
    }
    if left_out.count_of(Omission::SecretWay) > 0 {
        cure += "; players see any River or Road that they come to, so type in a secret one only once it is found";
    }
    if left_out.count_of(Omission::Include) > 0 {
        cure += "; if an included file has hexes, paste its lines into the map's own";
    }
    Some(Fault::new(Code::LeftOut, cause, cure))
}

/// Returns a hex's name, which is its first public label, and its features. No secret affects the public results.
fn name_and_features(tile: &ChartTile, true_terrain: Option<&Mark>) -> (Text, Vec<Feature>) {
    let (secret, open): (Vec<&Mark>, Vec<&Mark>) =
        tile.marks.iter().chain(true_terrain).partition(|mark| mark.is_secret || tile.is_secret);
    let name = open.iter().find_map(|mark| match &mark.sign {
        MarkKind::Label(label) => Some(label),
        MarkKind::Symbol { .. } => None,
    });
    let mut features: BTreeMap<Name, Feature> = BTreeMap::new();
    for (marks, visibility) in [(&open, Visibility::Obvious), (&secret, Visibility::Hidden)] {
        for Mark { sign, .. } in marks {
            let (called, description) = match sign {
                MarkKind::Label(label) if Some(label) == name => continue,
                MarkKind::Label(label) => (label, Text::default()),
                MarkKind::Symbol { name, description } => (name, description.text()),
            };
            // Two marks with the same name are one feature, unless only one of them is secret.
            let name = called
                .numbered(|name| features.get(name).is_some_and(|other| other.visibility != visibility));
            let feature = Feature { name: name.clone(), visibility, description, ..Feature::default() };
            features.entry(name).or_insert(feature);
        }
    }
    (name.map(Name::text).unwrap_or_default(), features.into_values().collect())
}
