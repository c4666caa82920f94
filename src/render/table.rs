//! Writes a table's sheet with the widths, formats, filter and page layout that make it easy to read and fill in.

use rust_xlsxwriter::{Format, FormatAlign, IgnoreError, Worksheet, XlsxError};

use super::cells::{self, PlainCells};
use super::measure::{self, POINTS_PER_LINE, TALLEST_ROW};
use super::player::tabs;
use super::widths::{ColumnFit, fit, header_wraps, is_text};
use super::{dropdowns, folding, highlights, purchase_formulas, style};
use crate::base::Address;
use crate::formats::grid::{Cell, Row, Sheet, Value};
use crate::tables::schema::tables::{ORDERS, PURCHASES};
use crate::tables::schema::{Column, Need, Shape, column};
use crate::tables::{OutputBook, TableArea};

/// The width of a small screen, in pixels.
const SCREEN: u32 = 1_200;
/// The most pixels that a portrait page prints at a readable size.
const UPRIGHT_PAGE: u32 = 800;

/// The most columns that are likely to fit a small screen, and a portrait page, once a table has been filled. The
/// referee's sheets are laid out only once, when most are still empty and narrow.
const MOST_COLUMNS_IN_VIEW: usize = 12;
const MOST_UPRIGHT_COLUMNS: usize = 8;

/// Returns the number of columns that stay in view on a table of any width.
pub fn frozen_columns(area: &TableArea) -> u16 {
    u16::from(area.columns.len() > MOST_COLUMNS_IN_VIEW && area.schema.sheet != ORDERS.sheet)
}

pub fn write(
    page: &mut Worksheet,
    sheet: &Sheet,
    area: &TableArea,
    book: &OutputBook,
    plain: PlainCells,
) -> Result<(), XlsxError> {
    cells::write_notes_and_sizes(page, sheet)?;
    let is_form = is_a_form(area, book);
    let has_form_widths = has_form_widths(area, book);
    let has_notes = !book.is_for_player || tabs::may_be_shown(&sheet.name);
    let mut columns: Vec<Option<ColumnStyle>> = Vec::new();
    for (place, column) in area.declared() {
        let styling = ColumnStyle::new(column, place, sheet, area, book);
        page.set_column_width_pixels(place, styling.fit.width)?.set_column_format(place, &styling.usual)?;
        if column.kind.shape == Shape::Text {
            // Excel would otherwise flag every hex number as a number that is stored as text.
            let (first, last) = dropdowns::reach(area);
            page.ignore_error_range(first, place, last, place, IgnoreError::NumberStoredAsText)?;
        }
        if has_notes
            && !column.note.is_empty()
            && !sheet.notes.contains_key(&Address::new(area.header, place))
        {
            page.insert_note(area.header, place, &cells::note(column.note))?;
        }
        columns.resize_with(columns.len().max(usize::from(place) + 1), || None);
        columns[usize::from(place)] = Some(styling);
    }
    let style_of = |place: u16| columns.get(usize::from(place)).and_then(Option::as_ref);

    // A date that is typed would show as a number if its cell had the column's format.
    for Address { row, column } in &area.days {
        page.write_blank(*row, *column, &style::body(Shape::Day))?;
    }
    for row in &sheet.rows {
        let is_form_header = has_form_widths && row.number == area.header;
        let form_header = if is_form { 2 * POINTS_PER_LINE } else { 3 * POINTS_PER_LINE };
        let points = if is_form_header { Some(form_header) } else { height(row, area, style_of) };
        if let Some(points) = points {
            page.set_row_height(row.number, points.min(TALLEST_ROW) as f64)?;
        }
        for cell in &row.cells {
            let address = Address::new(row.number, cell.column);
            match style_of(cell.column) {
                Some(styling) if row.number == area.header => {
                    cells::write_value(page, address, &cell.value, &styling.header)?
                }
                Some(styling) if row.number > area.header => {
                    styling.write(page, address, cell, book, plain)?
                }
                // Text outside a form's table would wrap within one column if it had that column's format.
                _ if cell.style.is_none() && is_form => cells::write_value(
                    page,
                    address,
                    &cell.value,
                    &Format::new().set_align(FormatAlign::Left),
                )?,
                _ => cells::write_own(page, address, cell, &book.grid, plain)?,
            }
        }
    }
    if area.schema.sheet == PURCHASES.sheet {
        let format_of = |place| style_of(place).map(|styling| styling.usual.clone()).unwrap_or_default();
        purchase_formulas::add(page, sheet, area, book, format_of)?;
    }
    if !book.is_for_player {
        folding::fold_rows(page, sheet, area)?;
        folding::fold_columns(page, sheet, area)?;
    }
    arrange(page, sheet, area, is_form, columns.iter().flatten().map(|styling| styling.fit.width).sum())?;
    if is_form || !book.is_for_player {
        dropdowns::add(page, area, book)?;
    }
    highlights::add(page, sheet, area, book.is_for_player)
}

/// Returns whether the table is the Orders or Purchases sheet of a player's workbook.
fn is_a_form(area: &TableArea, book: &OutputBook) -> bool {
    book.is_for_player && [ORDERS.sheet, PURCHASES.sheet].contains(&area.schema.sheet)
}

/// Returns whether the table has a form's narrow columns, as the referee's Orders has too.
fn has_form_widths(area: &TableArea, book: &OutputBook) -> bool {
    is_a_form(area, book) || area.schema.sheet == ORDERS.sheet
}

/// Sets a sheet to print one page wide, with its name and page numbers in the footer.
pub fn set_print_layout(page: &mut Worksheet) {
    page.set_print_fit_to_pages(1, 0)
        .set_margins(0.4, 0.4, 0.5, 0.7, 0.3, 0.3)
        .set_footer("&L&A&RPage &P of &N");
}

