//! Reads a sheet's values with calamine, and then adds the formulas and formatting that the row scan found.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use calamine::{DataRef, Xlsx};
use rustc_hash::FxHashMap;

use super::rows::RowScan;
use super::scan::columns_of;
use super::style_table::StyleTable;
use crate::base::Address;
use crate::formats::grid::{Cell, Element, OriginalStyle, Row, Sheet, Style, Value};
use crate::formats::{FileFault, calamine_values};

/// Reads a sheet's cells. It stops early once `is_refused` is set, since the whole file is then rejected.
pub fn read(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    table: &mut StyleTable,
    formats: &[OriginalStyle],
    is_refused: &AtomicBool,
) -> Result<Vec<Row>, FileFault> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    if table.styles.is_empty() {
        *table = StyleTable::new(cells.styles(), formats);
    }
    let mut texts = FxHashMap::default();
    let mut sheet = Sheet::default();
    let mut row = Row::default();
    while let Some((cell, style)) = cells.next_cell_with_style_id()?
        && !is_refused.load(Ordering::Relaxed)
    {
        let (number, column) = cell.get_position();
        let at = Address::checked(number, column).ok_or(FileFault::Damaged)?;
        let value = match cell.get_value() {
            DataRef::Empty if !table.shows_when_blank(style) => continue,
            // Cells that share a string in the file share it in memory too, and the string's address identifies it.
            DataRef::SharedString(text) => {
                texts.entry((text.as_ptr().addr(), text.len())).or_insert_with(|| Value::text(*text)).clone()
            }
            &DataRef::Float(share) if share.is_finite() && table.is_percent(style) => Value::Percent(share),
            value => calamine_values::value(&value.clone().into()),
        };
        if at.row != row.number {
            sheet.take_cells(&mut row);
            row.number = at.row;
        }
        row.cells.push(Cell { style: table.index(style), ..Cell::new(at.column, value) });
    }
    sheet.take_cells(&mut row);
    Ok(sheet.rows)
}

pub fn complete(sheet: &mut Sheet, rows: RowScan, table: &mut StyleTable) {
    // Rows that calamine skipped are added all at once, since inserting each would shift every row below it.
    let formula_rows = rows.formulas.iter().map(|(at, ..)| at.row);
    let lacking: BTreeSet<u32> = formula_rows.filter(|&row| sheet.row(row).is_none()).collect();
    if !lacking.is_empty() {
        sheet.rows.extend(lacking.into_iter().map(|number| Row { number, cells: Vec::new() }));
        sheet.rows.sort_by_key(|row| row.number);
    }
    inherit_percent_columns(sheet, table);
    for (at, formula, has_result) in rows.formulas {
        let cell = sheet.cell_mut(at);
        cell.formula = Some(Box::new(formula));
        if !has_result {
            cell.value = Value::Uncalculated;
        }
    }
    for (at, number) in rows.embedded {
        let cell = sheet.cell_mut(at);
        cell.style = table.vary(cell.style, |style| style.embedded = Some(number)).or(cell.style);
    }
    for (at, runs) in rows.runs {
        let cell = sheet.cell_mut(at);
        cell.style = table.vary(cell.style, |style| set_runs(style, runs)).or(cell.style);
    }
    let unusual = rows.styles.into_iter().filter(|&(_, style)| table.shows_when_blank(style));
    sheet.row_styles = unusual.map(|(row, style)| (row, Arc::new(table.styles[style].clone()))).collect();
}

/// Gnumeric saves no style for a cell that has its column's, so its plain 1.5 in a column of percentages is 150%. From any
/// other program, such a cell has the default style.
fn inherit_percent_columns(sheet: &mut Sheet, table: &StyleTable) {
    let Some(original) = sheet.original.as_ref().filter(|it| it.outline.get("xmlns:gnmx").is_some()) else {
        return;
    };
    let is_percent = |column: &&Element| column.parsed("style").is_some_and(|style| table.is_percent(style));
    let columns: Vec<_> = original.outline.listed("cols").filter(is_percent).map(columns_of).collect();
    for cell in sheet.rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.style.is_none()) {
        if let Value::Number(share) = cell.value
            && columns.iter().any(|columns| columns.contains(&cell.column))
        {
            cell.value = Value::Percent(share);
        }
    }
}

/// Gives a style a cell's rich text, and works out how much is struck out. A run with no format has the cell's.
fn set_runs(style: &mut Style, runs: Arc<Element>) {
    let is_struck = |run: &Element| match run.child("rPr") {
        Some(format) => format.child("strike").is_some_and(|it| it.get("val").is_none() || it.is_set("val")),
        None => style.is_struck,
    };
    let written = runs.elements().filter(|run| run.kind() == "r" && !run.plain_text().trim().is_empty());
    let (struck, plain): (Vec<&Element>, Vec<_>) = written.partition(|run| is_struck(run));
    if !struck.is_empty() && !plain.is_empty() {
        style.is_partly_struck = true;
    } else if !struck.is_empty() || !plain.is_empty() {
        style.is_struck = plain.is_empty();
    }
    style.runs = Some(runs);
}
