//! A picture of at most 256 colours, on which shapes are stamped from stencils.
//!
//! Using one byte for each pixel, and tracing each shape only once, lets a turn draw every player's map quickly.

use std::collections::HashMap;

use tiny_skia::{FillRule, Mask, Path, Transform};

use crate::formats::grid::Rgb;

/// A position or a size in pixels, as `(x, y)` with `y` running down.
pub type Point = (i32, i32);

/// The number of levels of coverage that a pixel at a shape's edge can have, for anti-aliasing.
const LEVELS: u8 = 4;
/// The size of palette at which blends stop adding colours, which leaves the rest for plain colours.
const MOST_BLENDS: usize = 190;

/// The pixels that a shape covers, each as its `x`, its `y` and its level of coverage.
#[derive(Default)]
pub struct Stencil(Vec<(i16, i16, u8)>);

impl Stencil {
    pub fn new(path: &Path, transform: Transform) -> Self {
        let trace = || {
            let bounds = path.bounds().transform(transform)?.round_out()?;
            let mut mask = Mask::new(bounds.width() + 1, bounds.height() + 1)?;
            let moved = transform.post_translate(-bounds.x() as f32, -bounds.y() as f32);
            mask.fill_path(path, FillRule::Winding, true, moved);
            let mut pixels = Vec::new();
            for (y, row) in (bounds.y()..).zip(mask.data().chunks(mask.width() as usize)) {
                for (x, &cover) in (bounds.x()..).zip(row) {
                    let level = (u16::from(cover) * u16::from(LEVELS) + 128) / 255;
                    pixels.extend((level > 0).then_some((x as i16, y as i16, level as u8)));
                }
            }
            Some(Self(pixels))
        };
        trace().unwrap_or_default()
    }

    pub fn joined(parts: impl Iterator<Item = Self>) -> Self {
        Self(parts.flat_map(|part| part.0).collect())
    }

    pub fn within(mut self, is_inside: impl Fn(Point) -> bool) -> Self {
        self.0.retain(|&(x, y, _)| is_inside((x.into(), y.into())));
        self
    }
}

pub struct Canvas {
    width: i32,
    height: i32,
    pixels: Vec<u8>,
    palette: Palette,
    /// A cache, for each ink, of what each palette colour becomes at each level. Its order never affects the picture.
    blends: HashMap<Rgb, Vec<[Option<u8>; LEVELS as usize]>>,
}

impl Canvas {
    pub fn new((width, height): Point, paper: Rgb) -> Self {
        let pixels = vec![0; width as usize * height as usize];
        Self { width, height, pixels, palette: Palette(vec![paper]), blends: HashMap::new() }
    }

    pub fn size(&self) -> Point {
        (self.width, self.height)
    }

    /// Fills rows of pixels, each given as `(y, start, end)`.
    pub fn fill(&mut self, rows: impl Iterator<Item = (i32, i32, i32)>, colour: Rgb) {
        let index = self.palette.plain(colour);
        for (y, start, end) in rows.filter(|(y, ..)| (0..self.height).contains(y)) {
            let [start, end] =
                [start, end.max(start)].map(|x| (y * self.width + x.clamp(0, self.width)) as usize);
            self.pixels[start..end].fill(index);
        }
    }

    pub fn rectangle(&mut self, (left, top): Point, (right, bottom): Point, colour: Rgb) {
        self.fill((top..bottom).map(|y| (y, left, right)), colour);
    }

    pub fn stencil(&mut self, stencil: &Stencil, at: Point, ink: Rgb) {
        let blends = self.blends.entry(ink).or_insert_with(|| vec![Default::default(); 256]);
        for &(x, y, level) in &stencil.0 {
            let x = at.0 + i32::from(x);
            let y = at.1 + i32::from(y);
            if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
                let pixel = &mut self.pixels[(y * self.width + x) as usize];
                *pixel = *blends[usize::from(*pixel)][usize::from(level - 1)]
                    .get_or_insert_with(|| self.palette.blend(*pixel, ink, level));
            }
        }
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.0.iter().flat_map(|&colour| channels(colour)).collect::<Vec<_>>());
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}

struct Palette(Vec<Rgb>);

impl Palette {
    fn plain(&mut self, colour: Rgb) -> u8 {
        self.find(colour, 0, 256)
    }

    fn blend(&mut self, under: u8, ink: Rgb, level: u8) -> u8 {
        /// The squared distance within which two colours look the same in an edge pixel.
        const NEAR: u32 = 300;
        if level == LEVELS {
            return self.plain(ink);
        }
        let share = u32::from(level) * 100 / u32::from(LEVELS);
        self.find(mixed(self.0[usize::from(under)], ink, share), NEAR, MOST_BLENDS)
    }

    /// Returns the index of the nearest colour. If none is within `near` and there is room, the colour is added.
    fn find(&mut self, colour: Rgb, near: u32, room: usize) -> u8 {
        let distance = |other: Rgb| -> u32 {
            let pairs = channels(colour).into_iter().zip(channels(other));
            pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let (distance, place) =
            self.0.iter().map(|&other| distance(other)).zip(0..=u8::MAX).min().unwrap_or_default();
        if distance <= near || self.0.len() >= room {
            return place;
        }
        self.0.push(colour);
        (self.0.len() - 1) as u8
    }
}

fn channels(colour: Rgb) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// Returns the colour that is `percent` of the way from one colour to another.
pub fn mixed(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    let mix = |(from, to): (u8, u8)| (u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100;
    channels(from).into_iter().zip(channels(to)).map(mix).fold(0, |colour, channel| colour << 8 | channel)
}
