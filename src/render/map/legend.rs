//! Draws the legend beside or below the map, which lists only what the map shows.

use std::collections::{BTreeMap, BTreeSet};

use super::brush::Figure::Drawn;
use super::brush::{Brush, INK, PAPER};
use super::canvas::mixed;
use super::fonts::Font;
use super::frame::MapFrame;
use super::hexagon::{Hexagon, TO_SIDE};
use super::realms::{RealmColours, Rect};
use super::stencil::Point;
use super::symbols::Symbol;
use super::terrain::{FOG, TerrainLook};
use super::war::{ArrowStencils, plate};
use super::ways;
use crate::base::{Way, Word, thousands};
use crate::formats::grid::Rgb;
use crate::player::view::atlas::AtlasTerrain;
use crate::player::view::war_marks::{ArrowKind, WarMarks};

const COLUMN_WIDTH: i32 = 270;
/// The most realms, or terrains, that the legend lists. Any more are only counted.
const MOST_LISTED: usize = 24;

enum LegendKey<'a> {
    Heading,
    Words,
    Realm(Rgb),
    Terrain(&'a TerrainLook),
    Unexplored,
    Way(Way),
    Symbol(Symbol),
    Arrow(ArrowKind),
    /// A banner of troops. The flag is true if they were last seen a month ago.
    Banner(bool),
}

impl LegendKey<'_> {
    fn height(&self) -> i32 {
        match self {
            Self::Heading | Self::Terrain(_) | Self::Unexplored => 58,
            _ => 40,
        }
    }
}

type LegendLine<'a> = (LegendKey<'a>, String);

pub struct Legend<'a> {
    columns: Vec<Vec<LegendLine<'a>>>,
    hexagon: Hexagon,
    percent: i32,
}

impl<'a> Legend<'a> {
    /// Lays out the legend in as many columns as it needs to be not much taller than the map.
    pub fn beside(
        frame: &MapFrame,
        looks: &'a BTreeMap<&AtlasTerrain, TerrainLook>,
        colours: &RealmColours,
        war: &WarMarks,
        percent: i32,
    ) -> Self {
        let sections = sections(frame, looks, colours, war);
        let room = (frame.size().1 * 120 / percent).max(760);
        let mut columns: Vec<Vec<LegendLine>> = Vec::new();
        for (heading, mut lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            lines.insert(0, (LegendKey::Heading, heading.into()));
            match columns.last_mut() {
                Some(column) if height(column) + height(&lines) <= room => column.append(&mut lines),
                _ => columns.push(lines),
            }
        }
        Self { columns, hexagon: frame.hexagon(), percent }
    }

    /// Lays out the legend with no headings, in two columns that fill `width`.
    pub fn below(
        frame: &MapFrame,
        looks: &'a BTreeMap<&AtlasTerrain, TerrainLook>,
        colours: &RealmColours,
        war: &WarMarks,
        width: i32,
    ) -> Self {
        let sections = sections(frame, looks, colours, war);
        let mut left: Vec<LegendLine> = sections.into_iter().flat_map(|(_, lines)| lines).collect();
        let half = (0..left.len()).find(|&lines| 2 * height(&left[..lines]) >= height(&left));
        let right = left.split_off(half.unwrap_or(left.len()));
        Self {
            columns: vec![left, right],
            hexagon: frame.hexagon(),
            percent: width * 100 / (2 * COLUMN_WIDTH),
        }
    }

    pub fn size(&self) -> Point {
        let tallest = self.columns.iter().map(|column| height(column)).max().unwrap_or(0);
        (self.columns.len() as i32 * COLUMN_WIDTH * self.percent / 100, tallest * self.percent / 100)
    }

