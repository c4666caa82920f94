//! Draws the map and writes the Map sheet. The picture depends on the atlas alone, and is the same on every machine.

mod brush;
mod canvas;
mod fonts;
mod frame;
mod hexagon;
mod legend;
mod picture;
mod realms;
mod stencil;
pub mod svg;
mod symbols;
mod terrain;
#[cfg(test)]
mod tests;
mod war;
mod ways;

use rust_xlsxwriter::{Format, Image, ObjectMovement, Worksheet, XlsxError};

use super::drawn_sheet::DrawnSheet;
use super::style;
use crate::base::{Name, thousands, tidy};
use crate::player::form::WrittenCells;
use crate::player::view::atlas::Atlas;
use canvas::Canvas;
use fonts::Fonts;
pub use fonts::SERIF;
use frame::MapFrame;

pub const MOST_HEXES: usize = 2_500;

/// The default width and height of a cell, in pixels.
const CELL: (f64, f64) = (64.0, 20.0);

/// A drawn map, ready to go on a sheet or in a mail.
pub struct Picture {
    pub png: Vec<u8>,
    size: (f64, f64),
    footnotes: Vec<String>,
}

/// A picture, or a sentence that says why there is none.
pub type DrawnMap = Result<Picture, String>;

/// Draws the map for a sheet, with its title above and its legend beside it.
pub fn draw(atlas: &Atlas) -> Result<DrawnMap, XlsxError> {
    draw_with(atlas, picture::draw)
}

/// Draws the map for a mail, which may be read on a phone.
pub fn draw_for_a_phone(atlas: &Atlas) -> Result<DrawnMap, XlsxError> {
    draw_with(atlas, picture::draw_for_a_phone)
}

fn draw_with(atlas: &Atlas, draw: fn(&Atlas, MapFrame, &Fonts) -> Canvas) -> Result<DrawnMap, XlsxError> {
    if atlas.tiles.len() > MOST_HEXES {
        return Ok(too_large(atlas.tiles.len()));
    }
    let failed = |error: &dyn std::error::Error| XlsxError::ParameterError(format!("the map: {error}"));
    let fonts = Fonts::built_in().map_err(|error| failed(&error))?;
    let (atlas, footnotes) = with_footnotes(atlas, fonts);
    if atlas.tiles.is_empty() {
        return Ok(Err("There are no hexes to draw yet.".into()));
    }
    let Some(frame) = MapFrame::new(&atlas) else {
        return Ok(Err("The hexes lie too far apart to be drawn on one page.".into()));
    };
    let canvas = draw(&atlas, frame, fonts);
    let size = (f64::from(canvas.size().0), f64::from(canvas.size().1));
    Ok(Ok(Picture { png: canvas.png().map_err(|error| failed(&error))?, size, footnotes }))
}

/// Writes the Map sheet, and returns its cells.
pub fn write(page: &mut Worksheet, drawn: &DrawnMap) -> Result<WrittenCells, XlsxError> {
    let &Picture { ref png, size: (width, height), ref footnotes } = match drawn {
        Ok(picture) => picture,
        Err(sentence) => return write_instead(page, sentence),
    };
    // The picture has more pixels than are shown, so that it stays sharp in print and when zoomed.
    let scale = if width * height < 1_500_000.0 { 0.75 } else { 0.625 };
    let image = Image::new_from_buffer(png)?
        .set_scale_width(scale)
        .set_scale_height(scale)
        .set_object_movement(ObjectMovement::DontMoveOrSizeWithCells)
        .set_alt_text("A map of the hexes, with their terrain, realms, morale and features");
    page.insert_image(0, 0, &image)?;
    if width > height {
        page.set_landscape();
    }
    let below = (height * scale / CELL.1).ceil() as u32;
    let right = (width * scale / CELL.0) as u16;
    let mut sheet = DrawnSheet::new(page);
    for (row, footnote) in (below..).zip(footnotes) {
        sheet.text(row, 0, footnote, &Format::new())?;
    }
    let last = below + footnotes.len() as u32;
    let cells = sheet.close(last + 1, 0)?;
    page.set_print_area(0, 0, last - 1, right)?.set_print_fit_to_pages(1, 1);
    page.set_margins(0.3, 0.3, 0.3, 0.3, 0.0, 0.0)
        .set_print_center_horizontally(true)
        .set_print_center_vertically(true);
    Ok(cells)
}

pub fn too_large(hexes: usize) -> DrawnMap {
    let [hexes, most] = [hexes, MOST_HEXES].map(|number| thousands(number as i64));
    Err(format!("There are {hexes} hexes, and a map is drawn for at most {most}."))
}

fn write_instead(page: &mut Worksheet, sentence: &str) -> Result<WrittenCells, XlsxError> {
    let mut sheet = DrawnSheet::new(page);
    sheet.text(1, 1, sentence, &style::heading(13))?;
    let cells = sheet.close(3, 1)?;
    page.set_column_width(0, 2)?;
    super::table::set_print_layout(page);
    Ok(cells)
}

/// Replaces each name that the fonts can't draw with a mark like "[1]", and returns the footnotes that spell them out.
fn with_footnotes(atlas: &Atlas, fonts: &Fonts) -> (Atlas, Vec<String>) {
    let mut atlas = atlas.clone();
    let mut spelt = Vec::new();
    atlas.tiles.sort_by_key(|tile| tile.hex);
    let mut drawn = |words: &str| {
        let words = tidy(words);
        if fonts.can_write(&words) {
            return words;
        }
        let place = spelt.iter().position(|other| *other == words).unwrap_or_else(|| {
            spelt.push(words);
            spelt.len() - 1
        });
        format!("[{}]", place + 1)
    };
    atlas.title = drawn(&atlas.title);
    atlas.subtitle = drawn(&atlas.subtitle);
    for tile in &mut atlas.tiles {
        tile.name = drawn(&tile.name).into();
        let features = tile.landmarks.iter_mut().map(|landmark| &mut landmark.name);
        for name in
            tile.ground.iter_mut().map(|ground| &mut ground.name).chain(&mut tile.owner).chain(features)
        {
            if !name.as_str().is_ascii() {
                *name = Name::new(&drawn(name.as_str()));
            }
        }
    }
    for name in atlas.war.realms_mut().filter(|name| !name.as_str().is_ascii()) {
        *name = Name::new(&drawn(name.as_str()));
    }
    (atlas, (1..).zip(spelt).map(|(number, words)| format!("[{number}] {words}")).collect())
}
