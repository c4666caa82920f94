//! The map's symbols for capitals, morale, features and war. They differ in shape as well as in colour.

use super::brush::Figure::{Drawn, Filled};
use super::brush::{Brush, INK};
use super::stencil::Point;
use crate::base::Morale;
use crate::formats::grid::Rgb;
use crate::player::view::atlas::{AtlasTile, FeatureSign};
use crate::render::style::WHITE;

pub const RED: Rgb = 0xB3261E;

const DISC: &str = "M0 -10 Q4.1 -10 7.1 -7.1 Q10 -4.1 10 0 Q10 4.1 7.1 7.1 Q4.1 10 0 10 \
    Q-4.1 10 -7.1 7.1 Q-10 4.1 -10 0 Q-10 -4.1 -7.1 -7.1 Q-4.1 -10 0 -10 Z";
const DIAMOND: &str = "M0 -12 L12 0 0 12 -12 0 Z";
const SQUARE: &str = "M-9 -9 L9 -9 9 9 -9 9 Z";

/// A symbol on the map. The variants are in the order that the legend lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Capital,
    Loyal,
    Unstable,
    Rebellious,
    Feature(FeatureSign),
    Fort,
    Battle,
}

impl Symbol {
    /// Returns the symbols for a capital and for morale, which go at a hex's left. Stable morale has no symbol.
    pub fn for_capital_and_morale(tile: &AtlasTile) -> Vec<Self> {
        let morale = tile.morale.and_then(|morale| match morale {
            Morale::Loyal => Some(Self::Loyal),
            Morale::Stable => None,
            Morale::Unstable => Some(Self::Unstable),
            Morale::Rebellious => Some(Self::Rebellious),
        });
        tile.is_capital.then_some(Self::Capital).into_iter().chain(morale).collect()
    }

    /// Returns the symbols for up to three features, which go at a hex's right, with the most important first.
    pub fn for_features(tile: &AtlasTile) -> Vec<Self> {
        let mut symbols: Vec<_> =
            tile.landmarks.iter().map(|landmark| Self::Feature(landmark.sign)).collect();
        symbols.sort();
        symbols.truncate(3);
        symbols
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Capital => "Capital",
            Self::Loyal => "Loyal",
            Self::Unstable => "Unstable",
            Self::Rebellious => "Rebellious",
            Self::Feature(FeatureSign::Hostile) => "Hostile",
            Self::Feature(FeatureSign::Wary) => "Wary",
            Self::Feature(FeatureSign::Friendly) => "Friendly",
            Self::Feature(FeatureSign::Site) => "Site",
            Self::Feature(FeatureSign::Rumoured) => "Not yet located",
            Self::Feature(FeatureSign::Cleared) => "Cleared",
            Self::Fort => "Fortified",
            Self::Battle => "Battle",
        }
    }

    /// Returns the symbol's outline and fill colour, and then the mark that is drawn on top and the mark's colour.
    fn design(self) -> (&'static str, Rgb, &'static str, Rgb) {
        match self {
            Self::Capital => (
                "M0 -16 L4.4 -5.5 15.2 -4.9 7 2.6 9.4 13 0 7.2 -9.4 13 -7 2.6 -15.2 -4.9 -4.4 -5.5 Z",
                0xFFD23F,
                "",
                INK,
            ),
            Self::Loyal => (
                "M0 11 Q-12 2 -11 -4 Q-10 -10 -5 -9.5 Q-1.5 -9 0 -5 Q1.5 -9 5 -9.5 Q10 -10 11 -4 Q12 2 0 11 Z",
                0x2E8B57,
                "",
                INK,
            ),
            Self::Unstable => ("M0 -14 L14 11 -14 11 Z", 0xFFB020, "M0 -5 L0 2 M0 7 L0 7.1", INK),
            Self::Rebellious => (
                "M0 14 Q-11 13 -11 3 Q-11 -3 -6 -8 Q-5 -4 -3 -3 Q-4 -11 3 -16 Q3 -9 7 -5 Q11 -1 11 4 Q10 13 0 14 Z",
                RED,
                "M0 9 Q-4 7 0 2 Q4 7 0 9",
                0xFFD23F,
            ),
            Self::Feature(FeatureSign::Hostile) => {
                (DIAMOND, RED, "M-3.5 -3.5 L3.5 3.5 M-3.5 3.5 L3.5 -3.5", WHITE)
            }
            Self::Feature(FeatureSign::Wary) => (DIAMOND, WHITE, "M0 0 L0 0.1", INK),
            Self::Feature(FeatureSign::Friendly) => (DISC, 0x1F6FB5, "M-4 0 L4 0 M0 -4 L0 4", WHITE),
            Self::Feature(FeatureSign::Site) => ("M-6 -6 L6 -6 6 6 -6 6 Z", 0x5A4A3A, "", INK),
            Self::Feature(FeatureSign::Rumoured) => {
                (DISC, WHITE, "M-3 -3 Q-2 -6 1 -5.5 Q5 -4 2 -1 L0 1 M0 5.5 L0 5.6", INK)
            }
            Self::Feature(FeatureSign::Cleared) => (SQUARE, WHITE, "M-4.5 0 L-1.5 4 4.5 -4", 0x5A4A3A),
            Self::Fort => (
                "M-10 11 L-10 -11 -5 -11 -5 -6 -2.5 -6 -2.5 -11 2.5 -11 2.5 -6 5 -6 5 -11 10 -11 10 11 Z",
                0xB9B4A8,
                "M0 4 L0 10",
                INK,
            ),
            Self::Battle => (
                "M0 -14 Q5.8 -14 9.9 -9.9 Q14 -5.8 14 0 Q14 5.8 9.9 9.9 Q5.8 14 0 14 \
                 Q-5.8 14 -9.9 9.9 Q-14 5.8 -14 0 Q-14 -5.8 -9.9 -9.9 Q-5.8 -14 0 -14 Z",
                WHITE,
                "M-7 -8 L7 8 M7 -8 L-7 8 M-8 2 L-2 7.5 M8 2 L2 7.5",
                RED,
            ),
        }
    }

    pub fn draw(self, brush: &mut Brush, at: Point, percent: i32) {
        let (outline, colour, mark, mark_colour) = self.design();
        brush.draw(Drawn(outline, 3), at, percent, INK);
        brush.draw(Filled(outline), at, percent, colour);
        brush.draw(Drawn(mark, 3), at, percent, mark_colour);
    }
}
