//! The Map sheet. Its picture depends on the atlas alone, and is the same on every machine.

mod brush;
mod canvas;
mod frame;
mod legend;
mod lettering;
mod picture;
mod realms;
mod symbols;
mod terrain;
#[cfg(test)]
mod tests;

use rust_xlsxwriter::{Format, Image, ObjectMovement, Workbook, Worksheet, XlsxError};

use super::drawn_sheet::DrawnSheet;
use super::looks;
use crate::base::{Name, thousands, tidy};
use crate::sheets::drawn::MAP;
use crate::view::atlas::Atlas;
use frame::Frame;
use lettering::Lettering;

pub const MOST_HEXES: usize = 2_500;

/// A cell's size in pixels, unless it is changed.
const CELL: (f64, f64) = (64.0, 20.0);

/// Adds a sheet named Map after those that the workbook has so far.
pub fn add_sheet(workbook: &mut Workbook, atlas: &Atlas) -> Result<(), XlsxError> {
    write(workbook.add_worksheet().set_name(MAP)?, atlas)
}

pub fn write(page: &mut Worksheet, atlas: &Atlas) -> Result<(), XlsxError> {
    if atlas.tiles.len() > MOST_HEXES {
        return write_too_large(page, atlas.tiles.len());
    }
    let failed = |error: &dyn std::error::Error| XlsxError::ParameterError(format!("the map: {error}"));
    let lettering = Lettering::new().map_err(|error| failed(&error))?;
    let (atlas, footnotes) = with_footnotes(atlas, &lettering);
    let canvas = match Frame::of(&atlas) {
        _ if atlas.tiles.is_empty() => return write_instead(page, "There are no hexes to draw yet."),
        None => return write_instead(page, "The hexes lie too far apart to be drawn on one page."),
        Some(frame) => picture::draw(&atlas, frame, &lettering),
    };

    // Drawn finer than it is shown, so that it stays sharp in print and when zoomed.
    let (width, height) = (f64::from(canvas.size().0), f64::from(canvas.size().1));
    let scale = if width * height < 1_500_000.0 { 0.75 } else { 0.625 };
    let image = Image::new_from_buffer(&canvas.png().map_err(|error| failed(&error))?)?
        .set_scale_width(scale)
        .set_scale_height(scale)
        .set_object_movement(ObjectMovement::DontMoveOrSizeWithCells)
        .set_alt_text("A map of the hexes, with their terrain, realms, morale and features");
    page.insert_image(0, 0, &image)?;
    if width > height {
        page.set_landscape();
    }
    let (below, right) = ((height * scale / CELL.1).ceil() as u32, (width * scale / CELL.0) as u16);
    let mut sheet = DrawnSheet::new(page);
    for (row, footnote) in (below..).zip(&footnotes) {
        sheet.text(row, 0, footnote, &Format::new())?;
    }
    let last = below + footnotes.len() as u32;
    sheet.close(last + 1, 0)?;
    page.set_print_area(0, 0, last - 1, right)?.set_print_fit_to_pages(1, 1);
    page.set_margins(0.3, 0.3, 0.3, 0.3, 0.0, 0.0)
        .set_print_center_horizontally(true)
        .set_print_center_vertically(true);
    Ok(())
}

pub fn write_too_large(page: &mut Worksheet, hexes: usize) -> Result<(), XlsxError> {
    let [hexes, most] = [hexes, MOST_HEXES].map(|number| thousands(number as i64));
    write_instead(page, &format!("There are {hexes} hexes, and a map is drawn for at most {most}."))
}

fn write_instead(page: &mut Worksheet, sentence: &str) -> Result<(), XlsxError> {
    let mut sheet = DrawnSheet::new(page);
    sheet.text(1, 1, sentence, &looks::heading(13))?;
    sheet.close(3, 1)?;
    page.set_column_width(0, 2)?;
    super::table::printable(page);
    Ok(())
}

/// A name in a script that the fonts lack is drawn as "[1]", and spelt out in a cell below.
fn with_footnotes(atlas: &Atlas, lettering: &Lettering) -> (Atlas, Vec<String>) {
    let (mut atlas, mut spelt) = (atlas.clone(), Vec::new());
    atlas.tiles.sort_by_key(|tile| tile.hex);
    let mut drawn = |words: &str| {
        let words = tidy(words);
        if lettering.can_write(&words) {
            return words;
        }
        let place = spelt.iter().position(|other| *other == words).unwrap_or_else(|| {
            spelt.push(words);
            spelt.len() - 1
        });
        format!("[{}]", place + 1)
    };
    [atlas.title, atlas.subtitle] = [drawn(&atlas.title), drawn(&atlas.subtitle)];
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
    (atlas, (1..).zip(spelt).map(|(number, words)| format!("[{number}] {words}")).collect())
}
