//! How wide each column of a table should be.

use super::measure::{PADDING, pixels};
use crate::formats::grid::{Sheet, Value};
use crate::player::form::costs::COST;
use crate::player::form::{HELP, PRICES};
use crate::tables::schema::{Choices, Column, Shape, TabGroup, column};
use crate::tables::{Area, OutputBook};

/// A long table's first rows stand for the rest.
const MOST_MEASURED: usize = 500;

#[derive(Clone, Copy)]
pub struct Fit {
    /// In pixels.
    pub width: u32,
    /// Whether its text goes on to further lines.
    pub wraps: bool,
}

/// Shows the header on at most two lines, every value, and whatever is likely to be typed.
pub fn fit(sheet: &Sheet, area: &Area, place: u16, column: &Column, book: &OutputBook) -> Fit {
    const NAME: u32 = 230;
    if let Some(width) = book.is_a_players.then(|| on_a_form(area.heading.sheet, column.name, book)).flatten()
    {
        return Fit { width, wraps: true };
    }
    let is_form = area.heading.group == TabGroup::Entry;
    let (least, most) = match (column.kind.shape, &column.kind.choices) {
        (_, Choices::Words(words) | Choices::Usual(words)) => {
            (words.iter().map(|word| pixels(word)).max().unwrap_or(0), NAME)
        }
        (_, Choices::Column(sheet, column) | Choices::Offered(sheet, column)) if is_form => {
            (widest_listed(book, sheet, column).unwrap_or(0).clamp(35, 95), NAME)
        }
        (Shape::Prose, _) if (area.heading.sheet, column.name) == ("Hexes", column::WHY) => (30, 170),

        (Shape::Prose, _) if [column::WHAT_HAPPENED, column::MEANING, column::WHY].contains(&column.name) => {
            (200, 580)
        }
        // They are blank until the referee has a house rule to type.
        (Shape::Prose, _) if column.name == column::EACH_MONTH && !book.is_a_players => (220, 320),
        (Shape::Text, _) if column.name == column::NEEDS && !book.is_a_players => (90, NAME),
        (Shape::Prose, _) => (if is_form { 120 } else { 60 }, 320),
        _ if column.name == column::DETAIL => (170, NAME),
        (Shape::Text, _) if column.name == column::HEX || column.name == column::LINE => (35, NAME),
        (Shape::Text, _) if area.last == area.header => (70, NAME),
        _ if area.heading.sheet == "Campaign" && column.name == column::VALUE => (NAME, NAME),
        _ => (25, NAME),
    };
    let (least, most) = sharing_a_screen(area.heading.sheet, column.name).unwrap_or((least, most));
    let widest = widest(sheet, area, place);
    let header = header_width(column);
    // Room for the tick or cross that a highlight puts in front.
    let tick = if column.name == column::RESULT { 16 } else { 0 };
    Fit {
        width: (widest.clamp(least, most) + tick).max(header) + PADDING,
        wraps: widest > most || column.kind.shape == Shape::Prose,
    }
}

/// The least and the most, on sheets with two columns of prose, whose other columns must stay in view.
fn sharing_a_screen(sheet: &str, column: &str) -> Option<(u32, u32)> {
    Some(match (sheet, column) {
        ("Letters", column::FROM | column::TO | column::ABOUT) | ("Chronicle", column::REALM) => (70, 100),
        ("Letters", column::TEXT) | ("Chronicle", column::WHAT_HAPPENED) => (330, 330),
        ("Letters", column::REPLY) => (230, 230),
        ("Chronicle", column::TEXT) => (60, 220),
        _ => return None,
    })
}

/// The two forms fit a window 1,366 pixels wide, in which LibreOffice shows about 1,130 of these.
fn on_a_form(sheet: &str, column: &str, book: &OutputBook) -> Option<u32> {
    // A corporation pays for nothing, so its letters have the room of the running cost.
    let has_costs = book.area(PRICES.sheet).is_some();
    Some(match (sheet, column) {
        ("Orders", column::REALM) if !has_costs => 150,
        ("Orders", column::NOTE) if !has_costs => 330,
        ("Orders", column::UNIT) if !has_costs => 120,
        ("Orders", column::ORDER) => 94,
        ("Orders", column::DETAIL) => 140,
        ("Orders", column::HEX) => 48,
        ("Orders", column::REPEAT) => 50,
        ("Orders", HELP) => 186,
        ("Orders", _) if !has_costs => 0,
        ("Orders", column::REALM | column::UNIT | COST) => 84,
        ("Orders", column::NOTE) => 120,
        ("Orders", column::AMOUNT | "Resource left") => 58,
        ("Orders", "Gold left") => 50,
        ("Orders", "Subsistence left") => 74,
        ("Orders", _) => 0,
        ("Purchases", column::VOYAGE | column::ITEM | column::NOTE) => 74,
        ("Purchases", column::TYPE | column::SPECIFICATIONS) => 92,
        ("Purchases", column::QUANTITY | column::QUALITY | column::RARITY) => 68,
        ("Purchases", column::PRICE) => 44,
        ("Purchases", column::ROLL) => 34,
        ("Purchases", _) => 51,
        _ => return None,
    })
}

/// LibreOffice keeps a header that wraps or is set to the right clear of its filter's button.
const BUTTON: u32 = 14;

fn bold_pixels(text: &str) -> u32 {
    pixels(text) * 21 / 20
}

/// Only a long one may go on two lines.
fn may_wrap(header: &str) -> bool {
    header.len() > 10 && header.contains(' ')
}

/// In a column so many pixels wide.
pub fn header_wraps(column: &Column, width: u32) -> bool {
    may_wrap(column.name) && bold_pixels(column.name) + BUTTON + PADDING > width
}

fn header_width(column: &Column) -> u32 {
    let header = column.name;
    let halves = header
        .match_indices(' ')
        .map(|(space, _)| bold_pixels(&header[..space]).max(bold_pixels(&header[space + 1..])));
    match halves.min().filter(|_| may_wrap(header)) {
        Some(half) => half + BUTTON,
        None if is_words(column) => bold_pixels(header),
        None => bold_pixels(header) + BUTTON / 2,
    }
}

/// Words are set to the left, and numbers to the right.
pub fn is_words(column: &Column) -> bool {
    matches!(column.kind.shape, Shape::Text | Shape::Prose)
}

pub fn widest(sheet: &Sheet, area: &Area, place: u16) -> u32 {
    let shown = |value: &Value| match value {
        Value::Empty => 0,
        Value::Text(text) => pixels(text),
        // With its sign and thousands marks, and a digit to spare: a number that doesn't fit shows as ####.
        _ => value.shown().len() as u32 * 8 + 7,
    };
    let rows = &sheet.rows[sheet.rows.partition_point(|row| row.number <= area.header)..];
    let measured = rows.iter().take(MOST_MEASURED).map(|row| shown(row.value(place))).max().unwrap_or(0);
    let numbers = rows.iter().skip(MOST_MEASURED).filter_map(|row| match row.value(place) {
        Value::Number(number) => Some(number.abs()),
        _ => None,
    });
    numbers.max_by(f64::total_cmp).map_or(0, |largest| shown(&Value::Number(largest))).max(measured)
}

fn widest_listed(book: &OutputBook, sheet: &str, column: &str) -> Option<u32> {
    let area = book.area(sheet)?;
    let sheet = book.grid.sheets.iter().find(|sheet| sheet.name == area.sheet)?;
    Some(widest(sheet, area, area.column(column)?))
}
