//! Draws an atlas on a canvas in layers, from the terrain up to the realms' names.

use std::cell::LazyCell;

use super::brush::Figure::Drawn;
use super::brush::{Brush, INK, PAPER};
use super::canvas::{Canvas, mixed};
use super::fonts::{Font, Fonts};
use super::frame::{MapFrame, is_water};
use super::hexagon::Hexagon;
use super::legend::Legend;
use super::realms::{self, RealmColours, Rect};
use super::stencil::Point;
use super::symbols::{RED, Symbol};
use super::terrain::{self, FOG, Looks, WATER};
use super::{war, ways};
use crate::base::Morale;
use crate::formats::grid::Rgb;
use crate::player::view::atlas::{Atlas, AtlasTile};

const FAINT: Rgb = 0xE4DECE;
const GRID: Rgb = 0x9A937F;
const SHORE: Rgb = 0x3D6F94;
const SMALL_PRINT: Rgb = 0x524B40;
/// The size of the hexes' numbers on a sheet, in pixels.
const USUAL_NUMBERS: i32 = 18;

pub fn draw(atlas: &Atlas, mut frame: MapFrame, fonts: &Fonts) -> Canvas {
    let (width, height) = frame.size();
    // A larger map is printed smaller, so its title, key and names grow with it.
    let percent = ((width + height) / 33).clamp(100, 220);
    let scaled = |length: i32| length * percent / 100;
    let looks = terrain::looks(frame.tiles());
    let colours = realms::colours(&frame, &atlas.war);
    let legend = Legend::beside(&frame, &looks, &colours, &atlas.war, percent);
    let (legend_width, legend_height) = legend.size();
    let margin = scaled(44);
    let top = scaled(172);
    let width = width.max(560);
    let height = height.max(legend_height);
    let size = (width + legend_width + 2 * margin + scaled(8), top + height + margin);
    frame.origin = (margin + (width - frame.size().0) / 2, top + (height - frame.size().1).min(200) / 2);

    let mut brush = Brush::new(size, fonts);
    draw_border(&mut brush.canvas, scaled(12), scaled(4));
    draw_border(&mut brush.canvas, scaled(20), 1);
    let abridged = if frame.is_abridged { " (empty stretches left out)" } else { "" };
    let headings = [
        (atlas.title.clone(), Font::Serif(scaled(64)), 96, INK),
        (format!("{}{abridged}", atlas.subtitle), Font::Serif(scaled(28)), 134, SMALL_PRINT),
    ];
    for (words, font, baseline, ink) in headings {
        let words = fonts.fitted(&words, font, size.0 - 2 * margin);
        brush.write(&words, font, (margin, scaled(baseline)), ink);
    }
    legend.draw(&mut brush, (width + margin + scaled(32), top - scaled(16)));

    let printed = draw_hexes(&mut brush, atlas, &frame, (&looks, &colours), USUAL_NUMBERS);
    realms::draw_plates(&mut brush, &frame, &colours, &printed, percent);
    brush.canvas
}

/// Draws an atlas to be read at a phone's width: in strips if it is wide, with large numbers and the legend below.
/// Realms have no name plates, which would hide numbers.
pub fn draw_for_a_phone(atlas: &Atlas, frame: MapFrame, fonts: &Fonts) -> Canvas {
    const MOST_COLUMNS: usize = 9;
    const MARGIN: i32 = 16;
    /// The width of the picture on a phone, and the size that the numbers are to have there.
    const PHONE: [i32; 2] = [336, 12];
    let looks = terrain::looks(frame.tiles());
    let colours = realms::colours(&frame, &atlas.war);
    let mut strips = frame.strips(MOST_COLUMNS);
    let width = strips.iter().map(|strip| strip.size().0).fold(520, i32::max);
    let legend = Legend::below(&frame, &looks, &colours, &atlas.war, width);
    let mut top = MARGIN;
    for strip in &mut strips {
        strip.origin = (MARGIN + (width - strip.size().0) / 2, top);
        top += strip.size().1 + MARGIN;
    }
    let width = width + 2 * MARGIN;
    let mut brush = Brush::new((width, top + legend.size().1 + MARGIN), fonts);
    for strip in &strips {
        draw_hexes(&mut brush, atlas, strip, (&looks, &colours), width * PHONE[1] / PHONE[0]);
    }
    legend.draw(&mut brush, (MARGIN, top));
    brush.canvas
}

/// Draws the hexes with all that is in them, and returns the areas that a realm's name should not hide.
fn draw_hexes(
    brush: &mut Brush,
    atlas: &Atlas,
    frame: &MapFrame,
    (looks, colours): (&Looks, &RealmColours),
    number_size: i32,
) -> Vec<Rect> {
    draw_ground(brush, frame, looks);
    draw_shores(brush, frame);
    ways::draw(brush, frame, looks);
    realms::draw_borders(brush, frame, colours);
    let digits = atlas.grid.digits as i32;
    let number_size = if digits > 4 { (112 / digits - 2).min(number_size) } else { number_size };
    let baseline = (number_size - USUAL_NUMBERS).max(0) * 3 / 4 - 26;
    // The marks of war are counted eight times each, so that a realm's name is less likely to hide them.
    let mut printed = war::draw_arrows(brush, frame, &atlas.war, colours).repeat(8);
    for tile in frame.tiles() {
        let centre = frame.centre(tile.hex);
        let fill = tile.ground.as_ref().map_or(FOG, |ground| looks[ground].fill);
        let number = Font::Sans(number_size);
        brush.write_rimmed(
            &atlas.grid.label(tile.hex),
            number,
            (centre.0, centre.1 + baseline),
            SMALL_PRINT,
            fill,
        );
        printed.push(Rect::around((centre.0, centre.1 - 32), 22, 7));
        printed.extend(draw_symbols(brush, frame.hexagon(), tile, centre));
        printed.extend(draw_caption(brush, tile, centre, fill));
    }
    printed.extend(war::draw_marks(brush, frame, &atlas.war, colours).repeat(8));
    printed
}

