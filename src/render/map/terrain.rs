//! The colour and motif of each terrain. Every terrain has a mark of its own, so the map can be read without colour.

use std::collections::BTreeMap;

use super::brush::Figure::{self, Drawn, Filled};
use super::brush::{Brush, INK};
use super::canvas::mixed;
use super::fonts::Font;
use super::hexagon::Hexagon;
use super::stencil::Point;
use crate::base::Name;
use crate::formats::grid::Rgb;
use crate::player::view::atlas::{AtlasTerrain, AtlasTile};

/// The colour of a hex whose terrain is not known.
pub const FOG: Rgb = 0xEAE6DC;
pub const WATER: Rgb = 0x4F93C4;

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Dark,
    Middle,
    Ground,
    Snow,
}

#[derive(PartialEq)]
struct TerrainStyle {
    /// The word beginnings that choose this style. A terrain gets the style if a word of its name starts with one.
    stems: &'static [&'static str],
    fill: Rgb,
    ink: Rgb,
    motif: &'static [(Figure, Tone)],
    /// The points at which the motif is drawn, back to front, each with the percentage of its size.
    places: &'static [(Point, i32)],
}

// These shapes are SVG path data, in pixels from the middle of the shape.
const PEAK: &str = "M-21 14 L0 -20 21 14";
const CONE: &str = "M-23 14 L-7 -13 -2 -10 2 -13 7 -13 23 14";
const HILL: &str = "M-17 7 Q0 -22 17 7";
const TREE: &str = "M0 -14 L6 -4 3 -4 10 6 1.5 6 1.5 11 -1.5 11 -1.5 6 -10 6 -3 -4 -6 -4 Z";
const WAVE: &str = "M-15 0 Q-11 -6 -7.5 0 Q-4 5 0 0 Q4 -6 7.5 0 Q11 5 15 0";
// These lists place one, two or three copies of a motif in a hex.
const ONE: &[(Point, i32)] = &[((0, -4), 100)];
const TWO: &[(Point, i32)] = &[((-9, -10), 100), ((9, 5), 100)];
const THREE: &[(Point, i32)] = &[((0, -10), 100), ((-16, 4), 100), ((16, 4), 100)];

const RIVER: TerrainStyle = TerrainStyle {
    stems: &["river", "stream", "delta", "ford", "brook"],
    fill: 0xD3E6BF,
    ink: WATER,
    motif: &[],
    places: &[],
};
const SEA: TerrainStyle = TerrainStyle {
    stems: &["sea", "ocean", "lake", "water", "bay", "gulf", "reef", "lagoon"],
    fill: 0xB2D4E8,
    ink: 0x6FA5C9,
    motif: &[(Drawn(WAVE, 2), Tone::Dark)],
    places: &[((-7, -4), 100), ((7, 10), 100)],
};

