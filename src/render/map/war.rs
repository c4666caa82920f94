//! Draws war on the map: arrows for marches, banners for troops, and the result of each battle.

use std::collections::{HashMap, HashSet};

use tiny_skia::{PathBuilder, Transform};

use super::brush::{Brush, PAPER, stroked};
use super::fonts::Font;
use super::frame::MapFrame;
use super::realms::{RealmColours, Rect};
use super::stencil::{Point, Stencil};
use super::symbols::Symbol;
use crate::base::Side;
use crate::formats::grid::Rgb;
use crate::game::state::Deed;
use crate::player::view::atlas::AtlasTile;
use crate::player::view::war_marks::{Arrow, ArrowKind, Banner, Battlefield, WarMarks};
use crate::render::style::WHITE;

/// The most banners that are drawn in one hex, since more would hide it.
const MOST_BANNERS: usize = 3;

/// The stencils of an arrow: first its white rim, and then its body.
pub struct ArrowStencils([Stencil; 2]);

impl ArrowStencils {
    /// Traces an arrow from a hex's centre towards an offset. It is moved `aside` pixels to its right, so two can pass.
    pub fn new((across, down): Point, way: ArrowKind, aside: f32) -> Self {
        let [x, y] = [across as f32, down as f32];
        let length = (x * x + y * y).sqrt();
        let at = |along: f32, right: f32| {
            let right = right + aside;
            ((x * along - y * right) / length, (y * along + x * right) / length)
        };
        let tip = length * 0.5 + 13.0;
        let width = if way == ArrowKind::Marched { 8.0 } else { 5.0 };
        let dashes: Vec<[f32; 2]> = match way {
            ArrowKind::Marched => vec![[tip - 42.0, tip - 20.0]],
            ArrowKind::Retreated => vec![[tip - 46.0, tip - 40.0], [tip - 30.0, tip - 20.0]],
            ArrowKind::Planned => [46.0, 38.0, 30.0].map(|back| [tip - back, tip - back + 0.1]).into(),
        };
        let mut line = PathBuilder::new();
        for [start, end] in dashes.into_iter().map(|dash| dash.map(|along| at(along, 0.0))) {
            line.move_to(start.0, start.1);
            line.line_to(end.0, end.1);
        }
        let half = width + 4.0;
        let [point, left, right] = [at(tip, 0.0), at(tip - 22.0, -half), at(tip - 22.0, half)];
        let mut head = PathBuilder::new();
        head.move_to(point.0, point.1);
        [left, right].iter().for_each(|corner| head.line_to(corner.0, corner.1));
        head.close();
        let [line, head] = [line, head].map(PathBuilder::finish);
        let traced = |rim: f32| {
            let line = line.as_ref().and_then(|line| stroked(line, width + rim));
            let edge = head.as_ref().and_then(|head| stroked(head, 3.0 + rim));
            // A planned arrow's head is hollow.
            let is_hollow = way == ArrowKind::Planned && rim == 0.0;
            let parts = [line, edge, if is_hollow { None } else { head.clone() }];
            Stencil::joined(parts.iter().flatten().map(|part| Stencil::new(part, Transform::identity())))
        };
        Self([traced(4.0), traced(0.0)])
    }

    pub fn draw(&self, brush: &mut Brush, at: Point, colour: Rgb) {
        brush.canvas.stencil(&self.0[0], at, WHITE);
        brush.canvas.stencil(&self.0[1], at, colour);
    }
}

/// Draws the arrows, and returns the areas that they cover. Arrows that cross the same side lie next to each other.
pub fn draw_arrows(
    brush: &mut Brush,
    frame: &MapFrame,
    marks: &WarMarks,
    colours: &RealmColours,
) -> Vec<Rect> {
    let mut stencils = HashMap::new();
    let mut crossed = HashMap::new();
    let mut printed = Vec::new();
    let sides: HashSet<_> = marks.arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect();
    for Arrow { way, from, to, realm } in marks.arrows.iter().rev() {
        if !frame.has(*from)
            || !frame.has(*to)
            || frame.around(*from).into_iter().flatten().all(|next| next.hex != *to)
        {
            continue;
        }
        let is_two_way = sides.contains(&(*to, *from));
        let lane: &mut i32 = crossed.entry((*from, *to)).or_default();
        let aside = match std::mem::replace(lane, *lane + 1) {
            0 if is_two_way => 13,
            0 => 0,
            lane if is_two_way => 13 + 16 * lane.min(2),
            lane => 20 * if lane % 2 == 1 { 1 } else { -1 },
        };
        let [start, end] = [*from, *to].map(|hex| frame.centre(hex));
        let towards = (end.0 - start.0, end.1 - start.1);
        let arrow = stencils
            .entry((towards, *way, aside))
            .or_insert_with(|| ArrowStencils::new(towards, *way, aside as f32));
        arrow.draw(brush, start, colours[realm]);
        printed.push(Rect::around((start.0 + towards.0 / 2, start.1 + towards.1 / 2), 18, 18));
    }
    printed
}

