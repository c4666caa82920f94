//! Draws figures and text on a canvas.

use std::sync::Arc;

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

use super::canvas::Canvas;
use super::fonts::{Font, Fonts};
use super::stencil::{Point, Stencil};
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
    pub fn stencil(self, percent: i32) -> Arc<Stencil> {
        let (outline, pen) = match self {
            Self::Filled(outline) => (outline, None),
            Self::Drawn(outline, width) => (outline, Some(width)),
        };
        Stencil::shared((outline, [percent, pen.map_or(0, i32::from), 0]), || {
            let scale = percent as f32 / 100.0;
            let path = path(outline).and_then(|path| match pen {
                Some(width) => stroked(&path, width.into()),
                None => Some(path),
            });
            path.map(|path| Stencil::new(&path, Transform::from_scale(scale, scale))).unwrap_or_default()
        })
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
}

impl<'a> Brush<'a> {
    pub fn new(size: Point, fonts: &'a Fonts) -> Self {
        Self { canvas: Canvas::new(size, PAPER), fonts }
    }

    /// Draws a figure around a point, scaled to `percent` of its size.
    pub fn draw(&mut self, figure: Figure, at: Point, percent: i32, ink: Rgb) {
        self.canvas.stencil(&figure.stencil(percent), at, ink);
    }

    /// Writes text whose baseline starts at the given point.
    pub fn write(&mut self, text: &str, font: Font, at: Point, ink: Rgb) {
        self.stamp_letters(text, font, at, ink, Fonts::stencil);
    }

    fn stamp_letters(
        &mut self,
        text: &str,
        font: Font,
        (mut x, y): Point,
        ink: Rgb,
        stencil: fn(&Fonts, char, Font) -> Arc<Stencil>,
    ) {
        for letter in text.chars() {
            self.canvas.stencil(&stencil(self.fonts, letter, font), (x, y), ink);
            x += self.fonts.advance(letter, font);
        }
    }

    pub fn write_centred(&mut self, text: &str, font: Font, (x, y): Point, ink: Rgb) {
        self.write(text, font, (x - self.fonts.width(text, font) / 2, y), ink);
    }

    /// Writes centred text with an outline in the colour `rim`, which keeps it readable over whatever lies beneath.
    pub fn write_rimmed(&mut self, text: &str, font: Font, (x, y): Point, ink: Rgb, rim: Rgb) {
        let left = x - self.fonts.width(text, font) / 2;
        self.stamp_letters(text, font, (left, y), rim, Fonts::rim);
        self.write(text, font, (left, y), ink);
    }
}
