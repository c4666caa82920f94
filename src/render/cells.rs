//! Writes cells of any kind, and a sheet's notes and sizes.

use rust_xlsxwriter::{Format, Formula, Note, Worksheet, XlsxError};

use super::style;
use crate::base::{Address, shortened};
use crate::formats::grid::{Cell, Grid, MOST_CELL_CHARACTERS, Sheet, Value};

/// What becomes of the cells that need no format made for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plain {
    Written,
    /// They are put in afterwards, a row at a time, and so never all held at once.
    LeftOut,
}

/// Text is only ever written as text, so `=1+1` stays those four characters.
pub fn write_value(
    page: &mut Worksheet,
    address: Address,
    value: &Value,
    format: &Format,
) -> Result<(), XlsxError> {
    match value {
        Value::Date(days) => write_as(
            page,
            address,
            value,
            &format.clone().set_num_format(format!("{}_)_)", date_format(*days))),
        ),
        _ => write_as(page, address, value, format),
    }
}

fn write_as(
    page: &mut Worksheet,
    Address { row, column }: Address,
    value: &Value,
    format: &Format,
) -> Result<(), XlsxError> {
    match value {
        Value::Empty | Value::Uncalculated => page.write_blank(row, column, format),
        Value::Text(text) | Value::Error(text) => {
            page.write_string_with_format(row, column, shortened(text, MOST_CELL_CHARACTERS), format)
        }
        Value::Number(number) | Value::Percent(number) | Value::Date(number) => {
            page.write_number_with_format(row, column, *number, format)
        }
        Value::Bool(truth) => page.write_boolean_with_format(row, column, *truth, format),
    }?;
    Ok(())
}

/// With the result that a preview shows, which is "" for a blank.
pub fn write_formula(
    page: &mut Worksheet,
    at: Address,
    text: &str,
    result: &Value,
    format: &Format,
) -> Result<(), XlsxError> {
    let mut shown = result.shown();
    // The writer types a result by its looks. A space keeps hex 0505, or a building called Inf, as text.
    let is_mistaken =
        shown.parse::<f64>().is_ok() || ["TRUE", "FALSE"].contains(&&*shown) || shown.starts_with('#');
    if is_mistaken && matches!(result, Value::Text(_)) {
        shown.push(' ');
    }
    page.write_formula_with_format(at.row, at.column, Formula::new(text).set_result(shown), format).map(drop)
}

/// A name as MATCH must be given it, which would take `*` and `?` for wildcards.
pub fn literally(text: &str) -> String {
    ["~", "*", "?"]
        .iter()
        .fold(text.into(), |text, mark| format!("SUBSTITUTE({text},\"{mark}\",\"~{mark}\")"))
}

/// In its column's format, which is several times quicker than giving each cell one.
pub fn write_plain(page: &mut Worksheet, address: Address, value: &Value) -> Result<(), XlsxError> {
    let Address { row, column } = address;
    match value {
        Value::Text(text) => page.write_string(row, column, shortened(text, MOST_CELL_CHARACTERS)).map(drop),
        Value::Number(number) => page.write_number(row, column, *number).map(drop),
        _ => write_value(page, address, value, &Format::new()),
    }
}

fn date_format(days: f64) -> &'static str {
    match days {
        _ if Value::DURATIONS.contains(&days) => "[hh]:mm:ss",
        _ if days.fract() == 0.0 => "yyyy-mm-dd",
        _ => "yyyy-mm-dd hh:mm",
    }
}

pub fn write_own_sheet(
    page: &mut Worksheet,
    sheet: &Sheet,
    grid: &Grid,
    plain: Plain,
) -> Result<(), XlsxError> {
    prepare(page, sheet)?;
    sheet.cells().try_for_each(|(address, cell)| write_own(page, address, cell, grid, plain))
}

/// Notes and sizes.
pub fn prepare(page: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    for (cell, text) in &sheet.notes {
        page.insert_note(cell.row, cell.column, &note(text))?;
    }
    for (&column, &width) in &sheet.widths {
        // A file's widths include the padding that the writer adds, so they are given in pixels.
        page.set_column_width_pixels(column, (width * 7.0).round() as u32)?;
    }
    for (&row, &height) in &sheet.heights {
        page.set_row_height(row, height)?;
    }
    Ok(())
}

/// In a box that fits its text.
pub fn note(text: &str) -> Note {
    /// The writer keeps the rest of a cell's 32,767 characters for an author's name.
    const MOST_CHARACTERS: usize = 32_700;
    let lines: usize = text.lines().map(|line| line.chars().count() / 44 + 1).sum();
    Note::new(shortened(text, MOST_CHARACTERS))
        .add_author_prefix(false)
        .set_font_size(9)
        .set_width(300)
        .set_height(lines.min(40) as u32 * 16 + 24)
}

/// A cell outside the program's columns. One with a format of the referee's is carried, and not written here.
pub fn write_own(
    page: &mut Worksheet,
    address: Address,
    cell: &Cell,
    grid: &Grid,
    plain: Plain,
) -> Result<(), XlsxError> {
    let format = match (cell.style.map(|style| &grid.styles[usize::from(style)]), &cell.value) {
        (Some(style), _) if style.exact.is_some() => return Ok(()),
        (Some(style), _) => {
            style.size.into_iter().fold(style::marked(Format::new(), style), Format::set_font_size)
        }
        (None, Value::Percent(share)) if (share * 10_000.0).round() % 100.0 == 0.0 => {
            Format::new().set_num_format("0%")
        }
        (None, Value::Percent(_)) => Format::new().set_num_format("0.00%"),
        (None, Value::Date(days)) => Format::new().set_num_format(date_format(*days)),
        (None, _) if plain == Plain::LeftOut => return Ok(()),
        (None, _) => Format::new(),
    };
    write_as(page, address, &cell.value, &format)
}