/// Draws a label in white on `colour`, or in `colour` on paper if `is_stale`. Returns the area to keep clear.
pub fn plate(brush: &mut Brush, words: &str, font: Font, (x, y): Point, colour: Rgb, is_stale: bool) -> Rect {
    let (Font::Sans(size) | Font::Serif(size)) = font;
    let half_width = brush.fonts.width(words, font) / 2 + size / 4;
    let Rect(first, last) = Rect::around((x, y), half_width, size * 5 / 9);
    let (fill, ink) = if is_stale { (PAPER, colour) } else { (colour, WHITE) };
    brush.canvas.rectangle((first.0 - 2, first.1 - 2), (last.0 + 2, last.1 + 2), ink);
    brush.canvas.rectangle(first, last, fill);
    brush.write_centred(words, font, (x, y + size * 3 / 8), ink);
    Rect((first.0 - 8, first.1 - 8), (last.0 + 8, last.1 + 8))
}

/// Draws forts, battles and banners over the hexes and arrows. Returns the areas that battles and banners cover.
pub fn draw_marks(
    brush: &mut Brush,
    frame: &MapFrame,
    marks: &WarMarks,
    colours: &RealmColours,
) -> Vec<Rect> {
    let mut printed = Vec::new();
    let hexagon = frame.hexagon();
    let manned: HashSet<_> = marks.banners.iter().map(|banner| banner.hex).collect();
    let crossed: HashSet<_> =
        marks.arrows.iter().flat_map(|it| [(it.from, it.to), (it.to, it.from)]).collect();
    for &hex in marks.forts.iter().filter(|&&hex| frame.has(hex)) {
        let is_crossed = frame.around(hex)[5].is_some_and(|next| crossed.contains(&(hex, next.hex)));
        let (x, y) = frame.centre(hex);
        Symbol::Fort.draw(
            brush,
            if is_crossed { (x - hexagon.across(47), y + 14) } else { (x - 33, y - 22) },
            75,
        );
    }
    for field in marks.fields.iter().filter(|field| frame.has(field.hex)) {
        let (x, y) = frame.centre(field.hex);
        let font = Font::Serif(16);
        if field.had_battle {
            let at = (x + hexagon.across(39), y - 21);
            Symbol::Battle.draw(brush, at, 105);
            printed.push(Rect::around(at, 16, 16));
        }
        let verdict = verdict(field, &brush.fonts.fitted(field.realm.as_str(), font, 100));
        // The result goes above the hex. If it would hide an arrow it goes in the middle, or aside if troops are there.
        let around = frame.around(field.hex);
        let mut above = hexagon.top_and_bottom()[0].iter().filter_map(|&side| around[side]);
        let is_crossed = above.any(|above| crossed.contains(&(field.hex, above.hex)));
        let top = y - hexagon.half_height() - 4;
        let (x, y) = if !is_crossed {
            // The result is level with the banners of the hexes to each side, so it leans away from those banners.
            let [right, left] = [Side::Ne, Side::Nw].map(|side| {
                let is_manned = |next: &&AtlasTile| {
                    manned.contains(&next.hex) && frame.grid.side_towards(field.hex, next.hex) == Some(side)
                };
                i32::from(around.iter().flatten().any(is_manned))
            });
            (x + 20 * (left - right), top)
        } else if manned.contains(&field.hex) {
            (x + 20 + brush.fonts.width(&verdict, font) / 2, top)
        } else {
            (x, y + 4)
        };
        printed.push(plate(brush, &verdict, font, (x, y), colours[&field.realm], false));
    }
    for banners in marks.banners.chunk_by(|one, next| one.hex == next.hex).filter(|it| frame.has(it[0].hex)) {
        let centre = frame.centre(banners[0].hex);
        let shown = &banners[..banners.len().min(MOST_BANNERS)];
        let is_beside_a_star = frame.tile(banners[0].hex).is_some_and(|tile| tile.is_capital);
        for (Banner { realm, men, is_stale, .. }, place) in shown.iter().zip(0..) {
            let font = Font::Sans(if men.len() > 4 || shown.len() > 1 { 15 } else { 19 });
            let men = brush.fonts.fitted(men, font, 84);
            let across = if is_beside_a_star { 6 + brush.fonts.width(&men, font) / 2 } else { 0 };
            let at = (centre.0 + across, centre.1 - 3 + 20 * place - 9 * (shown.len() as i32 - 1));
            printed.push(plate(brush, &men, font, at, colours[realm], *is_stale));
        }
    }
    printed
}

pub fn verdict(field: &Battlefield, realm: &str) -> String {
    match field.deed {
        Deed::Conquest => format!("Taken by {realm}"),
        Deed::Sack => format!("Sacked by {realm}"),
        Deed::Victory => format!("{realm} won"),
        Deed::Stand => format!("{realm} held"),
        Deed::Defeat | Deed::March | Deed::Retreat => format!("{realm} lost"),
    }
}
