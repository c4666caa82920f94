//! Makes a table pleasant to read, fill in and print.

use rust_xlsxwriter::{Format, FormatAlign, IgnoreError, Worksheet, XlsxError};

use super::cells::{self, Plain};
use super::measure::{self, MOST_POINTS, POINTS_PER_LINE};
use super::widths::{Fit, fit, header_wraps, is_words};
use super::{dropdowns, highlights, odds, style};
use crate::base::Address;
use crate::formats::grid::{Cell, Row, Sheet, Value};
use crate::tables::schema::tables::{ORDERS, PURCHASES};
use crate::tables::schema::{Column, Need, Shape, column};
use crate::tables::{Area, OutputBook};

/// In pixels: what a small screen shows, and what an upright page prints at a fair size.
const SCREEN: u32 = 1_200;
const UPRIGHT_PAGE: u32 = 800;

pub fn write(
    page: &mut Worksheet,
    sheet: &Sheet,
    area: &Area,
    book: &OutputBook,
    plain: Plain,
) -> Result<(), XlsxError> {
    cells::prepare(page, sheet)?;
    let mut columns: Vec<Option<ColumnStyle>> = Vec::new();
    for (place, column) in area.declared() {
        let dress = ColumnStyle::new(column, place, sheet, area, book);
        page.set_column_width_pixels(place, dress.fit.width)?.set_column_format(place, &dress.usual)?;
        if column.kind.shape == Shape::Text {
            // Or Excel would flag every hex number as a mistake.
            let (first, last) = dropdowns::reach(area);
            page.ignore_error_range(first, place, last, place, IgnoreError::NumberStoredAsText)?;
        }
        if !column.note.is_empty() && !sheet.notes.contains_key(&Address::new(area.header, place)) {
            page.insert_note(area.header, place, &cells::note(column.note))?;
        }
        columns.resize_with(columns.len().max(usize::from(place) + 1), || None);
        columns[usize::from(place)] = Some(dress);
    }
    let dress_of = |place: u16| columns.get(usize::from(place)).and_then(Option::as_ref);

    // In its column's format, a date that is typed would show as a number.
    for Address { row, column } in &area.days {
        page.write_blank(*row, *column, &style::body(Shape::Day))?;
    }
    for row in &sheet.rows {
        let is_form_header = row.number == area.header && is_a_form(area, book);
        if let Some(points) = is_form_header.then_some(2 * POINTS_PER_LINE).or(height(row, area, dress_of)) {
            page.set_row_height(row.number, points.min(MOST_POINTS) as f64)?;
        }

        for cell in &row.cells {
            let address = Address::new(row.number, cell.column);
            match dress_of(cell.column) {
                Some(dress) if row.number == area.header => {
                    cells::write_value(page, address, &cell.value, &dress.header)?
                }
                Some(dress) if row.number > area.header => dress.write(page, address, cell, book, plain)?,
                // In its column's format it would wrap within that column.
                _ if cell.style.is_none() && is_a_form(area, book) => cells::write_value(
                    page,
                    address,
                    &cell.value,
                    &Format::new().set_align(FormatAlign::Left),
                )?,
                _ => cells::write_own(page, address, cell, &book.grid, plain)?,
            }
        }
    }
    if has_formulas(area) {
        odds::add(page, sheet, area, book, |place| {
            dress_of(place).map(|dress| dress.usual.clone()).unwrap_or_default()
        })?;
    }
    arrange(
        page,
        sheet,
        area,
        is_a_form(area, book),
        columns.iter().flatten().map(|dress| dress.fit.width).sum(),
    )?;
    dropdowns::add(page, area, book)?;
    highlights::add(page, sheet, area)
}

/// A player's Orders or Purchases.
fn is_a_form(area: &Area, book: &OutputBook) -> bool {
    book.is_a_players && [ORDERS.sheet, PURCHASES.sheet].contains(&area.heading.sheet)
}

fn has_formulas(area: &Area) -> bool {
    area.heading.sheet == "Purchases"
}

/// One page wide, with the sheet's name and page numbers.
pub fn printable(page: &mut Worksheet) {
    page.set_print_fit_to_pages(1, 0)
        .set_margins(0.4, 0.4, 0.5, 0.7, 0.3, 0.3)
        .set_footer("&L&A&RPage &P of &N");
}

