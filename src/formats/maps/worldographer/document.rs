//! Collects the hexes, symbols, labels, rivers and roads from a Worldographer file's XML.

use std::collections::HashSet;

use super::lines::{MOST_STRIDES, Segment, way_of};
use super::tiles::{MapLevel, TerrainLookup};
use super::unpacking::{cut_short, damaged};
use crate::base::{Code, Fault, HexLayout, Way, quoted};
use crate::formats::maps::chart::{LeftOut, Omission, Spot};
use crate::formats::maps::map_fault::{MOST_THINGS, MapFault};
use crate::formats::maps::words::is_for_referee;
use crate::formats::xml::{Tag, XmlEvent};

/// The zoom levels, coarsest first. Each has its name, the attribute that says whether a thing shows on it, and the
/// attribute that says how many of its hexes span one hex of the level before.
const LEVELS: [(&str, &str, &str); 4] = [
    ("WORLD", "isWorld", ""),
    ("CONTINENT", "isContinent", "continentFactor"),
    ("KINGDOM", "isKingdom", "kingdomFactor"),
    ("PROVINCE", "isProvince", "provinceFactor"),
];

fn depth_of(level: &str) -> Option<usize> {
    LEVELS.iter().position(|&(name, ..)| name == level)
}

#[derive(Default)]
pub struct Document {
    /// The column and row numbers of the top left hex.
    pub first: Spot,
    pub is_row_first: bool,
    pub layout: HexLayout,
    pub things: Vec<PlacedSymbol>,
    pub ways: Vec<DrawnWay>,
    /// The number of segments in all the ways.
    segments: usize,
    pub left_out: LeftOut,
    /// The level that was on the screen when the map was saved.
    last_level: String,
    factors: [Option<f64>; 4],
    secret_layers: HashSet<String>,
    terrains: TerrainLookup,
    /// The level that is imported: `last_level` if it has been read, or else the first level in the file.
    level: Option<MapLevel>,
    levels: usize,
    within: Within,
    /// The number of XML elements that are open.
    depth: usize,
    text: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Nothing,
    /// The `terrainmap` element, with the line that it begins on.
    TerrainMap(usize),
    Tiles,
    Column(usize),
    Symbol,
    SymbolsLabel,
    Label,
    Way,
}

/// A shape that is a river or a road.
pub struct DrawnWay {
    pub way: Way,
    /// The level in whose units the segments are given.
    pub level: String,
    pub segments: Vec<Segment>,
    pub secrecy: Secrecy,
    pub presence: Presence,
}

/// Whether a thing is switched off at each of the levels.
#[derive(Default)]
pub struct Presence([bool; 4]);

impl Presence {
    fn from_tag(tag: Tag) -> Self {
        Self(LEVELS.map(|(_, shows, _)| says(tag, shows, "false")))
    }

    fn shows_at(&self, level: &str) -> bool {
        depth_of(level).is_none_or(|depth| !self.0[depth])
    }
}

/// A symbol with its label, or a label alone.
#[derive(Default)]
pub struct PlacedSymbol {
    /// The symbol's type. It is None for a label alone.
    pub kind: Option<String>,
    pub text: String,
    pub location: Option<Location>,
    pub secrecy: Secrecy,
    pub label_secrecy: Secrecy,
    pub presence: Presence,
}

pub struct Location {
    pub level: String,
    pub x: f64,
    pub y: f64,
}

#[derive(Default)]
pub struct Secrecy {
    is_gm_only: bool,
    layer: Option<String>,
}

impl Secrecy {
    fn from_tag(tag: Tag) -> Self {
        Self { is_gm_only: says(tag, "isGMOnly", "true"), layer: tag.get("mapLayer") }
    }

    pub fn holds(&self, document: &Document) -> bool {
        let is_secret = |layer: &String| is_for_referee(layer) || document.secret_layers.contains(layer);
        self.is_gm_only || self.layer.as_ref().is_some_and(is_secret)
    }
}

fn says(tag: Tag, attribute: &str, word: &str) -> bool {
    tag.text(attribute).trim().eq_ignore_ascii_case(word)
}

impl PlacedSymbol {
    fn from_tag(kind: Option<String>, tag: Tag) -> Self {
        Self { kind, secrecy: Secrecy::from_tag(tag), presence: Presence::from_tag(tag), ..Self::default() }
    }
}

