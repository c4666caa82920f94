//! Writes the Holdings and Rulebook sheets, which stack a player's small tables in place of a tab for each.

use rust_xlsxwriter::{ConditionalFormatFormula, Format, IgnoreError, Workbook, Worksheet, XlsxError};

use crate::base::{Address, Span};
use crate::formats::grid::{Row, Value};
use crate::player::form::{HOLDINGS, RULEBOOK, WrittenCells};
use crate::render::measure::{self, POINTS_PER_LINE, TALLEST_ROW};
use crate::render::style::{self, ruled};
use crate::render::{cells, table, widths};
use crate::tables::schema::tables::{
    BUILDING_TYPES, BUILDINGS, CALENDAR, CORPORATIONS, EFFECTS, EQUIPMENT, LEVELS, MANIFEST, MODIFIERS,
    OFFERS, REALMS, RELATIONS, RESEARCH, RULES, SEARCHING, SIGHTINGS, STORES, TERRAIN, TROOP_TYPES, UNITS,
    VOYAGES,
};
use crate::tables::schema::{Column, Shape, TabGroup};
use crate::tables::{OutputBook, TableArea};

const HOLDINGS_TABLES: &[&str] = &[
    REALMS.sheet,
    UNITS.sheet,
    SIGHTINGS.sheet,
    RELATIONS.sheet,
    BUILDINGS.sheet,
    STORES.sheet,
    RESEARCH.sheet,
    EFFECTS.sheet,
    OFFERS.sheet,
    CORPORATIONS.sheet,
    VOYAGES.sheet,
    MANIFEST.sheet,
];
const RULEBOOK_TABLES: &[&str] = &[
    CALENDAR.sheet,
    BUILDING_TYPES.sheet,
    TROOP_TYPES.sheet,
    TERRAIN.sheet,
    SEARCHING.sheet,
    MODIFIERS.sheet,
    EQUIPMENT.sheet,
    LEVELS.sheet,
    RULES.sheet,
];
const PAGES: [(&str, TabGroup, &[&str]); 2] =
    [(HOLDINGS, TabGroup::State, HOLDINGS_TABLES), (RULEBOOK, TabGroup::Rules, RULEBOOK_TABLES)];

/// The width in pixels of the sheet's narrow columns, or strips. A table's column spans as many strips as it needs.
const STRIP: u32 = 20;
const STRIPS: u32 = 56;
/// The most rows that are shown of one table. The rest can be read on the table's own hidden sheet.
const MOST_ROWS: usize = 300;

/// What has been written on Holdings or the Rulebook.
pub struct StackedSheet {
    pub name: &'static str,
    pub cells: WrittenCells,
    /// The ranges that are still to be merged.
    pub to_merge: Vec<Span>,
}

impl StackedSheet {
    fn write(
        &mut self,
        page: &mut Worksheet,
        at: Address,
        value: Value,
        format: &Format,
    ) -> Result<(), XlsxError> {
        cells::write_value(page, at, &value, format)?;
        self.cells.push((at, value));
        Ok(())
    }
}

