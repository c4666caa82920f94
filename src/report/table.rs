//! Makes a table pleasant to read, fill in and print.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::{cells, dropdowns, highlights, looks, odds};
use crate::grid::{Address, Cell, Sheet, Value};
use crate::sheets::{Area, Book, Choices, Column, Group, Need, Shape};

pub fn write(page: &mut Worksheet, sheet: &Sheet, area: &Area, book: &Book) -> Result<(), XlsxError> {
    cells::prepare(page, sheet)?;
    let mut columns = Vec::new();
    let mut total_width = 0.0;
    for (place, column) in area.declared() {
        let (fitting, overflows) = fit(sheet, area, place, column);
        let formats = Formats::of(column, overflows);
        // The referee may have widened or hidden it.
        if sheet.widths.get(&place).is_none_or(|&width| width > 0.0 && width < fitting + 1.0) {
            page.set_column_width(place, fitting)?;
        }
        total_width += fitting;
        page.set_column_format(place, &formats.usual)?;
        if !sheet.notes.contains_key(&Address::new(area.header, place)) {
            page.insert_note(area.header, place, &cells::note(column.note))?;
        }
        columns.resize_with(columns.len().max(usize::from(place) + 1), || None);
        columns[usize::from(place)] = Some((column, formats));
    }

    let colour = looks::group_colour(area.heading.group);
    page.set_tab_color(colour).set_row_height(area.header, 33)?;
    for (address, cell) in sheet.cells() {
        match columns.get(usize::from(address.column)).and_then(Option::as_ref) {
            Some((column, _)) if address.row == area.header => {
                let background = if column.need == Need::Derived { looks::GREY } else { colour };
                cells::write_value(page, address, &cell.value, &looks::header(background))?;
            }
            Some((_, formats)) if address.row > area.header => {
                formats.write(page, address, cell, sheet.row_styles.contains_key(&address.row), book)?
            }
            _ => cells::write_own(page, address, cell, &book.grid)?,
        }
    }

    if has_formulas(area) {
        let format_of =
            |place: u16| columns[usize::from(place)].as_ref().map(|(_, formats)| formats.usual.clone());
        odds::add(page, area, book, |place| format_of(place).unwrap_or_default())?;
    }

    let headers =
        sheet.row(area.header).into_iter().flat_map(|row| &row.cells).filter(|cell| cell.is_filled());
    let (first, last) =
        headers.fold((u16::MAX, 0), |(first, last), cell| (first.min(cell.column), last.max(cell.column)));
    page.autofilter(area.header, first, area.last.max(area.header + 1), last)?;
    // Freezing below a long title would leave no room to scroll.
    if area.header < 10 {
        page.set_freeze_panes(area.header + 1, u16::from(first == 0 && total_width > 120.0))?;
    }
    if total_width > 95.0 {
        page.set_landscape();
    }
    page.set_repeat_rows(area.header, area.header)?.set_print_gridlines(true);
    printable(page);
    dropdowns::add(page, area, book)?;
    highlights::add(page, sheet, area)
}

pub fn has_formulas(area: &Area) -> bool {
    area.heading.sheet == "Purchases"
}

/// One page wide, with the sheet's name and page numbers.
pub fn printable(page: &mut Worksheet) {
    page.set_print_fit_to_pages(1, 0)
        .set_margins(0.4, 0.4, 0.5, 0.7, 0.3, 0.3)
        .set_footer("&L&A&RPage &P of &N");
}

/// A width that shows the header on two lines and every value, and whether some must wrap.
fn fit(sheet: &Sheet, area: &Area, place: u16, column: &Column) -> (f64, bool) {
    /// A long table's first rows stand for the rest.
    const MOST_MEASURED: usize = 500;
    const PADDING: usize = 3;
    const FILTER_BUTTON: usize = 3;
    let shown = |value: &Value| match value {
        Value::Number(_) => value.shown().len() * 4 / 3 + 1,
        _ => value.shown().lines().map(UnicodeWidthStr::width).max().unwrap_or(0),
    };
    let rows = sheet.rows.iter().filter(|row| row.number > area.header).take(MOST_MEASURED);
    let widest = rows.map(|row| shown(row.value(place))).max().unwrap_or(0);
    let splits = column.name.match_indices(' ').map(|(space, _)| space.max(column.name.len() - space - 1));
    let header = splits.min().filter(|_| column.name.len() > 9).unwrap_or(column.name.len()) + FILTER_BUTTON;
    let is_typed_in = area.heading.group == Group::Entry;
    let (least, most) = match (column.kind.shape, &column.kind.choices) {
        (_, Choices::Words(words)) => (words.iter().map(|word| word.len()).max().unwrap_or(0), 32),
        (Shape::Prose, _) if ["What happened", "Meaning"].contains(&column.name) => (40, 90),
        (Shape::Prose, _) => (if is_typed_in { 28 } else { 0 }, 46),
        (Shape::Text, _) if is_typed_in && column.name != "Hex" && column.name != "Line" => (12, 32),
        _ => (0, 32),
    };
    ((widest.clamp(least, most).max(header) + PADDING) as f64, widest > most)
}

struct Formats {
    usual: Format,
    /// For a Value column, whose cells each have a kind of their own.
    text: Option<Format>,
    whole_percent: Format,
    exact_percent: Format,
}

impl Formats {
    fn of(column: &Column, overflows: bool) -> Self {
        let wrapped = |format: Format| if overflows { format.set_text_wrap() } else { format };
        Self {
            usual: wrapped(looks::body(column.kind.shape)),
            text: (column.name == "Value")
                .then(|| wrapped(looks::body(Shape::Text).set_align(FormatAlign::Right))),
            whole_percent: looks::body(Shape::Percent),
            exact_percent: looks::body(Shape::Percent).set_num_format("0.00%"),
        }
    }

    fn write(
        &self,
        page: &mut Worksheet,
        address: Address,
        cell: &Cell,
        has_row_format: bool,
        book: &Book,
    ) -> Result<(), XlsxError> {
        let format = match (&cell.value, &self.text) {
            (Value::Percent(share), _) if (share * 10_000.0).round() % 100.0 == 0.0 => {
                Some(&self.whole_percent)
            }
            (Value::Percent(_), _) => Some(&self.exact_percent),
            (Value::Text(_), Some(text)) => Some(text),
            (Value::Text(_) | Value::Number(_), _) if !has_row_format => None,
            _ => Some(&self.usual),
        };
        match cell.style.map(|style| &book.grid.styles[usize::from(style)]).filter(|style| style.is_marked())
        {
            Some(style) => cells::write_value(
                page,
                address,
                &cell.value,
                &looks::marked(format.unwrap_or(&self.usual).clone(), style),
            ),
            None if cell.value == Value::Empty => Ok(()),
            None => match format {
                Some(format) => cells::write_value(page, address, &cell.value, format),
                None => cells::write_plain(page, address, &cell.value),
            },
        }
    }
}