/// The terrain styles. A terrain gets the first one that fits its name, so "Forested hills" are drawn as hills.
const STYLES: [TerrainStyle; 15] = [
    TerrainStyle {
        stems: &["volcan", "lava", "crater"],
        fill: 0xD4B3A5,
        ink: 0x6B3A2C,
        motif: &[
            (Filled(CONE), Tone::Middle),
            (Drawn(CONE, 2), Tone::Dark),
            (Drawn("M0 -16 L0 -21 M-5 -17 L-8 -20 M5 -17 L8 -20", 2), Tone::Dark),
        ],
        places: &[((0, -2), 100)],
    },
    TerrainStyle {
        stems: &["mount", "peak", "alp", "crag", "cliff", "ridge"],
        fill: 0xC9C1B8,
        ink: 0x574E47,
        motif: &[
            (Filled(PEAK), Tone::Snow),
            (Filled("M0 -20 L21 14 4 14 7 4 0 -3 3 -10 Z"), Tone::Middle),
            (Drawn(PEAK, 2), Tone::Dark),
        ],
        places: &[((14, -2), 70), ((-5, -2), 100)],
    },
    TerrainStyle {
        stems: &["hill", "highland", "upland", "foothill", "down", "moor"],
        fill: 0xDCC795,
        ink: 0x86672E,
        motif: &[
            (Filled(HILL), Tone::Ground),
            (Filled("M0 -7.5 Q8.5 -7.5 17 7 L8 7 Q7 -3 0 -7.5"), Tone::Middle),
            (Drawn(HILL, 2), Tone::Dark),
        ],
        places: &[((9, -9), 100), ((-8, 3), 110)],
    },
    TerrainStyle {
        stems: &["swamp", "marsh", "fen", "bog", "mire", "wetland", "saltmarsh", "mangrove"],
        fill: 0xB9CFB9,
        ink: 0x416B5C,
        motif: &[(Drawn("M-11 3 L11 3 M-6 7 L6 7 M0 3 L0 -9 M-4 3 L-7 -5 M4 3 L7 -5", 2), Tone::Dark)],
        places: &[((-12, -10), 100), ((12, 2), 100)],
    },
    TerrainStyle {
        stems: &["jungle", "rainforest", "oasis", "tropic"],
        fill: 0x8FC49A,
        ink: 0x23603A,
        motif: &[(
            Drawn(
                "M-1 14 Q2 4 0 -6 Q-8 -14 -12 -4 M0 -6 Q8 -14 12 -4 M0 -6 Q-7 -6 -7 2 M0 -6 Q7 -6 7 2 M0 -6 L1 -13",
                2,
            ),
            Tone::Dark,
        )],
        places: &[((-12, -7), 100), ((13, -2), 100)],
    },
    TerrainStyle {
        stems: &["forest", "wood", "taiga", "grove", "pine"],
        fill: 0xA9CB94,
        ink: 0x3F7146,
        motif: &[(Filled(TREE), Tone::Dark)],
        places: &[((0, -9), 100), ((-16, 1), 100), ((16, 1), 100)],
    },
    TerrainStyle {
        stems: &["tundra", "ice", "snow", "glaci", "arctic", "frozen"],
        fill: 0xEBF2F6,
        ink: 0x7F9DB3,
        motif: &[(Drawn("M0 -7 L0 7 M-6 -3.5 L6 3.5 M-6 3.5 L6 -3.5", 2), Tone::Dark)],
        places: THREE,
    },
    TerrainStyle {
        stems: &["desert", "dune", "sand"],
        fill: 0xF6DFA4,
        ink: 0xB5812E,
        motif: &[
            (Drawn("M0 15 L0 -15 M-9 -8 L-9 -2 Q-9 3 0 3 M9 -11 L9 -6 Q9 -1 0 -1", 4), Tone::Dark),
            (Drawn("M-22 15 Q-14 11 -7 15 L7 15 Q15 10 22 14", 2), Tone::Dark),
        ],
        places: &[((0, -4), 95)],
    },
    TerrainStyle {
        stems: &["waste", "badland", "barren", "ash", "blight", "rock"],
        fill: 0xD8C8C0,
        ink: 0x84665C,
        motif: &[(
            Drawn(
                "M0 14 L0 -2 -8 -9 -9 -15 M-8 -9 L-14 -9 M0 2 L8 -6 7 -14 M8 -6 L14 -8 M-20 14 L-12 14 M-6 14 L6 14 M12 14 L20 14",
                2,
            ),
            Tone::Dark,
        )],
        places: ONE,
    },
    TerrainStyle {
        stems: &["coast", "beach", "shore", "strand", "isl", "seashore", "seaside"],
        fill: 0xF3EBC8,
        ink: 0x9C8650,
        motif: &[(
            Drawn("M0 9 L-11 -1 Q-9 -9 0 -9 Q9 -9 11 -1 Z M0 9 L-5 -7 M0 9 L5 -7 M-4 10 L4 10", 2),
            Tone::Dark,
        )],
        places: ONE,
    },
    RIVER,
    SEA,
    TerrainStyle {
        stems: &["city", "town", "urban", "ruin", "village"],
        fill: 0xDDD5D0,
        ink: 0x6A5D58,
        motif: &[(Filled("M-7 8 L-7 -1 0 -8 7 -1 7 8 Z"), Tone::Dark)],
        places: THREE,
    },
    TerrainStyle {
        stems: &["farm", "field", "crop", "orchard", "vine"],
        fill: 0xEBE3A0,
        ink: 0x968A36,
        motif: &[(Drawn("M-12 4 L-6 -5 M-6 4 L0 -5 M0 4 L6 -5 M6 4 L12 -5", 2), Tone::Dark)],
        places: TWO,
    },
    TerrainStyle {
        stems: &[
            "plain", "grass", "steppe", "meadow", "prairie", "savann", "pasture", "heath", "scrub", "clear",
            "vale", "valley",
        ],
        fill: 0xDFE9B4,
        ink: 0x839B4C,
        motif: &[(Drawn("M0 4 L0 -4 M-3 4 L-6 -2 M3 4 L6 -2", 2), Tone::Dark)],
        places: THREE,
    },
];