fn draw_border(canvas: &mut Canvas, inset: i32, thickness: i32) {
    let right = canvas.size().0 - inset;
    let bottom = canvas.size().1 - inset;
    canvas.rectangle((inset, inset), (right, inset + thickness), INK);
    canvas.rectangle((inset, bottom - thickness), (right, bottom), INK);
    canvas.rectangle((inset, inset), (inset + thickness, bottom), INK);
    canvas.rectangle((right - thickness, inset), (right, bottom), INK);
}

fn draw_ground(brush: &mut Brush, frame: &MapFrame, looks: &Looks) {
    const HATCHING: &str = "M-60 -20 L-20 -60 M-60 0 L0 -60 M-60 20 L20 -60 M-60 40 L40 -60 M-60 60 L60 -60 \
        M-40 60 L60 -40 M-20 60 L60 -20 M0 60 L60 0 M20 60 L60 20";
    let hexagon = frame.hexagon();
    let outline = hexagon.edging([true; 6], 1.4);
    let hatching = LazyCell::new(|| Drawn(HATCHING, 2).stencil(100).within(|point| hexagon.holds(point)));
    for hex in frame.blanks() {
        brush.canvas.stencil(&outline, frame.centre(hex), FAINT);
    }
    for tile in frame.tiles() {
        let centre = frame.centre(tile.hex);
        match &tile.ground {
            Some(ground) => looks[ground].draw(brush, hexagon, centre, 100),
            None => brush.canvas.fill(hexagon.rows(centre, 100), FOG),
        }
        if tile.morale == Some(Morale::Rebellious) {
            brush.canvas.stencil(&hatching, centre, RED);
        }
        brush.canvas.stencil(&outline, centre, GRID);
    }
}

fn draw_shores(brush: &mut Brush, frame: &MapFrame) {
    let hexagon = frame.hexagon();
    for tile in frame.tiles().filter(|tile| is_water(tile) == Some(true)) {
        let sides = frame.around(tile.hex).map(|next| next.and_then(is_water) == Some(false));
        let centre = frame.centre(tile.hex);
        brush.canvas.stencil(&hexagon.inner_edging(sides, 16.0), centre, mixed(PAPER, WATER, 18));
        brush.canvas.stencil(&hexagon.edging(sides, 3.0), centre, SHORE);
    }
}

/// Draws the symbols for a capital and morale at a hex's left, and for features at its right. Returns their areas.
fn draw_symbols(brush: &mut Brush, hexagon: Hexagon, tile: &AtlasTile, (x, y): Point) -> Vec<Rect> {
    let mut printed = Vec::new();
    for (way, symbols) in [(-1, Symbol::for_capital_and_morale(tile)), (1, Symbol::for_features(tile))] {
        let (spots, percent): (&[Point], _) = match symbols.len() {
            _ if symbols.first() == Some(&Symbol::Capital) => (&[(13, -5), (36, 0)], 100),
            1 => (&[(34, -3)], 100),
            2 => (&[(30, -13), (35, 8)], 85),
            _ => (&[(28, -17), (39, -2), (27, 9)], 70),
        };
        for (symbol, (across, down)) in symbols.into_iter().zip(spots) {
            let at = (x + way * hexagon.across(*across), y + down);
            symbol.draw(brush, at, percent);
            printed.push(Rect::around(at, 16, 16));
        }
    }
    printed
}

/// Writes the hex's name or else, in smaller print, its most important feature's. Returns the area that is used.
fn draw_caption(brush: &mut Brush, tile: &AtlasTile, (x, y): Point, fill: Rgb) -> Option<Rect> {
    let (words, sizes, ink) = if tile.name.is_empty() {
        let landmark = tile.landmarks.iter().min_by_key(|landmark| (landmark.sign, &landmark.name))?;
        (landmark.name.as_str(), [Font::Sans(14), Font::Sans(13)], 0x5C2E1A)
    } else {
        (&*tile.name, [Font::Serif(18), Font::Serif(16)], INK)
    };
    const ROOM: i32 = 82;
    // A hex narrows below its middle, so only a word that can't be broken gets all the room.
    let font = sizes[usize::from(brush.fonts.width(words, sizes[0]) > ROOM - 14)];
    let lines = brush.fonts.wrapped(words, font, ROOM - 14, ROOM + 8);
    let first = if lines.len() == 1 { y + 30 } else { y + 25 };
    for (line, baseline) in lines.iter().zip((first..).step_by(14)) {
        brush.write_rimmed(line, font, (x, baseline), ink, fill);
    }
    Some(Rect::around((x, y + 28), ROOM / 2, 16))
}
