//! The built-in fonts, which give the shapes and widths of letters.

use std::sync::{Arc, LazyLock};

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::raw::ReadError;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{PathBuilder, Transform};

use super::stencil::{ShapeKey, Stencil};

/// The file of the font for titles and names, which the book has inside it too.
pub static SERIF: &[u8] = include_bytes!("../../../assets/Vollkorn-SemiBold.ttf");

/// A typeface, with its size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Serif(i32),
    Sans(i32),
}

impl Font {
    fn key(self, kind: &'static str, letter: char) -> ShapeKey {
        match self {
            Self::Serif(size) => (kind, [letter as i32, size, 0]),
            Self::Sans(size) => (kind, [letter as i32, size, 1]),
        }
    }
}

/// One parsed font file. Its measurements are in the font's own units.
struct Face {
    letters: Charmap<'static>,
    outlines: OutlineGlyphCollection<'static>,
    widths: GlyphMetrics<'static>,
    units_per_em: u16,
    /// The glyph and width of each ASCII letter, which a map looks up thousands of times.
    ascii: Vec<Option<(GlyphId, f32)>>,
}

impl Face {
    fn new(file: &'static [u8]) -> Result<Self, ReadError> {
        let font = FontRef::new(file)?;
        let mut face = Self {
            letters: font.charmap(),
            outlines: font.outline_glyphs(),
            widths: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            units_per_em: font.metrics(Size::unscaled(), LocationRef::default()).units_per_em,
            ascii: Vec::new(),
        };
        face.ascii = ('\0'..='~').map(|letter| face.glyph(letter)).collect();
        Ok(face)
    }

    /// Returns a letter's glyph and its width, if the face has the letter.
    fn glyph(&self, letter: char) -> Option<(GlyphId, f32)> {
        self.ascii.get(letter as usize).copied().unwrap_or_else(|| {
            let glyph = self.letters.map(letter)?;
            Some((glyph, self.widths.advance_width(glyph).unwrap_or(0.0)))
        })
    }
}

pub struct Fonts {
    serif: Face,
    sans: Face,
}

impl Fonts {
    pub fn built_in() -> Result<&'static Self, &'static ReadError> {
        static FONTS: LazyLock<Result<Fonts, ReadError>> = LazyLock::new(|| {
            let sans = Face::new(include_bytes!("../../../assets/OpenSans-Semibold.ttf"))?;
            Ok(Fonts { serif: Face::new(SERIF)?, sans })
        });
        FONTS.as_ref()
    }

    pub fn can_write(&self, text: &str) -> bool {
        text.chars().all(|letter| self.find(letter, Font::Sans(1)).is_some())
    }

    /// Returns the face, glyph, width and scale for a letter. If the chosen face lacks the letter, the other face is used.
    fn find(&self, letter: char, font: Font) -> Option<(&Face, (GlyphId, f32), f32)> {
        let (faces, size) = match font {
            Font::Serif(size) => ([&self.serif, &self.sans], size),
            Font::Sans(size) => ([&self.sans, &self.serif], size),
        };
        faces
            .into_iter()
            .find_map(|face| Some((face, face.glyph(letter)?, size as f32 / f32::from(face.units_per_em))))
    }

    pub fn stencil(&self, letter: char, font: Font) -> Arc<Stencil> {
        Stencil::shared(font.key("letter", letter), || {
            let traced = self.find(letter, font).and_then(|(face, (glyph, _), scale)| {
                let mut outline = GlyphPen(PathBuilder::new());
                face.outlines.get(glyph)?.draw(Size::unscaled(), &mut outline).ok()?;
                Some(Stencil::new(&outline.0.finish()?, Transform::from_scale(scale, -scale)))
            });
            traced.unwrap_or_default()
        })
    }

    /// Returns the stencil of a letter with two pixels added all round it.
    pub fn rim(&self, letter: char, font: Font) -> Arc<Stencil> {
        const AROUND: [(i32, i32); 6] = [(-2, -1), (0, -2), (2, -1), (2, 1), (0, 2), (-2, 1)];
        Stencil::shared(font.key("rim", letter), || self.stencil(letter, font).spread(&AROUND))
    }

    pub fn advance(&self, letter: char, font: Font) -> i32 {
        self.find(letter, font).map_or(0, |(_, (_, width), scale)| (width * scale).round() as i32)
    }

    pub fn width(&self, text: &str, font: Font) -> i32 {
        text.chars().map(|letter| self.advance(letter, font)).sum()
    }

    /// Cuts a text to fit in `room` pixels. A text that had to be cut ends in "…".
    pub fn fitted(&self, text: &str, font: Font, room: i32) -> String {
        if self.width(text, font) <= room {
            return text.into();
        }
        let mut left = room - self.advance('…', font);
        let fits = |&letter: &char| {
            left -= self.advance(letter, font);
            left >= 0
        };
        format!("{}…", text.chars().take_while(fits).collect::<String>().trim_end())
    }

    /// Returns a text as one line if it is no wider than `snug`, or else splits it into the two most even lines.
    pub fn wrapped(&self, text: &str, font: Font, snug: i32, room: i32) -> Vec<String> {
        let halves = text.match_indices([' ', '-']).take(20).map(|(place, _)| text.split_at(place + 1));
        if self.width(text, font) > snug
            && let Some((first, second)) =
                halves.min_by_key(|(first, second)| self.width(first, font).max(self.width(second, font)))
        {
            return vec![self.fitted(first.trim_end(), font, room), self.fitted(second, font, room)];
        }
        vec![self.fitted(text, font, room)]
    }
}

struct GlyphPen(PathBuilder);

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