/// The fill colours for terrains whose names suggest none of the styles.
const SPARE_FILLS: [Rgb; 6] = [0xDCCBE6, 0xF0CFC4, 0xC4E0DA, 0xE6D9B8, 0xCFD4EC, 0xEBCFDD];

pub type Looks<'a> = BTreeMap<&'a AtlasTerrain, TerrainLook>;

pub struct TerrainLook {
    style: Option<&'static TerrainStyle>,
    pub fill: Rgb,
    /// The letters that mark a terrain which has no style, or which shares its style with another terrain.
    initials: Option<String>,
}

impl TerrainLook {
    pub fn is_river(&self) -> bool {
        self.style.is_some_and(|style| style.stems == RIVER.stems)
    }

    /// Lists the shapes of the terrain's motif from back to front, each with its place, its size in percent and its ink.
    pub fn figures(&self) -> Vec<(Figure, Point, i32, Rgb)> {
        let Some(style) = self.style else { return Vec::new() };
        let ink = |tone| match tone {
            Tone::Dark => style.ink,
            Tone::Middle => mixed(style.fill, style.ink, 45),
            Tone::Ground => self.fill,
            Tone::Snow => 0xF1EDE8,
        };
        let copy = |&(at, size): &(Point, i32)| {
            style.motif.iter().map(move |&(figure, tone)| (figure, at, size, ink(tone)))
        };
        style.places.iter().flat_map(copy).collect()
    }

    /// Draws the terrain in one hex. A river's course is drawn separately, since it depends on the hexes around.
    pub fn draw(&self, brush: &mut Brush, hexagon: Hexagon, (x, y): Point, percent: i32) {
        let scaled = |length: i32| length * percent / 100;
        brush.canvas.fill(hexagon.rows((x, y), percent), self.fill);
        for (figure, (across, down), size, ink) in self.figures() {
            brush.draw(figure, (x + scaled(across), y + scaled(down)), scaled(size), ink);
        }
        if let Some(initials) = &self.initials {
            let font = Font::Serif(scaled(if self.style.is_some() { 22 } else { 32 }));
            brush.write_rimmed(initials, font, (x, y + scaled(8)), mixed(self.fill, INK, 70), self.fill);
        }
    }
}

/// Chooses the look of each terrain on a map.
pub fn looks<'a>(tiles: impl Iterator<Item = &'a AtlasTile>) -> BTreeMap<&'a AtlasTerrain, TerrainLook> {
    let mut grounds: Vec<&AtlasTerrain> = tiles.filter_map(|tile| tile.ground.as_ref()).collect();
    // Of the terrains that share a style, the one with the simplest name is drawn plain. The others get a tint and initials.
    grounds.sort_by_key(|&ground| (ground.likes.len(), ground.name.key().len(), ground));
    grounds.dedup();
    let mut looks: BTreeMap<&AtlasTerrain, TerrainLook> = BTreeMap::new();
    for ground in grounds {
        let style = style_of(ground);
        let alike = looks.values().filter(|look| look.style == style).count();
        let fill = match style {
            Some(style) => mixed(style.fill, style.ink, [0, 20, 10, 30][alike % 4]),
            None => SPARE_FILLS[alike % SPARE_FILLS.len()],
        };
        let initials = (style.is_none() || alike > 0).then(|| {
            let letters = || ground.name.as_str().chars().filter(|letter| letter.is_alphanumeric());
            let numbered = (2..).map(|number| format!("{}{number}", letters().take(1).collect::<String>()));
            let is_free =
                |initials: &String| looks.values().all(|look| look.initials.as_ref() != Some(initials));
            [letters().take(2).collect()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
        });
        looks.insert(ground, TerrainLook { style, fill, initials });
    }
    looks
}

/// Returns the style that a terrain's name suggests, or else that of the terrain in its `Like` column. The name comes
/// first so that a Swamp which yields like Wasteland still looks wet.
fn style_of(ground: &AtlasTerrain) -> Option<&'static TerrainStyle> {
    let suggested = |name: &Name| {
        let words = || name.key().split(|letter: char| !letter.is_alphabetic());
        let fits =
            |style: &&TerrainStyle| words().any(|word| style.stems.iter().any(|stem| word.starts_with(stem)));
        // Land that has a Like is never drawn as sea: a Bayou that is like Forest is not a bay.
        STYLES.iter().filter(|style| ground.likes.is_empty() || style.stems != SEA.stems).find(fits)
    };
    if ground.is_water {
        Some(&SEA)
    } else {
        [&ground.name].into_iter().chain(&ground.likes).find_map(suggested)
    }
}
