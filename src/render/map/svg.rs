//! Draws a run of months as one SVG picture, for the book.
//!
//! Each shape is written once, with the first and last month in which it is seen. Those that are not on the last map
//! begin hidden, so the page needs no script to show that map, and its script only shows and hides.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::MOST_HEXES;
use super::brush::Figure;
use super::frame::{MapFrame, is_water};
use super::hexagon::{Hexagon, Sides};
use super::realms::{self, RealmColours};
use super::stencil::Point;
use super::terrain::{self, FOG, Looks};
use super::war::verdict;
use super::ways::{crossings, road_stretches};
use crate::base::{Hex, HexLayout, Name, Way, Word, joined, shortened, tidy};
use crate::formats::grid::Rgb;
use crate::player::view::atlas::{Atlas, AtlasTile, FeatureSign};
use crate::player::view::war_marks::{Arrow, ArrowKind};
use crate::render::player::report::html::as_html;
use crate::render::style::GREY;

const STAR: &str = "M0 -22L6 -7 22 -7 9 3 14 19 0 9 -14 19 -9 3 -22 -7 -6 -7Z";
const SWORDS: &str = "M-15 -15L15 15M15 -15L-15 15M-15 5L-5 15M15 5L5 15";
/// The widest map, in its own units, on which the hexes' names can be read.
const WIDEST_WITH_NAMES: i32 = 1_300;
const MARGIN: i32 = 14;

/// The layers of the picture, from the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Layer {
    Ground,
    Water,
    Realm,
    Sign,
    March,
    Label,
}

pub struct MonthsMap {
    pub svg: String,
    pub colours: BTreeMap<Name, Rgb>,
}

/// Draws the atlases, or returns `None` if they have no hexes or the realms lie too far apart for one page.
pub fn draw(atlases: &[&Atlas]) -> Option<MonthsMap> {
    let whole = all_hexes(atlases)?;
    let frame = MapFrame::new(&whole)?;
    let looks = terrain::looks(atlases.iter().flat_map(|atlas| &atlas.tiles));
    let mut colours = realms::colours(&frame, &whole.war);
    let fallen = atlases
        .iter()
        .flat_map(|atlas| atlas.tiles.iter().flat_map(|tile| &tile.owner).chain(atlas.war.realms()));
    for name in fallen {
        colours.entry(name).or_insert(GREY);
    }
    let painter = Painter { frame: &frame, looks: &looks, colours: &colours };

    let mut shapes: Vec<((Layer, String), [usize; 2])> = Vec::new();
    let mut latest: HashMap<(Layer, String), usize> = HashMap::new();
    for (month, atlas) in atlases.iter().enumerate() {
        for shape in painter.month(atlas) {
            match latest.get(&shape).map(|&place| &mut shapes[place].1[1]) {
                Some(last) if *last + 1 >= month => *last = month,
                _ => {
                    latest.insert(shape.clone(), shapes.len());
                    shapes.push((shape, [month; 2]));
                }
            }
        }
    }
    shapes.sort_by_key(|((layer, _), _)| *layer);

    let (width, height) = frame.size();
    let mut svg = format!(
        "<svg id=\"map\" viewBox=\"-{MARGIN} -{MARGIN} {} {}\" role=\"img\" aria-label=\"The map\" font-size=\"{}\">\n{}",
        width + 2 * MARGIN,
        height + 2 * MARGIN,
        painter.label_size(),
        definitions(&looks, frame.hexagon())
    );
    for ((_, shape), [first, last]) in shapes {
        let hidden = if last + 1 == atlases.len() { "" } else { " display=\"none\"" };
        svg += &format!("<g data-from=\"{first}\" data-to=\"{last}\"{hidden}>{shape}</g>\n");
    }
    svg += "<use id=\"chosen\" href=\"#hex\" display=\"none\"/></svg>";
    Some(MonthsMap {
        svg,
        colours: colours.into_iter().map(|(name, colour)| (name.clone(), colour)).collect(),
    })
}

