//! Draws the realms on the map, with their colours, borders and name plates.

use std::collections::{BTreeMap, BTreeSet};

use super::brush::{Brush, INK};
use super::fonts::Font;
use super::frame::MapFrame;
use super::hexagon::Sides;
use super::stencil::Point;
use crate::base::{Hex, Name};
use crate::formats::grid::Rgb;
use crate::player::view::atlas::AtlasTile;
use crate::player::view::war_marks::WarMarks;
use crate::render::style::{WHITE, realm_colours};

pub type RealmColours<'a> = BTreeMap<&'a Name, Rgb>;

/// Gives a colour to each realm on the map, including any that has troops there and no land.
pub fn colours<'a>(frame: &MapFrame<'a>, war: &'a WarMarks) -> RealmColours<'a> {
    let mut neighbours: BTreeMap<&Name, BTreeSet<&Name>> =
        war.realms().map(|realm| (realm, BTreeSet::new())).collect();
    for (tile, owner) in frame.tiles().filter_map(|tile| Some((tile, tile.owner.as_ref()?))) {
        let owners = frame.around(tile.hex).into_iter().filter_map(|next| next?.owner.as_ref());
        neighbours.entry(owner).or_default().extend(owners);
    }
    realm_colours(neighbours)
}

pub fn border(frame: &MapFrame, tile: &AtlasTile) -> Sides {
    frame.around(tile.hex).map(|next| next.is_none_or(|next| next.owner != tile.owner))
}

/// Draws each realm's border as a dark line with a band of the realm's colour just inside.
pub fn draw_borders(brush: &mut Brush, frame: &MapFrame, colours: &RealmColours) {
    for (tile, owner) in frame.tiles().filter_map(|tile| Some((tile, tile.owner.as_ref()?))) {
        let sides = border(frame, tile);
        let centre = frame.centre(tile.hex);
        brush.canvas.stencil(&frame.hexagon().inner_edging(sides, 14.0), centre, colours[owner]);
        brush.canvas.stencil(&frame.hexagon().edging(sides, 3.0), centre, INK);
    }
}

/// A rectangle in the picture, given by its top left and bottom right corners.
#[derive(Clone, Copy)]
pub struct Rect(pub Point, pub Point);

impl Rect {
    pub fn around((x, y): Point, half_width: i32, half_height: i32) -> Self {
        Self((x - half_width, y - half_height), (x + half_width, y + half_height))
    }

    fn overlap(self, other: Self) -> i64 {
        let across = self.1.0.min(other.1.0) - self.0.0.max(other.0.0);
        let down = self.1.1.min(other.1.1) - self.0.1.max(other.0.1);
        i64::from(across.max(0)) * i64::from(down.max(0))
    }
}

/// Puts a name plate on the border of each connected part of a realm, where it hides the least of what is `printed`.
pub fn draw_plates(
    brush: &mut Brush,
    frame: &MapFrame,
    colours: &RealmColours,
    printed: &[Rect],
    percent: i32,
) {
    let mut plates: Vec<Rect> = Vec::new();
    for (realm, tiles) in connected_parts(frame) {
        // A small holding gets a small plate, or a crowded map would be all plates.
        let size = 27 * percent.min(65 + 12 * tiles.len() as i32) / 100;
        let font = Font::Serif(size);
        let half_height = size * 4 / 7;
        let name = brush.fonts.fitted(realm.as_str(), font, size * 11);
        let half_width = brush.fonts.width(&name, font) / 2 + size / 2;
        let middle = tiles.iter().map(|tile| frame.centre(tile.hex).0).sum::<i32>() / tiles.len() as i32;
        let spots = tiles.iter().flat_map(|tile| {
            let (x, y) = frame.centre(tile.hex);
            let x = x.max(half_width + 20);
            let out = frame.hexagon().half_height() + half_height - 6;
            let sides = border(frame, tile);
            let [is_top, is_bottom] =
                frame.hexagon().top_and_bottom().map(|end| end.iter().all(|&side| sides[side]));
            [is_top.then_some((x, y - out)), is_bottom.then_some((x, y + out))]
        });
        let rect = |spot| Rect::around(spot, half_width, half_height);
        let is_clear = |spot: &Point| plates.iter().all(|plate| plate.overlap(rect(*spot)) == 0);
        let cost = |spot: &Point| {
            printed.iter().map(|other| other.overlap(rect(*spot))).sum::<i64>()
                + 4 * i64::from((spot.0 - middle).abs())
        };
        if let Some((x, y)) = spots.flatten().filter(is_clear).min_by_key(cost) {
            let Rect(first, last) = rect((x, y));
            brush.canvas.rectangle((first.0 - 2, first.1 - 2), (last.0 + 2, last.1 + 2), INK);
            brush.canvas.rectangle(first, last, colours[realm]);
            brush.write_centred(&name, font, (x, y + size * 3 / 10), WHITE);
            plates.push(Rect(first, last));
        }
    }
}

/// Returns each group of touching hexes that have one owner, with the largest group first.
fn connected_parts<'a>(frame: &MapFrame<'a>) -> Vec<(&'a Name, Vec<&'a AtlasTile>)> {
    let mut seen: BTreeSet<Hex> = BTreeSet::new();
    let mut connected_parts = Vec::new();
    for first in frame.tiles() {
        let Some(realm) = &first.owner else { continue };
        if !seen.insert(first.hex) {
            continue;
        }
        let mut tiles = vec![first];
        let mut done = 0;
        while let Some(tile) = tiles.get(done) {
            let around = frame.around(tile.hex).into_iter().flatten();
            tiles.extend(around.filter(|next| next.owner == first.owner && seen.insert(next.hex)));
            done += 1;
        }
        connected_parts.push((realm, tiles));
    }
    connected_parts.sort_by_key(|(_, tiles)| std::cmp::Reverse(tiles.len()));
    connected_parts
}