pub fn add_sheets(workbook: &mut Workbook, book: &OutputBook) -> Result<Vec<StackedSheet>, XlsxError> {
    let mut sheets = Vec::new();
    for (name, group, tables) in PAGES {
        let page = workbook.add_worksheet().set_name(name)?;
        let colour = style::group_colour(group);
        page.set_screen_gridlines(false).set_tab_color(colour).set_landscape();
        table::set_print_layout(page.set_column_range_width_pixels(0, STRIPS as u16 - 1, STRIP)?);
        let mut row = 0;
        let mut sheet = StackedSheet { name, cells: Vec::new(), to_merge: Vec::new() };
        for area in tables.iter().filter_map(|table| book.area(table)).filter(|area| area.last > area.header)
        {
            let title = Value::text(area.sheet.as_str());
            sheet.write(page.set_row_height(row, 28)?, Address::new(row, 0), title, &style::heading(14))?;
            row = write(page, row + 1, area, book, &style::header(colour), &mut sheet)?;
        }
        page.ignore_error_range(0, 0, row, STRIPS as u16, IgnoreError::NumberStoredAsText)?;
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// A column of a table that is not empty, with the number of strips that it spans.
struct StackedColumn {
    place: u16,
    column: &'static Column,
    strips: u32,
}

fn stacked_columns(area: &TableArea, rows: &[Row], book: &OutputBook) -> Vec<StackedColumn> {
    let Some(sheet) = book.grid.sheet(&area.sheet) else { return Vec::new() };
    let filled = area.declared().filter(|&(place, _)| rows.iter().any(|row| !row.value(place).is_blank()));
    let sized = |(place, column): (u16, &'static Column)| {
        let header = column.name.split(' ').map(measure::pixels).max().unwrap_or(0);
        let width = (widths::widest(sheet, area, place).max(header) + measure::PADDING).min(STRIP * STRIPS);
        StackedColumn { place, column, strips: width.div_ceil(STRIP) }
    };
    let mut columns: Vec<StackedColumn> = filled.map(sized).collect();
    while columns.iter().map(|it| it.strips).sum::<u32>() > STRIPS {
        let Some(widest) = columns.iter_mut().max_by_key(|it| it.strips) else { break };
        widest.strips -= 1;
    }
    columns
}

/// Writes one table from row `top` down, and returns the row at which the next table's title goes.
fn write(
    page: &mut Worksheet,
    top: u32,
    area: &TableArea,
    book: &OutputBook,
    header: &Format,
    sheet: &mut StackedSheet,
) -> Result<u32, XlsxError> {
    let all = book.grid.sheet(&area.sheet).map_or(&[][..], |sheet| &sheet.rows);
    let (rows, rest) = all.split_at(all.len().min(MOST_ROWS));
    let columns = stacked_columns(area, &rows[1..], book);
    let header_and_body = |&StackedColumn { column, .. }: &StackedColumn| {
        let header = header.clone().set_text_wrap();
        if widths::is_text(column) {
            [header, ruled(style::body(Shape::Prose))]
        } else {
            [style::to_the_right(header), ruled(style::body(column.kind.shape)).set_shrink()]
        }
    };
    let formats: Vec<[Format; 2]> = columns.iter().map(header_and_body).collect();
    let percent = ruled(style::body(Shape::Percent).set_num_format("0.##%_)_)"));
    let whole_percent = ruled(style::body(Shape::Percent));
    for (number, row) in (top..).zip(rows) {
        let mut first = 0;
        let mut lines = 1;
        for (StackedColumn { place, column, strips }, [header, usual]) in columns.iter().zip(&formats) {
            let value = row.value(*place);
            let last = first + *strips as u16 - 1;
            let format = match value {
                _ if number == top => header,
                Value::Percent(share) if style::is_whole_percent(*share) => &whole_percent,
                Value::Percent(_) => &percent,
                _ => usual,
            };
            if first < last {
                sheet
                    .to_merge
                    .push(Span { first: Address::new(number, first), last: Address::new(number, last) });
            }
            sheet.write(page, Address::new(number, first), value.clone(), format)?;
            if number == top || widths::is_text(column) {
                lines = lines.max(measure::lines(&value.as_text(), strips * STRIP));
            }
            first = last + 1;
        }
        page.set_row_height(number, (lines * POINTS_PER_LINE + 2).min(TALLEST_ROW) as f64)?;
    }
    let below = top + rows.len() as u32;
    // Excel draws a merged cell's border only along those of its cells that have one, so a rule gives it to them all.
    let line = ConditionalFormatFormula::new().set_rule("=TRUE").set_format(ruled(Format::new()));
    let width: u32 = columns.iter().map(|it| it.strips).sum();
    page.add_conditional_format(top + 1, 0, below - 1, width.saturating_sub(1) as u16, &line)?;
    if !rest.is_empty() {
        let words =
            format!("The rest are on the hidden sheet {}: right-click any tab to show it.", area.sheet);
        sheet.write(page, Address::new(below, 0), Value::text(words), &style::aside())?;
    }
    Ok(below + 1)
}