/// Sets the tab colour, filter, frozen panes and page layout of a table that is `width` pixels wide.
fn arrange(
    page: &mut Worksheet,
    sheet: &Sheet,
    area: &TableArea,
    is_a_form: bool,
    width: u32,
) -> Result<(), XlsxError> {
    let headers =
        sheet.row(area.header).into_iter().flat_map(|row| &row.cells).filter(|cell| cell.is_filled());
    let places = || headers.clone().map(|cell| cell.column).chain(area.columns.iter().copied());
    let first = places().min().unwrap_or(0);
    let last = places().max().unwrap_or(0);
    page.set_tab_color(style::group_colour(area.schema.group));
    // A form gets no filter, because sorting would change the order in which its rows are carried out. LibreOffice
    // takes the folded rows of a sheet that has one for filtered rows, and shows no + to open them.
    if !is_a_form && area.folds.is_empty() {
        page.autofilter(area.header, first, area.last.max(area.header + 1), last)?;
    }
    // Freezing below a long title would leave no room to scroll.
    if area.header < 10 {
        let columns =
            if is_a_form || first > 0 { 0 } else { frozen_columns(area).max(u16::from(width > SCREEN)) };
        page.set_freeze_panes(area.header + 1, columns)?;
    }
    if width > UPRIGHT_PAGE || area.columns.len() > MOST_UPRIGHT_COLUMNS {
        page.set_landscape();
    }
    set_print_layout(page.set_repeat_rows(area.header, area.header)?.set_print_gridlines(true));
    Ok(())
}

/// Returns a row's height in points, or `None` if one line is enough. LibreOffice doesn't fit a row to wrapped text
/// when it opens a file.
fn height<'a>(
    row: &Row,
    area: &TableArea,
    style_of: impl Fn(u16) -> Option<&'a ColumnStyle>,
) -> Option<usize> {
    /// The extra height of a header row, in points, which keeps the filter's button from hiding any text.
    const BUTTON: usize = 17;
    if row.number == area.header {
        let wraps =
            |(place, column)| style_of(place).is_some_and(|styling| header_wraps(column, styling.fit.width));
        let lines = 1 + usize::from(area.declared().any(wraps));
        return Some(lines * POINTS_PER_LINE + BUTTON);
    }
    let lines = row.cells.iter().filter_map(|cell| match (&cell.value, style_of(cell.column)?.fit) {
        (_, ColumnFit { width: 0, .. }) => None,
        (Value::Text(text), ColumnFit { width, wraps: true }) => Some(measure::lines(text, width)),
        _ => None,
    });
    lines.max().filter(|&lines| lines > 1 && row.number > area.header).map(|lines| lines * POINTS_PER_LINE)
}

/// A column's width and formats.
struct ColumnStyle {
    fit: ColumnFit,
    header: Format,
    usual: Format,
    /// The format of text in a Value column, which mixes text and numbers. It is `None` for any other column.
    text: Option<Format>,
    whole_percent: Format,
    exact_percent: Format,
}

impl ColumnStyle {
    fn new(column: &Column, place: u16, sheet: &Sheet, area: &TableArea, book: &OutputBook) -> Self {
        let mut fit = fit(sheet, area, place, column, book);
        // The referee may have widened or hidden the column.
        let own_width = sheet.widths.get(&place).map(|width| (width * 7.0).round() as u32);
        let is_theirs = |&width: &u32| {
            if width == 0 {
                book.is_for_player || !folding::is_seldom_used(area, column)
            } else {
                width > fit.width
            }
        };
        fit.width = own_width.filter(is_theirs).unwrap_or(fit.width);
        let wrapped = |format: Format| {
            // A number that wraps shows as ####.
            let shrinks = has_form_widths(area, book) && !is_text(column);
            if !fit.wraps {
                return format;
            }
            if shrinks { format.set_shrink() } else { format.set_text_wrap() }
        };
        let is_derived = column.need == Need::Derived;
        let header =
            style::header(if is_derived { style::GREY } else { style::group_colour(area.schema.group) });
        let header = if header_wraps(column, fit.width) { header.set_text_wrap() } else { header };
        let header = if is_text(column) { header } else { style::to_the_right(header) };
        Self {
            fit,
            header: if has_form_widths(area, book) {
                header.set_text_wrap().set_font_size(10).set_indent(0).set_align(FormatAlign::Center)
            } else {
                header
            },
            usual: wrapped(style::body(column.kind.shape)),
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
        plain: PlainCells,
    ) -> Result<(), XlsxError> {
        // `None` means the column's own format, which is by far the quickest to write.
        let format = match (&cell.value, &self.text) {
            (Value::Percent(share), _) if style::is_whole_percent(*share) => Some(&self.whole_percent),
            (Value::Percent(_), _) => Some(&self.exact_percent),
            (Value::Text(_), Some(text)) => Some(text),
            (Value::Text(_) | Value::Number(_), _) => None,
            _ => Some(&self.usual),
        };
        let marks =
            cell.style.map(|style| &book.grid.styles[usize::from(style)]).filter(|style| style.is_marked());
        match (marks, format) {
            (Some(marks), _) => {
                let marked = style::marked(format.unwrap_or(&self.usual).clone(), marks);
                cells::write_value(page, address, &cell.value, &marked)
            }
            _ if cell.value == Value::Empty => Ok(()),
            (None, Some(format)) => cells::write_value(page, address, &cell.value, format),
            (None, None) if plain == PlainCells::LeftOut => Ok(()),
            (None, None) => cells::write_plain(page, address, &cell.value),
        }
    }
}