/// Returns every hex of any month as it was last seen. A very large map is cut down to the realms and their borders.
fn all_hexes(atlases: &[&Atlas]) -> Option<Atlas> {
    let grid = atlases.last()?.grid;
    let all = || atlases.iter().flat_map(|atlas| &atlas.tiles);
    let mut tiles: BTreeMap<Hex, &AtlasTile> = all().map(|tile| (tile.hex, tile)).collect();
    if tiles.len() > MOST_HEXES {
        let near: BTreeSet<Hex> =
            all().filter(|tile| tile.owner.is_some()).flat_map(|tile| grid.in_and_beside(tile.hex)).collect();
        tiles.retain(|hex, _| near.contains(hex));
    }
    let is_drawn = (1..=MOST_HEXES).contains(&tiles.len());
    is_drawn.then(|| Atlas { grid, tiles: tiles.into_values().cloned().collect(), ..Atlas::default() })
}

/// Defines a hex of each terrain, and the signs, for the shapes to refer to.
fn definitions(looks: &Looks, hexagon: Hexagon) -> String {
    let outline = hexagon.outline();
    let mut svg = format!(
        "<defs><path id=\"hex\" d=\"{outline}\"/><path id=\"star\" d=\"{STAR}\"/><path id=\"swords\" d=\"{SWORDS}\"/>\n"
    );
    let ground = |fill: Rgb| format!("<path class=\"ground\" d=\"{outline}\" fill=\"#{fill:06X}\"/>");
    svg += &format!("<g id=\"fog\">{}</g>\n", ground(FOG));
    for (number, look) in looks.values().enumerate() {
        svg += &format!("<g id=\"t{number}\">{}", ground(look.fill));
        for (figure, (x, y), size, ink) in look.figures() {
            let paint = match figure {
                Figure::Filled(path) => format!("d=\"{path}\" fill=\"#{ink:06X}\""),
                Figure::Drawn(path, pen) => {
                    format!("d=\"{path}\" fill=\"none\" stroke=\"#{ink:06X}\" stroke-width=\"{pen}\"")
                }
            };
            svg += &format!(
                "<path transform=\"translate({x} {y})scale({})\" {paint}/>",
                f64::from(size) / 100.0
            );
        }
        svg += "</g>\n";
    }
    svg + "</defs>\n"
}

struct Painter<'a> {
    /// The frame of all the months' hexes, which gives each its place.
    frame: &'a MapFrame<'a>,
    looks: &'a Looks<'a>,
    colours: &'a RealmColours<'a>,
}