    pub fn draw(&self, brush: &mut Brush, (left, top): Point) {
        let scaled = |length: i32| length * self.percent / 100;
        // A hex is as tall in the legend whichever way up it is.
        let hex_size = scaled(56 * TO_SIDE / self.hexagon.half_height());
        for (place, column) in (0..).zip(&self.columns) {
            let x = left + scaled(place * COLUMN_WIDTH);
            let mut y = top;
            for (key, words) in column {
                let middle = (x + scaled(32), y + scaled(key.height() / 2));
                y += scaled(key.height());
                match key {
                    LegendKey::Heading => {
                        brush.write(words, Font::Serif(scaled(30)), (x, y - scaled(16)), INK);
                        let right = x + scaled(COLUMN_WIDTH - 24);
                        brush.canvas.rectangle((x, y - scaled(8)), (right, y - scaled(6)), INK);
                        continue;
                    }
                    LegendKey::Words => {}
                    &LegendKey::Realm(colour) => {
                        for (reach, colour) in [(15, INK), (13, colour)] {
                            let Rect(first, last) =
                                Rect::around(middle, scaled(reach + 8), scaled(reach - 2));
                            brush.canvas.rectangle(first, last, colour);
                        }
                    }
                    LegendKey::Terrain(look) => {
                        look.draw(brush, self.hexagon, middle, hex_size);
                        if look.is_river() {
                            ways::draw_sample(brush, Way::River, middle, hex_size);
                        }
                    }
                    LegendKey::Unexplored => brush.canvas.fill(self.hexagon.rows(middle, hex_size), FOG),
                    &LegendKey::Way(way) => ways::draw_sample(brush, way, middle, scaled(56)),
                    &LegendKey::Arrow(way) => {
                        ArrowStencils::new((96, 0), way, 0.0).draw(brush, (middle.0 - 38, middle.1), INK)
                    }
                    &LegendKey::Banner(is_stale) => {
                        plate(brush, "80", Font::Sans(scaled(19)), middle, INK, is_stale);
                    }
                    LegendKey::Symbol(symbol) => symbol.draw(brush, middle, self.percent),
                }
                if matches!(key, LegendKey::Terrain(_) | LegendKey::Unexplored) {
                    brush.draw(Drawn(self.hexagon.outline(), 3), middle, hex_size, mixed(PAPER, INK, 50));
                }
                let font = Font::Sans(scaled(22));
                let words = brush.fonts.fitted(words, font, scaled(COLUMN_WIDTH - 84));
                brush.write(&words, font, (x + scaled(76), middle.1 + scaled(8)), INK);
            }
        }
    }
}

/// Lists what the map shows, under the legend's headings.
fn sections<'a>(
    frame: &MapFrame,
    looks: &'a BTreeMap<&AtlasTerrain, TerrainLook>,
    colours: &RealmColours,
    war: &WarMarks,
) -> [(&'static str, Vec<LegendLine<'a>>); 4] {
    let symbols: BTreeSet<Symbol> = frame
        .tiles()
        .flat_map(|tile| [Symbol::for_capital_and_morale(tile), Symbol::for_features(tile)].concat())
        .collect();
    let symbol_lines = |are_features: bool| {
        let chosen =
            symbols.iter().filter(move |symbol| matches!(symbol, Symbol::Feature(_)) == are_features);
        chosen.map(|&symbol| (LegendKey::Symbol(symbol), symbol.meaning().to_owned()))
    };
    let realms = colours.iter().map(|(realm, &colour)| (LegendKey::Realm(colour), realm.to_string()));
    let terrain = looks.iter().map(|(ground, look)| (LegendKey::Terrain(look), ground.name.to_string()));
    let has_unexplored = frame.tiles().any(|tile| tile.ground.is_none());
    let unexplored = has_unexplored.then(|| (LegendKey::Unexplored, "Unexplored".into()));
    let is_shown = |&&way: &&Way| frame.tiles().any(|tile| frame.course(tile.hex, way).is_there());
    let ways = Way::ALL.iter().filter(is_shown).map(|&way| (LegendKey::Way(way), way.word().into()));
    [
        ("Realms", capped(realms).chain(symbol_lines(false)).collect()),
        ("War", war_lines(war)),
        ("Features", symbol_lines(true).collect()),
        ("Terrain", capped(terrain).chain(unexplored).chain(ways).collect()),
    ]
}

fn war_lines<'a>(war: &WarMarks) -> Vec<LegendLine<'a>> {
    let has_arrow = |way| war.arrows.iter().any(|arrow| arrow.way == way);
    let has_banner = |is_stale| war.banners.iter().any(|banner| banner.is_stale == is_stale);
    let has_battle = war.fields.iter().any(|field| field.had_battle);
    let lines = [
        (has_banner(false), LegendKey::Banner(false), "Fit men now"),
        (has_banner(true), LegendKey::Banner(true), "Seen last month"),
        (has_arrow(ArrowKind::Marched), LegendKey::Arrow(ArrowKind::Marched), "Marched"),
        (has_arrow(ArrowKind::Retreated), LegendKey::Arrow(ArrowKind::Retreated), "Fell back"),
        (has_arrow(ArrowKind::Planned), LegendKey::Arrow(ArrowKind::Planned), "Is to march"),
        (has_battle, LegendKey::Symbol(Symbol::Battle), Symbol::Battle.meaning()),
        (!war.forts.is_empty(), LegendKey::Symbol(Symbol::Fort), Symbol::Fort.meaning()),
    ];
    lines.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, key, words)| (key, words.into())).collect()
}

fn capped<'a>(lines: impl ExactSizeIterator<Item = LegendLine<'a>>) -> impl Iterator<Item = LegendLine<'a>> {
    let more = lines.len().saturating_sub(MOST_LISTED);
    lines
        .take(MOST_LISTED)
        .chain((more > 0).then(|| (LegendKey::Words, format!("and {} more", thousands(more as i64)))))
}

fn height(lines: &[LegendLine]) -> i32 {
    lines.iter().map(|(key, _)| key.height()).sum()
}
