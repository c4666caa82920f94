//! Works out how wide each column of a table should be.

use super::measure::{PADDING, pixels};
use crate::formats::grid::{Sheet, Value};
use crate::player::form::PRICES;
use crate::player::form::costs::SPENT;
use crate::tables::schema::column::{COST, HELP};
use crate::tables::schema::tables::{CAMPAIGN, CHRONICLE, HEXES, LETTERS, ORDERS, PURCHASES};
use crate::tables::schema::{Choices, Column, Shape, TabGroup, column};
use crate::tables::{OutputBook, TableArea};

/// The most rows whose text is measured. In a longer table these rows stand for the rest.
const MOST_MEASURED: usize = 500;

#[derive(Clone, Copy)]
pub struct ColumnFit {
    /// The column's width in pixels.
    pub width: u32,
    /// Whether the column's text wraps onto further lines.
    pub wraps: bool,
}

/// Sizes a column to show its header on at most two lines, its values, and whatever is likely to be typed in it.
pub fn fit(sheet: &Sheet, area: &TableArea, place: u16, column: &Column, book: &OutputBook) -> ColumnFit {
    const NAME: u32 = 230;
    let table = area.schema.sheet;
    if (book.is_for_player || table == ORDERS.sheet)
        && let Some(width) = form_width(table, column.name, book)
    {
        return ColumnFit { width, wraps: true };
    }
    let is_form = area.schema.group == TabGroup::Entry;
    let (least, most) = match (column.kind.shape, &column.kind.choices) {
        (_, Choices::Words(words) | Choices::SuggestedWords(words)) => {
            (words.iter().map(|word| pixels(word)).max().unwrap_or(0), NAME)
        }
        (_, Choices::Column(sheet, column) | Choices::SuggestedColumn(sheet, column)) if is_form => {
            (widest_listed(book, sheet, column).unwrap_or(0).clamp(35, 95), NAME)
        }
        (Shape::Prose, _) if table == HEXES.sheet && column.name == column::WHY => (30, 170),
        (Shape::Prose, _)
            if [column::WHAT_HAPPENED, column::IN_THE_REPORT, column::MEANING, column::WHY]
                .contains(&column.name) =>
        {
            (200, 580)
        }
        // These two columns are blank until the referee types a house rule, so they need room to spare.
        (Shape::Prose, _) if column.name == column::EACH_MONTH && !book.is_for_player => (220, 320),
        (Shape::Text, _) if column.name == column::NEEDS && !book.is_for_player => (90, NAME),
        (Shape::Prose, _) => (if is_form { 120 } else { 60 }, 320),
        _ if column.name == column::DETAIL => (170, NAME),
        (Shape::Text, _) if column.name == column::HEX || column.name == column::LINE => (35, NAME),
        (Shape::Text, _) if area.last == area.header => (70, NAME),
        _ if table == CAMPAIGN.sheet && column.name == column::VALUE => (NAME, NAME),
        _ => (25, NAME),
    };
    let (least, most) = limits_beside_prose(table, column.name).unwrap_or((least, most));
    let widest = widest(sheet, area, place);
    let header = header_width(column);
    // A Result needs room for the tick or cross that its highlight puts in front.
    let tick = if column.name == column::RESULT { 16 } else { 0 };
    ColumnFit {
        width: (widest.clamp(least, most) + tick).max(header) + PADDING,
        wraps: widest > most || column.kind.shape == Shape::Prose,
    }
}

/// Returns a column's least and greatest width on a sheet with two columns of prose, where all must stay in view.
fn limits_beside_prose(sheet: &str, column: &str) -> Option<(u32, u32)> {
    Some(match column {
        column::FROM | column::TO | column::ABOUT if sheet == LETTERS.sheet => (70, 100),
        column::TEXT if sheet == LETTERS.sheet => (330, 330),
        column::REPLY if sheet == LETTERS.sheet => (230, 230),
        column::REALM if sheet == CHRONICLE.sheet => (70, 100),
        column::WHAT_HAPPENED if sheet == CHRONICLE.sheet => (330, 330),
        column::TEXT if sheet == CHRONICLE.sheet => (60, 220),
        _ => return None,
    })
}