impl Painter<'_> {
    /// Returns the size of a realm's name, which grows with the map so that it stays the same on the page.
    fn label_size(&self) -> i32 {
        (self.frame.size().0 / 36).max(22)
    }

    fn month(&self, atlas: &Atlas) -> Vec<(Layer, String)> {
        let tiles = atlas.tiles.iter().filter(|tile| self.frame.has(tile.hex)).cloned().collect();
        let atlas = &Atlas {
            tiles,
            grid: atlas.grid,
            war: atlas.war.within(|hex| self.frame.has(hex)),
            ..Atlas::default()
        };
        let Some(own) = MapFrame::new(atlas) else { return Vec::new() };
        let mut shapes: Vec<(Layer, String)> = own.tiles().flat_map(|tile| self.hex(tile, atlas)).collect();
        shapes.extend(self.shores_and_ways(&own).map(|shape| (Layer::Water, shape)));
        let mut realms: BTreeMap<&Name, Vec<&AtlasTile>> = BTreeMap::new();
        for (tile, owner) in own.tiles().filter_map(|tile| Some((tile, tile.owner.as_ref()?))) {
            realms.entry(owner).or_default().push(tile);
        }
        shapes.extend(realms.into_iter().flat_map(|(name, tiles)| self.realm(name, &tiles, &own)));
        shapes.extend(atlas.war.arrows.iter().map(|arrow| (Layer::March, self.arrow(arrow))));
        for field in &atlas.war.fields {
            let (x, y) = self.frame.centre(field.hex);
            let size = self.label_size() * 2 / 3;
            // A capital has its realm's name above it, and any hex may have its own below.
            let is_a_capital = own.tiles().any(|tile| tile.hex == field.hex && tile.is_capital);
            let baseline = if is_a_capital { y + 36 + size } else { y - 33 };
            shapes.push((Layer::Label, format!(
"<circle class=\"battle\" cx=\"{x}\" cy=\"{y}\" r=\"27\"/><use class=\"swords\" href=\"#swords\" x=\"{x}\" y=\"{y}\"/>\
<text class=\"verdict\" x=\"{}\" y=\"{}\" font-size=\"{size}\">{}</text>",
self.within_page(x, size * 5), baseline, label(&verdict(field, field.realm.as_str()))
)));
        }
        shapes
    }

    /// Draws one hex, with a title that says what it is, and its signs.
    fn hex(&self, tile: &AtlasTile, atlas: &Atlas) -> Vec<(Layer, String)> {
        let (x, y) = self.frame.centre(tile.hex);
        let number = atlas.grid.label(tile.hex);
        let look =
            tile.ground.as_ref().and_then(|ground| self.looks.keys().position(|other| *other == ground));
        let look = look.map_or("fog".into(), |number| format!("t{number}"));
        let called =
            if tile.name.is_empty() { format!("Hex {number}") } else { format!("{} ({number})", tile.name) };
        let terrain = tile.ground.as_ref().map_or("unexplored", |ground| ground.name.as_str());
        let held = tile
            .owner
            .as_ref()
            .map(|owner| format!(", {} of {owner}", if tile.is_capital { "the capital" } else { "a hex" }));
        let ways = Way::ALL.iter().filter(|&&way| tile.ways.course(way).is_there());
        let ways = ways.map(|way| format!("a {}", way.word().to_lowercase()));
        let features =
            joined(ways.chain(tile.landmarks.iter().map(|landmark| landmark.name.to_string())), "and");
        let features = if features.is_empty() { features } else { format!(", with {features}") };
        let title = as_html(&tidy(&format!("{called}: {terrain}{}{features}", held.unwrap_or_default())));
        let mut shapes = vec![(
            Layer::Ground,
            format!(
                "<use href=\"#{look}\" x=\"{x}\" y=\"{y}\" data-hex=\"{number}\"><title>{title}</title></use>"
            ),
        )];
        if let Some(sign) = tile.landmarks.iter().map(|landmark| landmark.sign).min() {
            let class = if sign == FeatureSign::Cleared { "cleared" } else { "site" };
            shapes.push((
                Layer::Sign,
                format!(
                    "<path class=\"{class}\" d=\"M{} {}l10 10-10 10-10-10z\"/>",
                    x + self.frame.hexagon().across(33),
                    y - 12
                ),
            ));
        }
        if !tile.name.is_empty() && self.frame.size().0 <= WIDEST_WITH_NAMES {
            let name = label(&shortened(&tile.name, 13));
            shapes.push((
                Layer::Sign,
                format!("<text class=\"place\" x=\"{x}\" y=\"{}\">{name}</text>", y + 34),
            ));
        }
        shapes
    }

    /// Traces the chosen sides of some hexes.
    fn edges<'t>(
        &self,
        tiles: impl Iterator<Item = &'t AtlasTile>,
        sides: impl Fn(&AtlasTile) -> Sides,
    ) -> String {
        let mut path = String::new();
        for tile in tiles {
            let (x, y) = self.frame.centre(tile.hex);
            for ends in self.frame.hexagon().edges(sides(tile)) {
                path += &format!("M{} {}L{} {}", x + ends[0].0, y + ends[0].1, x + ends[1].0, y + ends[1].1);
            }
        }
        path
    }

    fn shores_and_ways(&self, own: &MapFrame) -> impl Iterator<Item = String> {
        let coast =
            |tile: &AtlasTile| own.around(tile.hex).map(|next| next.and_then(is_water) == Some(false));
        let shore = self.edges(own.tiles().filter(|tile| is_water(tile) == Some(true)), coast);
        let mut rivers = String::new();
        for (hex, sides) in crossings(own, self.looks, Way::River) {
            let (x, y) = self.frame.centre(hex);
            let mut mouths: Vec<Point> =
                own.hexagon().mouths(sides).map(|mouth| (x + mouth.0, y + mouth.1)).collect();
            // A river that crosses fewer than two sides rises within the hex.
            let springs = [(x - 20, y - 8), (x + 20, y + 8)];
            mouths.extend(springs.into_iter().skip(mouths.len()));
            for end in &mouths[1..] {
                rivers += &format!("M{} {}Q{x} {y} {} {}", mouths[0].0, mouths[0].1, end.0, end.1);
            }
        }
        let mut roads = String::new();
        for (hex, sides) in crossings(own, self.looks, Way::Road) {
            let (x, y) = self.frame.centre(hex);
            for [from, to] in road_stretches(own.hexagon(), sides) {
                roads += &format!("M{} {}Q{x} {y} {} {}", x + from.0, y + from.1, x + to.0, y + to.1);
            }
        }
        let paths = [("shore", shore), ("river", rivers), ("road", roads)]
            .into_iter()
            .filter(|(_, path)| !path.is_empty());
        paths.map(|(class, path)| format!("<path class=\"{class}\" d=\"{path}\"/>"))
    }

    /// Draws a realm's land in its colour, with its border, its capital and its name.
    fn realm(&self, name: &Name, tiles: &[&AtlasTile], own: &MapFrame) -> Vec<(Layer, String)> {
        let colour = format!("#{:06X}", self.colours[name]);
        let centres: Vec<Point> = tiles.iter().map(|tile| self.frame.centre(tile.hex)).collect();
        let land: String = centres
            .iter()
            .map(|(x, y)| match own.grid.layout {
                HexLayout::FlatTop => format!("M{} {}h56l28 48-28 48h-56l-28-48z", x - 28, y - 48),
                HexLayout::PointsUp => format!("M{} {}v56l48 28 48-28v-56l-48-28z", x - 48, y - 28),
            })
            .collect();
        let border = self.edges(tiles.iter().copied(), |tile| realms::border(own, tile));
        let mut shapes = vec![(
            Layer::Realm,
            format!(
                "<path class=\"land\" d=\"{land}\" fill=\"{colour}\"/><path class=\"border\" d=\"{border}\" stroke=\"{colour}\"/>"
            ),
        )];
        let capital = tiles.iter().position(|tile| tile.is_capital).map(|place| centres[place]);
        shapes.extend(capital.map(|(x, y)| {
            (
                Layer::Sign,
                format!("<use class=\"star\" href=\"#star\" x=\"{x}\" y=\"{y}\" fill=\"{colour}\"/>"),
            )
        }));
        let (x, y) = capital.unwrap_or(centres[centres.len() / 2]);
        let size = self.label_size();
        let shown = shortened(name.as_str(), 24);
        let x = self.within_page(x, shown.chars().count() as i32 * size * 3 / 10);
        shapes.push((
            Layer::Label,
            format!(
                "<text class=\"realm\" x=\"{x}\" y=\"{}\" fill=\"{colour}\">{}</text>",
                (y - 34).max(size),
                label(&shown)
            ),
        ));
        shapes
    }

    /// Moves the middle of a label inwards, if it would otherwise run off the side.
    fn within_page(&self, x: i32, half_width: i32) -> i32 {
        x.min(self.frame.size().0 - half_width).max(half_width)
    }

    fn arrow(&self, Arrow { way, from, to, realm }: &Arrow) -> String {
        let [(x, y), end] = [*from, *to].map(|hex| self.frame.centre(hex));
        let (across, down) = (end.0 - x, end.1 - y);
        // The places are in hundredths of the step, along it and to its right.
        let at = |along: i32, right: i32| {
            format!(
                "{} {}",
                x + (across * along - down * right) / 100,
                y + (down * along + across * right) / 100
            )
        };
        let outline = [(12, -7), (55, -7), (55, -19), (86, 0), (55, 19), (55, 7), (12, 7)]
            .map(|(along, right)| at(along, right));
        let class = if *way == ArrowKind::Retreated { "march retreat" } else { "march" };
        format!(
            "<path class=\"{class}\" d=\"M{}z\" fill=\"#{:06X}\"/>",
            outline.join(" "),
            self.colours[realm]
        )
    }
}

fn label(words: &str) -> String {
    as_html(&tidy(words))
}
