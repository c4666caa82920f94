//! Folds away the rows and columns of the referee's sheets that few need. A + in the margin brings each group back.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};

use super::{cells, style};
use crate::base::Address;
use crate::formats::grid::{Sheet, Value};
use crate::tables::schema::tables::PURCHASES;
use crate::tables::schema::{Column, column};
use crate::tables::{Fold, TableArea};

const SELDOM_USED: [&str; 7] = [
    column::LINE,
    column::SPECIFICATIONS,
    column::TRAITS,
    column::IF_FAILED,
    column::RARITY,
    column::PRICE,
    column::WEIGHT,
];

/// Returns whether a column is one that is folded for as long as it is empty.
pub fn is_seldom_used(area: &TableArea, column: &Column) -> bool {
    area.schema.sheet == PURCHASES.sheet && SELDOM_USED.contains(&column.name)
}

/// Sets out each heading of a sheet of settings, and groups the rows below it.
pub fn fold_rows(page: &mut Worksheet, sheet: &Sheet, area: &TableArea) -> Result<(), XlsxError> {
    let band = Format::new().set_background_color(style::PALE).set_align(FormatAlign::Left).set_indent(1);
    let formats =
        [band.clone().set_bold().set_font_color(style::NAVY), band.set_italic().set_font_color(style::GREY)];
    for &Fold { heading, rows, is_open } in &area.folds {
        for &place in &area.columns {
            let value = sheet.row(heading).map_or(&Value::Empty, |row| row.value(place));
            let format = &formats[usize::from(place != area.columns[0])];
            cells::write_value(page, Address::new(heading, place), value, format)?;
        }
        page.group_symbols_above(true);
        if rows > 0 && is_open {
            page.group_rows(heading + 1, heading + rows)?;
        } else if rows > 0 {
            page.group_rows_collapsed(heading + 1, heading + rows)?;
        }
    }
    Ok(())
}

/// Groups each run of seldom used columns, and folds it if nothing is in it.
pub fn fold_columns(page: &mut Worksheet, sheet: &Sheet, area: &TableArea) -> Result<(), XlsxError> {
    let seldom_used = area.declared().filter(|(_, column)| is_seldom_used(area, column));
    let mut places: Vec<u16> = seldom_used.map(|(place, _)| place).collect();
    places.sort();
    for run in places.chunk_by(|left, right| left + 1 == *right) {
        let mut rows = sheet.rows.iter().filter(|row| row.number > area.header);
        let [first, last] = [run[0], run[run.len() - 1]];
        if rows.any(|row| run.iter().any(|&place| !row.value(place).is_blank())) {
            page.group_columns(first, last)?;
        } else {
            page.group_columns_collapsed(first, last)?;
        }
    }
    Ok(())
}