/// Returns the fixed width of a column on Orders, or on a player's Purchases, where 0 hides the column. Each form fits a
/// window 1,366 pixels wide, in which LibreOffice shows about 1,130 pixels of columns.
fn form_width(sheet: &str, column: &str, book: &OutputBook) -> Option<u32> {
    if sheet == PURCHASES.sheet {
        return Some(match column {
            column::VOYAGE | column::ITEM | column::NOTE => 124,
            column::TYPE | column::SPECIFICATIONS => 92,
            column::QUANTITY | column::QUALITY => 68,
            column::ROLL => 34,
            _ => 51,
        });
    }
    // A corporation pays for nothing, so its form gives the room of the running cost to its letters.
    let has_costs = !book.is_for_player || book.area(PRICES.sheet).is_some();
    let [gold_left, subsistence_left, resource_left] = SPENT.map(|(_, left, _)| left);
    (sheet == ORDERS.sheet).then_some(match column {
        column::REALM if !has_costs => 150,
        column::NOTE if !has_costs => 320,
        column::UNIT if !has_costs => 120,
        // The referee's headers have a filter's button beside them.
        _ if !book.is_for_player && column == subsistence_left => 88,
        _ if !book.is_for_player && column == resource_left => 72,
        column::NOTE if !book.is_for_player => 70,
        column::DETAIL if !book.is_for_player => 124,
        column::ORDER => 94,
        column::DETAIL => 140,
        column::HEX => 48,
        column::REPEAT => 50,
        column::SKIP => 36,
        HELP => 186,
        _ if !has_costs => 0,
        column::REALM | column::UNIT | COST => 84,
        column::NOTE => 102,
        _ if column == column::AMOUNT || column == resource_left => 58,
        _ if column == gold_left => 50,
        _ if column == subsistence_left => 74,
        _ => 0,
    })
}

/// The pixels that LibreOffice keeps free for the filter's button in a header that wraps or is aligned right.
const BUTTON: u32 = 14;

fn bold_pixels(text: &str) -> u32 {
    pixels(text) * 21 / 20
}

/// Returns whether a header may go on two lines, which only a long one may.
fn may_wrap(header: &str) -> bool {
    header.len() > 10 && header.contains(' ')
}

/// Returns whether a column's header goes on two lines when the column is `width` pixels wide.
pub fn header_wraps(column: &Column, width: u32) -> bool {
    may_wrap(column.name) && bold_pixels(column.name) + BUTTON + PADDING > width
}

fn header_width(column: &Column) -> u32 {
    let header = column.name;
    let halves = header
        .match_indices(' ')
        .map(|(space, _)| bold_pixels(&header[..space]).max(bold_pixels(&header[space + 1..])));
    match halves.min() {
        Some(half) if may_wrap(header) => half + BUTTON,
        _ if is_text(column) => bold_pixels(header),
        _ => bold_pixels(header) + BUTTON / 2,
    }
}

/// Returns whether a column holds text, which is aligned left, rather than numbers, which are aligned right.
pub fn is_text(column: &Column) -> bool {
    matches!(column.kind.shape, Shape::Text | Shape::Prose)
}

pub fn widest(sheet: &Sheet, area: &TableArea, place: u16) -> u32 {
    let shown = |value: &Value| match value {
        Value::Empty => 0,
        Value::Text(text) => pixels(text),
        // A number gets room for its sign, its thousands marks and a spare digit, or it could show as ####.
        _ => value.shown().len() as u32 * 8 + 7,
    };
    let rows = &sheet.rows[sheet.rows.partition_point(|row| row.number <= area.header)..];
    let measured = rows.iter().take(MOST_MEASURED).map(|row| shown(row.value(place))).max().unwrap_or(0);
    let is_of_text = area.declared().any(|(at, column)| at == place && is_text(column));
    let rest = if is_of_text { &[] } else { rows.get(MOST_MEASURED..).unwrap_or_default() };
    let numbers = rest.iter().filter_map(|row| match row.value(place) {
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