impl Document {
    pub fn feed(&mut self, event: XmlEvent, line: usize) -> Result<(), MapFault> {
        match event {
            XmlEvent::Open(name, tag) => {
                self.depth += 1;
                if self.depth == 1 { self.begin(name, tag) } else { self.open(name, tag, line) }
            }
            XmlEvent::Text(text) => {
                if !matches!(self.within, Within::Nothing | Within::Tiles | Within::Symbol | Within::Way) {
                    self.text.push_str(text);
                }
                Ok(())
            }
            XmlEvent::Close(name) => {
                self.depth = self.depth.saturating_sub(1);
                self.close(name, line)
            }
        }
    }

    fn begin(&mut self, name: &str, tag: Tag) -> Result<(), MapFault> {
        self.layout = match tag.text("hexOrientation").as_str() {
            "COLUMNS" if name == "map" => HexLayout::FlatTop,
            "ROWS" if name == "map" => HexLayout::PointsUp,
            "SQUARE" => {
                let cause = "this map has squares (SQUARE) in place of hexes";
                let cure = "draw or copy it on a new map that has hexes";
                return Err(MapFault::Whole(Fault::new(Code::NotAMap, cause, cure)));
            }
            _ => return Err(MapFault::not_a_map("this is XML, but not a map of Worldographer's")),
        };
        self.last_level = tag.text("lastViewLevel");
        self.factors = LEVELS.map(|(.., factor)| tag.parsed::<f64>(factor).filter(|&across| across >= 1.0));
        Ok(())
    }

    fn open(&mut self, name: &str, tag: Tag, line: usize) -> Result<(), MapFault> {
        match (self.within, name) {
            (Within::Nothing, "gridandnumbering") => {
                let first = |name| tag.get(name).map_or(Ok(0), |_| number(tag, name, line));
                self.first = (first("numberFirstCol")?, first("numberFirstRow")?);
                self.is_row_first = tag.text("numberOrder").starts_with("ROW");
            }
            (Within::Nothing, "maplayer")
                if says(tag, "isVisible", "false") || says(tag, "isGMOnly", "true") =>
            {
                self.secret_layers.insert(tag.text("name"));
            }
            (Within::Nothing, "terrainmap") => self.within = Within::TerrainMap(line),
            (Within::Nothing, "tiles") => self.open_level(tag),
            (Within::Tiles, "tilerow") => self.within = Within::Column(line),
            (Within::Nothing, "feature" | "label") if self.things.len() == MOST_THINGS => {
                return Err(MapFault::too_many("symbols and labels"));
            }
            (Within::Nothing, "feature") => {
                self.things.push(PlacedSymbol::from_tag(Some(tag.text("type")), tag));
                self.within = Within::Symbol;
            }
            (Within::Nothing, "label") => {
                self.things.push(PlacedSymbol::from_tag(None, tag));
                self.within = Within::Label;
            }
            (Within::Symbol, "label") => {
                if let Some(thing) = self.things.last_mut() {
                    thing.label_secrecy = Secrecy::from_tag(tag);
                }
                self.within = Within::SymbolsLabel;
            }
            (Within::Symbol | Within::Label, "location") => {
                let x = number(tag, "x", line)?;
                let y = number(tag, "y", line)?;
                if let Some(thing) = self.things.last_mut() {
                    thing.location = Some(Location { level: tag.text("viewLevel"), x, y });
                }
            }
            (Within::Nothing, "shape") => self.open_shape(tag)?,
            (Within::Way, "p") => {
                self.segments += 1;
                if self.segments > MOST_STRIDES {
                    return Err(MapFault::too_many_steps());
                } else if let Some(way) = self.ways.last_mut() {
                    way.segments.extend(Segment::from_tag(tag));
                }
            }
            (_, "shape") => self.left_out.add(Omission::Shape, 1),
            (_, "note") => self.left_out.add(Omission::Note, 1),
            (_, "information") => self.left_out.add(Omission::Lore, 1),
            (_, "terrainAndLocation") => self.left_out.add(Omission::Overlay, 1),
            _ => {}
        }
        Ok(())
    }

