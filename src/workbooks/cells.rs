//! Writes cells of any kind, and all that the referee has added to a sheet.

use rust_xlsxwriter::{
    Format, FormatAlign, FormatBorder, Formula, Note, Url, Workbook, Worksheet, XlsxError,
};

use super::looks;
use crate::base::shortened;
use crate::grid::{
    Address, Align, Cell, Edge, Grid, MOST_CELL_CHARACTERS, Rgb, Sheet, Span, Style, Value, View,
};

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

pub fn define_names(workbook: &mut Workbook, grid: &Grid) -> Result<(), XlsxError> {
    grid.names
        .iter()
        .try_for_each(|(name, formula)| workbook.define_name(name, &format!("={formula}")).map(drop))
}

pub fn write_own_sheet(page: &mut Worksheet, sheet: &Sheet, grid: &Grid) -> Result<(), XlsxError> {
    prepare(page, sheet)?;
    show(page, &sheet.view)?;
    sheet.cells().try_for_each(|(address, cell)| write_own(page, address, cell, grid))
}

fn show(page: &mut Worksheet, view: &View) -> Result<(), XlsxError> {
    page.set_freeze_panes(view.frozen.row, view.frozen.column)?.set_screen_gridlines(!view.hides_gridlines);
    if let Some(colour) = view.tab_colour {
        page.set_tab_color(colour);
    }
    if let Some(Span { first, last }) = view.filter {
        page.autofilter(first.row, first.column, last.row, last.column)?;
    }
    if let Some(Span { first, last }) = view.print_area {
        page.set_print_area(first.row, first.column, last.row, last.column)?;
    }
    if view.is_landscape {
        page.set_landscape();
    }
    Ok(())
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
    for (&column, style) in &sheet.column_styles {
        page.set_column_format(column, &own_format(style))?;
    }
    for (&row, style) in &sheet.row_styles {
        page.set_row_format(row, &own_format(style))?;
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
        (Some(style), _) => own_format(style),
        (None, Value::Percent(share)) if (share * 10_000.0).round() % 100.0 == 0.0 => {
            Format::new().set_num_format("0%")
        }
        (None, Value::Percent(_)) => Format::new().set_num_format("0.00%"),
        (None, Value::Date(days)) => Format::new().set_num_format(date_format(*days)),
        (None, _) => Format::new(),
    };
    let Some(formula) = &cell.formula else { return write_as(page, address, &cell.value, &format) };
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

/// A cell of the referee's, as they left it.
fn own_format(style: &Style) -> Format {
    let mut format = looks::marked(Format::new(), style);
    format = match style.built_in_format {
        Some(number) => format.set_num_format_index(number),
        None => style.number_format.iter().fold(format, Format::set_num_format),
    };
    format = format.set_indent(style.indent).set_rotation(style.rotation);
    format = style.font.iter().fold(format, Format::set_font_name);
    format = style.size.into_iter().fold(format, Format::set_font_size);
    let across = style
        .across
        .map(|align| [FormatAlign::Left, FormatAlign::Center, FormatAlign::Right][align as usize]);
    let down = style
        .down
        .filter(|&align| align != Align::End)
        .map(|align| [FormatAlign::Top, FormatAlign::VerticalCenter][align as usize]);
    format = across.into_iter().chain(down).fold(format, Format::set_align);
    if style.wraps {
        format = format.set_text_wrap();
    }

    type Side = (fn(Format, FormatBorder) -> Format, fn(Format, Rgb) -> Format);
    let sides: [Side; 4] = [
        (Format::set_border_left, Format::set_border_left_color),
        (Format::set_border_right, Format::set_border_right_color),
        (Format::set_border_top, Format::set_border_top_color),
        (Format::set_border_bottom, Format::set_border_bottom_color),
    ];
    for ((set_line, set_colour), (edge, colour)) in
        sides.into_iter().zip(style.edges).filter_map(|(side, edge)| Some((side, edge?)))
    {
        let line = match edge {
            Edge::Thin => FormatBorder::Thin,
            Edge::Medium => FormatBorder::Medium,
            Edge::Thick => FormatBorder::Thick,
            Edge::Double => FormatBorder::Double,
            Edge::Dashed => FormatBorder::Dashed,
        };
        format = colour.into_iter().fold(set_line(format, line), set_colour);
    }
    format
}
