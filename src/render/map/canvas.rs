//! A picture of at most 256 colours, on which shapes are stamped from stencils.
//!
//! Using one byte for each pixel lets a turn draw every player's map quickly.

use rustc_hash::FxHashMap;

use super::stencil::{LEVELS, PixelRun, Point, Stencil};
use crate::formats::grid::Rgb;

/// The size of palette at which blends stop adding colours, which leaves the rest for plain colours.
const MOST_BLENDS: usize = 190;

pub struct Canvas {
    width: i32,
    height: i32,
    pixels: Vec<u8>,
    palette: Palette,
    /// A cache, for each ink, of what each palette colour becomes at each level. Its order never affects the picture.
    blends: FxHashMap<Rgb, Vec<[Option<u8>; LEVELS as usize]>>,
}

impl Canvas {
    pub fn new((width, height): Point, paper: Rgb) -> Self {
        let pixels = vec![0; width as usize * height as usize];
        Self { width, height, pixels, palette: Palette(vec![paper]), blends: FxHashMap::default() }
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
        for &PixelRun { x, y, length, level } in &stencil.0 {
            let y = at.1 + i32::from(y);
            if !(0..self.height).contains(&y) {
                continue;
            }
            let [start, end] = [x, x + length]
                .map(|x| (y * self.width + (at.0 + i32::from(x)).clamp(0, self.width)) as usize);
            let mut blend = |under: u8| {
                *blends[usize::from(under)][usize::from(level - 1)]
                    .get_or_insert_with(|| self.palette.blend(under, ink, level))
            };
            let pixels = &mut self.pixels[start..end];
            if level == LEVELS {
                pixels.fill(blend(0));
            } else {
                pixels.iter_mut().for_each(|pixel| *pixel = blend(*pixel));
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
        let known = self.0.iter().position(|&other| other == colour);
        known.map_or_else(|| self.find(colour, 0, 256), |index| index as u8)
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
        let wanted = channels(colour);
        // The distance and the index are packed in one number, since the least of plain numbers is quick to find.
        let ranked = |(index, &other): (usize, &Rgb)| {
            let other = channels(other);
            let square = |channel: usize| u32::from(wanted[channel].abs_diff(other[channel])).pow(2);
            (square(0) + square(1) + square(2)) << 8 | index as u32
        };
        let nearest = self.0.iter().enumerate().map(ranked).min().unwrap_or_default();
        let (distance, place) = (nearest >> 8, nearest as u8);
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