    fn open_shape(&mut self, tag: Tag) -> Result<(), MapFault> {
        let Some(way) = way_of(tag) else {
            self.left_out.add(Omission::Shape, 1);
            return Ok(());
        };
        if self.ways.len() == MOST_THINGS {
            return Err(MapFault::too_many_steps());
        }
        let mut secrecy = Secrecy::from_tag(tag);
        secrecy.is_gm_only |= is_for_referee(&tag.text("tags"));
        let level = tag.text("currentShapeViewLevel");
        self.ways.push(DrawnWay {
            way,
            level,
            segments: Vec::new(),
            secrecy,
            presence: Presence::from_tag(tag),
        });
        self.within = Within::Way;
        Ok(())
    }

    fn open_level(&mut self, tag: Tag) {
        let name = tag.text("viewLevel");
        let stated_size = tag.parsed("tilesWide").zip(tag.parsed("tilesHigh"));
        self.levels += 1;
        if self.level.as_ref().is_none_or(|level| level.name != name && name == self.last_level) {
            let passed_over = self.level.replace(MapLevel { name, stated_size, ..MapLevel::default() });
            self.left_out.add(Omission::OtherLevel, passed_over.map_or(0, |level| level.tiles.len()));
            self.within = Within::Tiles;
        } else {
            let [wide, high] = ["tilesWide", "tilesHigh"].map(|side| tag.parsed::<u16>(side).unwrap_or(0));
            self.left_out.add(Omission::OtherLevel, usize::from(wide) * usize::from(high));
        }
    }

    fn close(&mut self, name: &str, line: usize) -> Result<(), MapFault> {
        self.within = match (self.within, name) {
            (Within::TerrainMap(line), "terrainmap") => {
                self.terrains = TerrainLookup::read(&self.text, line)?;
                Within::Nothing
            }
            (Within::Column(line), "tilerow") => {
                if let Some(level) = &mut self.level {
                    level.add_column(&self.text, line, &self.terrains)?;
                }
                Within::Tiles
            }
            (Within::Label | Within::SymbolsLabel, "label") => {
                if let Some(thing) = self.things.last_mut() {
                    thing.text.clone_from(&self.text);
                }
                if self.within == Within::Label { Within::Nothing } else { Within::Symbol }
            }
            (Within::Tiles, "tiles") => {
                self.level.iter().try_for_each(|level| level.check_size(line))?;
                Within::Nothing
            }
            (Within::Symbol, "feature") | (Within::Way, "shape") => Within::Nothing,
            _ => return Ok(()),
        };
        self.text.clear();
        Ok(())
    }

    /// Takes out the level that is imported. Call this once the whole file has been read.
    pub fn level(&mut self) -> Result<MapLevel, MapFault> {
        match self.level.take() {
            _ if self.depth > 0 => Err(cut_short()),
            None => Err(MapFault::not_a_map("this file has no hexes of Worldographer's in it")),
            Some(MapLevel { is_too_large: true, .. }) => Err(MapFault::too_many("hexes")),
            Some(level) => Ok(level),
        }
    }

    /// Returns the factor by which a thing that was drawn on one level is placed on another, if it shows there.
    pub fn scale_if_shown(&self, presence: &Presence, from: &str, to: &str) -> Option<f64> {
        self.scale(from, to).filter(|&scale| scale == 1.0 || presence.shows_at(to))
    }

    /// Returns the factor that converts a length on one level to another level, or None if the map doesn't give it.
    fn scale(&self, from: &str, to: &str) -> Option<f64> {
        let across = |coarse: usize, fine: usize| {
            self.factors[coarse + 1..=fine].iter().copied().product::<Option<f64>>()
        };
        let stated = match depth_of(from).zip(depth_of(to)) {
            _ if from == to || from.is_empty() => Some(1.0),
            Some((from, to)) if from < to => across(from, to),
            Some((from, to)) => across(to, from).map(f64::recip),
            None => None,
        };
        stated.or((self.levels == 1).then_some(1.0))
    }
}

fn number<T: std::str::FromStr>(tag: Tag, name: &str, line: usize) -> Result<T, MapFault> {
    let text = tag.text(name);
    let not_a_number = |_| damaged(line, format!("{name} is {}, and should be a number", quoted(&text)));
    text.trim().parse().map_err(not_a_number)
}
