//! Writes cells of any kind, and all that the referee has added to a sheet.

use rust_xlsxwriter::{Format, Formula, Note, Url, Worksheet, XlsxError};

use super::looks;
use crate::base::shortened;
use crate::grid::{Address, Cell, Grid, MOST_CELL_CHARACTERS, Sheet, Span, Value};

/// Text is only ever written as text, so `=1+1` stays those four characters.
pub fn write_value(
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

pub fn write_own_sheet(page: &mut Worksheet, sheet: &Sheet, grid: &Grid) -> Result<(), XlsxError> {
    prepare(page, sheet)?;
    sheet.cells().try_for_each(|(address, cell)| write_own(page, address, cell, grid))
}

/// Merges, links, notes and sizes. Cells are written afterwards, over the blanks that these leave.
pub fn prepare(page: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    for Span { first, last } in sheet.merges.iter().filter(|span| span.first != span.last) {
        page.merge_range(first.row, first.column, last.row, last.column, "", &Format::new())?;
    }
    for (cell, link) in &sheet.links {
        let url = match link.strip_prefix('#') {
            Some(place) => format!("internal:{place}"),
            None if link.contains("://") || link.starts_with("mailto:") => link.clone(),
            None => format!("file:///{link}"),
        };
        // A link that Excel's rules forbid is kept as a note, and is no reason to lose the month.
        if page.write_url(cell.row, cell.column, Url::new(url).set_text(" ")).is_err() {
            page.insert_note(cell.row, cell.column, &note(link))?;
        }
    }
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

pub fn write_own(page: &mut Worksheet, address: Address, cell: &Cell, grid: &Grid) -> Result<(), XlsxError> {
    let format = match (cell.style.map(|style| &grid.styles[usize::from(style)]), &cell.value) {
        (Some(style), _) => looks::own(style),
        (None, Value::Percent(_)) => Format::new().set_num_format("0.##%"),
        (None, Value::Date(days)) if days.fract() == 0.0 => Format::new().set_num_format("yyyy-mm-dd"),
        (None, Value::Date(days)) => {
            Format::new().set_num_format(if *days < 1.0 { "hh:mm:ss" } else { "yyyy-mm-dd hh:mm" })
        }
        (None, _) => Format::new(),
    };
    let Some(formula) = &cell.formula else { return write_value(page, address, &cell.value, &format) };
    let result = match cell.value {
        Value::Number(number) | Value::Percent(number) | Value::Date(number) => number.to_string(),
        ref value => value.shown(),
    };
    let written = Formula::new(&formula.text).set_result(result);
    match formula.array {
        Some(Span { first, last }) => {
            // The array moves with its first cell.
            let (last_row, last_column) =
                (address.row + last.row - first.row, address.column + last.column - first.column);
            page.write_array_formula_with_format(
                address.row,
                address.column,
                last_row,
                last_column,
                written,
                &format,
            )
        }
        None => page.write_formula_with_format(address.row, address.column, written, &format),
    }?;
    Ok(())
}
