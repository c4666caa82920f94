//! Writes single cells, notes and sizes to a worksheet, and makes the pieces that several formulas share.

use std::ops::RangeInclusive;

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{Format, Formula, Note, Worksheet, XlsxError};

use super::style;
use crate::base::{Address, Span, shortened};
use crate::formats::filled_down;
use crate::formats::grid::{Cell, Grid, MOST_CELL_CHARACTERS, Sheet, Value};
use crate::tables::TableArea;

/// Whether to write the cells that need no format of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlainCells {
    Written,
    /// The cells are left for `formats::passthrough`, which streams them by row to save memory.
    LeftOut,
}

/// Writes a value in the given format. Text is never taken for a formula, so `=1+1` stays those four characters.
pub fn write_value(
    page: &mut Worksheet,
    address: Address,
    value: &Value,
    format: &Format,
) -> Result<(), XlsxError> {
    if let Value::Date(days) = value {
        let format = format.clone().set_num_format(format!("{}_)_)", date_format(*days)));
        return write_as(page, address, value, &format);
    }
    write_as(page, address, value, format)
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

/// Fills the `rows` of a column with a formula, which is given as it reads in the first of them. `cell` gives each row's
/// saved result, which is what a preview shows, and its format if it is not the column's.
pub fn fill_down<'a>(
    page: &mut Worksheet,
    column: u16,
    rows: RangeInclusive<u32>,
    formula: &str,
    cell: impl Fn(u32) -> (Value, Option<&'a Format>),
) -> Result<(), XlsxError> {
    let [first, last] = [*rows.start(), *rows.end()].map(|row| Address::new(row, column));
    let later = Formula::new(filled_down::later(column));
    for row in rows {
        let formula = if row == first.row {
            Formula::new(filled_down::first(Span { first, last }, formula))
        } else {
            later.clone()
        };
        let (result, format) = cell(row);
        let formula = formula.set_result(as_saved(&result));
        match format {
            Some(format) => page.write_formula_with_format(row, column, formula, format)?,
            None => page.write_formula(row, column, formula)?,
        };
    }
    Ok(())
}

/// Spells a formula's result. rust_xlsxwriter guesses its type, so a space keeps hex 0505, or a building called Inf, as text.
fn as_saved(result: &Value) -> String {
    let mut shown = result.shown();
    let is_mistaken =
        shown.parse::<f64>().is_ok() || ["TRUE", "FALSE"].contains(&&*shown) || shown.starts_with('#');
    if is_mistaken && matches!(result, Value::Text(_)) {
        shown.push(' ');
    }
    shown
}

/// Wraps a formula's text expression so that MATCH does not take `*` and `?` in the text for wildcards.
pub fn escape_wildcards(text: &str) -> String {
    ["~", "*", "?"]
        .iter()
        .fold(text.into(), |text, mark| format!("SUBSTITUTE({text},\"{mark}\",\"~{mark}\")"))
}

/// Returns a formula for the number in some text, which is an error if the text is blank. Google Sheets takes VALUE("")
/// for 0, so blank text is first turned into a question mark.
pub fn number_in(text: &str) -> String {
    format!("VALUE(SUBSTITUTE(TRIM(\"? \"&{text}),\"? \",\"\"))")
}

/// Returns an absolute reference to one column of a table, from row `first` to row `last`, counted from 0.
pub fn column_range(area: &TableArea, column: u16, first: u32, last: u32) -> String {
    let letters = Address::letters(column);
    format!("{}!${letters}${}:${letters}${}", quote_sheet_name(&area.sheet), first + 1, last + 1)
}

/// Writes a value in its column's format, which is several times quicker than giving each cell a format.
pub fn write_plain(page: &mut Worksheet, address: Address, value: &Value) -> Result<(), XlsxError> {
    let Address { row, column } = address;
    match value {
        Value::Text(text) => page.write_string(row, column, shortened(text, MOST_CELL_CHARACTERS)).map(drop),
        Value::Number(number) => page.write_number(row, column, *number).map(drop),
        _ => write_value(page, address, value, &Format::new()),
    }
}

fn date_format(days: f64) -> &'static str {
    if Value::DURATIONS.contains(&days) {
        return "[hh]:mm:ss";
    }
    if days.fract() == 0.0 { "yyyy-mm-dd" } else { "yyyy-mm-dd hh:mm" }
}

pub fn write_own_sheet(
    page: &mut Worksheet,
    sheet: &Sheet,
    grid: &Grid,
    plain: PlainCells,
) -> Result<(), XlsxError> {
    write_notes_and_sizes(page, sheet)?;
    sheet.cells().try_for_each(|(address, cell)| write_own(page, address, cell, grid, plain))
}

/// Writes a sheet's notes, column widths and row heights.
pub fn write_notes_and_sizes(page: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    for (cell, text) in &sheet.notes {
        page.insert_note(cell.row, cell.column, &note(text))?;
    }
    for (&column, &width) in &sheet.widths {
        // A file's widths include the padding that rust_xlsxwriter adds, so they are given in pixels.
        page.set_column_width_pixels(column, (width * 7.0).round() as u32)?;
    }
    for (&row, layout) in &sheet.row_layouts {
        if let Some(height) = layout.height {
            page.set_row_height(row, height)?;
        }
        if layout.is_hidden {
            page.set_row_hidden(row)?;
        }
    }
    Ok(())
}

/// Makes a cell note whose box is sized to fit the text.
pub fn note(text: &str) -> Note {
    /// The longest note. rust_xlsxwriter keeps the rest of a cell's 32,767 characters for an author's name.
    const MOST_CHARACTERS: usize = 32_700;
    let lines: usize = text.lines().map(|line| line.chars().count() / 44 + 1).sum();
    Note::new(shortened(text, MOST_CHARACTERS))
        .add_author_prefix(false)
        .set_font_size(9)
        .set_width(300)
        .set_height(lines.min(40) as u32 * 16 + 24)
}

/// Writes a cell that is outside the program's columns. A cell that has the referee's own xlsx format is skipped,
/// because `formats::passthrough` copies it.
pub fn write_own(
    page: &mut Worksheet,
    address: Address,
    cell: &Cell,
    grid: &Grid,
    plain: PlainCells,
) -> Result<(), XlsxError> {
    let format = match (cell.style.map(|style| &grid.styles[usize::from(style)]), &cell.value) {
        (Some(style), _) if style.original.is_some() => return Ok(()),
        (Some(style), _) => {
            style.size.into_iter().fold(style::marked(Format::new(), style), Format::set_font_size)
        }
        (None, Value::Percent(share)) if style::is_whole_percent(*share) => {
            Format::new().set_num_format("0%")
        }
        (None, Value::Percent(_)) => Format::new().set_num_format("0.00%"),
        (None, Value::Date(days)) => Format::new().set_num_format(date_format(*days)),
        (None, _) if plain == PlainCells::LeftOut => return Ok(()),
        (None, _) => Format::new(),
    };
    write_as(page, address, &cell.value, &format)
}
