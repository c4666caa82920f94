//! Draws figures and text on a canvas. Each shape is traced only once, and then reused.

use std::collections::HashMap;

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

use super::canvas::{Canvas, Point, Stencil};
use super::fonts::{Font, Fonts};
use crate::formats::grid::Rgb;

pub const PAPER: Rgb = 0xFBF7EC;
pub const INK: Rgb = 0x2B2620;

/// A shape around (0, 0), written as an SVG path with `M`, `L`, `Q` and `Z`.
///
/// Cubic curves are not allowed, because stroking them uses trigonometry, whose results differ between platforms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Filled(&'static str),
    /// A path that is stroked with a pen of the given width in pixels.
    Drawn(&'static str, u8),
}

impl Figure {
    pub fn stencil(self, percent: i32) -> Stencil {
        let scale = percent as f32 / 100.0;
        let path = match self {
            Self::Filled(outline) => path(outline),
            Self::Drawn(outline, width) => path(outline).and_then(|path| stroked(&path, width.into())),
        };
        path.map(|path| Stencil::new(&path, Transform::from_scale(scale, scale))).unwrap_or_default()
    }
}

pub fn stroked(path: &Path, width: f32) -> Option<Path> {
    let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    path.stroke(&stroke, 1.0)
}

fn path(outline: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(outline) {
        match segment.ok()? {
            Segment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            Segment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            Segment::Quadratic { x1, y1, x, y } => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            Segment::CurveTo { .. } => return None,
            Segment::ClosePath => path.close(),
        }
    }
    path.finish()
}

pub struct Brush<'a> {
    pub canvas: Canvas,
    pub fonts: &'a Fonts,
    figures: HashMap<(Figure, i32), Stencil>,
    letters: HashMap<(Font, char), (Stencil, i32)>,
}

impl<'a> Brush<'a> {
    pub fn new(size: Point, fonts: &'a Fonts) -> Self {
        Self { canvas: Canvas::new(size, PAPER), fonts, figures: HashMap::new(), letters: HashMap::new() }
    }

    /// Draws a figure around a point, scaled to `percent` of its size.
    pub fn draw(&mut self, figure: Figure, at: Point, percent: i32, ink: Rgb) {
        let stencil = self.figures.entry((figure, percent)).or_insert_with(|| figure.stencil(percent));
        self.canvas.stencil(stencil, at, ink);
    }

    /// Writes text whose baseline starts at the given point.
    pub fn write(&mut self, text: &str, font: Font, (mut x, y): Point, ink: Rgb) {
        for letter in text.chars() {
            let (stencil, advance) = self
                .letters
                .entry((font, letter))
                .or_insert_with(|| (self.fonts.stencil(letter, font), self.fonts.advance(letter, font)));
            self.canvas.stencil(stencil, (x, y), ink);
            x += *advance;
        }
    }

    pub fn write_centred(&mut self, text: &str, font: Font, (x, y): Point, ink: Rgb) {
        self.write(text, font, (x - self.fonts.width(text, font) / 2, y), ink);
    }

    /// Writes centred text with an outline in the colour `rim`, which keeps it readable over whatever lies beneath.
    pub fn write_rimmed(&mut self, text: &str, font: Font, (x, y): Point, ink: Rgb, rim: Rgb) {
        let left = x - self.fonts.width(text, font) / 2;
        for (across, down) in [(-2, -1), (0, -2), (2, -1), (2, 1), (0, 2), (-2, 1)] {
            self.write(text, font, (left + across, y + down), rim);
        }
        self.write(text, font, (left, y), ink);
    }
}