/// The tab, filter, frozen panes and pages of a table so many pixels wide.
fn arrange(
    page: &mut Worksheet,
    sheet: &Sheet,
    area: &Area,
    is_a_form: bool,
    width: u32,
) -> Result<(), XlsxError> {
    let headers =
        sheet.row(area.header).into_iter().flat_map(|row| &row.cells).filter(|cell| cell.is_filled());
    let places = || headers.clone().map(|cell| cell.column).chain(area.columns.iter().copied());
    let (first, last) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
    page.set_tab_color(style::group_colour(area.heading.group));
    // Sorting would change the order in which its rows are carried out.
    if !is_a_form {
        page.autofilter(area.header, first, area.last.max(area.header + 1), last)?;
    }
    // Freezing below a long title would leave no room to scroll.
    if area.header < 10 {
        page.set_freeze_panes(area.header + 1, u16::from(first == 0 && width > SCREEN && !is_a_form))?;
    }
    if width > UPRIGHT_PAGE {
        page.set_landscape();
    }
    printable(page.set_repeat_rows(area.header, area.header)?.set_print_gridlines(true));
    Ok(())
}

/// In points, if one line is not enough. LibreOffice doesn't fit a row to wrapped text on opening.
fn height<'a>(row: &Row, area: &Area, dress_of: impl Fn(u16) -> Option<&'a ColumnStyle>) -> Option<usize> {
    /// A header has a line to spare, where its filter's button hides nothing.
    const BUTTON: usize = 17;
    if row.number == area.header {
        let wraps =
            |(place, column)| dress_of(place).is_some_and(|dress| header_wraps(column, dress.fit.width));
        let lines = 1 + usize::from(area.declared().any(wraps));
        return Some(lines * POINTS_PER_LINE + BUTTON);
    }
    let lines = row.cells.iter().filter_map(|cell| match (&cell.value, dress_of(cell.column)?.fit) {
        (_, Fit { width: 0, .. }) => None,
        (Value::Text(text), Fit { width, wraps: true }) => Some(measure::lines(text, width)),
        _ => None,
    });
    lines.max().filter(|&lines| lines > 1 && row.number > area.header).map(|lines| lines * POINTS_PER_LINE)
}

/// A column's width and formats.
struct ColumnStyle {
    fit: Fit,
    header: Format,
    usual: Format,
    /// For a Value column, whose cells each have a kind of their own.
    text: Option<Format>,
    whole_percent: Format,
    exact_percent: Format,
}

impl ColumnStyle {
    fn new(column: &Column, place: u16, sheet: &Sheet, area: &Area, book: &OutputBook) -> Self {
        let mut fit = fit(sheet, area, place, column, book);
        // The referee may have widened or hidden it.
        let own_width = sheet.widths.get(&place).map(|width| (width * 7.0).round() as u32);
        fit.width = own_width.filter(|&width| width == 0 || width > fit.width).unwrap_or(fit.width);
        // A number that wraps shows as ####.
        let wrapped = |format: Format| match fit.wraps {
            true if is_a_form(area, book) && !is_words(column) => format.set_shrink(),
            true => format.set_text_wrap(),
            false => format,
        };
        let (shape, is_derived) = (column.kind.shape, column.need == Need::Derived);
        let header =
            style::header(if is_derived { style::GREY } else { style::group_colour(area.heading.group) });
        let header = if header_wraps(column, fit.width) { header.set_text_wrap() } else { header };
        let header = if is_words(column) { header } else { style::to_the_right(header) };
        Self {
            fit,
            header: if is_a_form(area, book) {
                header.set_text_wrap().set_font_size(10).set_indent(0).set_align(FormatAlign::Center)
            } else {
                header
            },
            usual: wrapped(style::body(shape)),
            text: (column.name == column::VALUE)
                .then(|| wrapped(style::to_the_right(style::body(Shape::Text)))),
            whole_percent: style::body(Shape::Percent),
            exact_percent: style::body(Shape::Percent).set_num_format("0.00%_)_)"),
        }
    }

    fn write(
        &self,
        page: &mut Worksheet,
        address: Address,
        cell: &Cell,
        book: &OutputBook,
        plain: Plain,
    ) -> Result<(), XlsxError> {
        // None is the column's own, which is much the quickest to write.
        let format = match (&cell.value, &self.text) {
            (Value::Percent(share), _) if (share * 10_000.0).round() % 100.0 == 0.0 => {
                Some(&self.whole_percent)
            }
            (Value::Percent(_), _) => Some(&self.exact_percent),
            (Value::Text(_), Some(text)) => Some(text),
            (Value::Text(_) | Value::Number(_), _) => None,
            _ => Some(&self.usual),
        };
        let marks =
            cell.style.map(|style| &book.grid.styles[usize::from(style)]).filter(|style| style.is_marked());
        match (marks, format) {
            (Some(marks), _) => cells::write_value(
                page,
                address,
                &cell.value,
                &style::marked(format.unwrap_or(&self.usual).clone(), marks),
            ),
            _ if cell.value == Value::Empty => Ok(()),
            (None, Some(format)) => cells::write_value(page, address, &cell.value, format),
            (None, None) if plain == Plain::LeftOut => Ok(()),
            (None, None) => cells::write_plain(page, address, &cell.value),
        }
    }
}
