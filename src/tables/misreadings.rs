//! Detects things that people do to a table which look right on the sheet, but would be misread.

use super::layout::FoundTable;
use super::schema::{Choices, Column, Need, TabGroup, TableSchema, column};
use crate::base::{Address, Code, Fault, Span, Word};
use crate::formats::grid::{Cell, Grid, Row, Sheet, Value};
use crate::game::turn::OrderKind;

/// The words with which people begin a row of totals.
pub const TOTAL_LABELS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];

/// Returns the first cell of a row that is a total: a label like "Total" followed by figures, or only SUM formulas.
pub fn total(found: &FoundTable, row: &Row) -> Option<Address> {
    let is_read = |cell: &&Cell| found.has_column_at(cell.column) && !cell.value.is_blank();
    let is_sum = |cell: &Cell| {
        let Some(formula) = &cell.formula else { return false };
        formula.text.starts_with("SUM(") || formula.text.starts_with("SUBTOTAL(")
    };
    let is_label = |cell: &Cell| {
        let Value::Text(text) = &cell.value else { return false };
        TOTAL_LABELS.iter().any(|label| text.trim_end_matches([':', ' ']).eq_ignore_ascii_case(label))
    };
    let mut cells = row.cells.iter().filter(is_read).filter(|cell| !found.is_derived(cell.column));
    let first = cells.next().filter(|first| is_label(first) || is_sum(first))?;
    let is_total = if is_label(first) { cells.all(Cell::is_figure) } else { cells.all(is_sum) };
    (is_total && found.schema.group != TabGroup::Record).then_some(Address::new(row.number, first.column))
}

/// Finds values that are merged down over several rows, which look filled although only the first row is. Each is
/// returned with its column's name and the fault to report for the rows that it covers.
pub fn merged_down<'a>(
    sheet: &'a Sheet,
    schema: &'a TableSchema,
    header: usize,
    columns: &'a [Option<u16>],
) -> impl Iterator<Item = (Span, &'static str, Fault)> {
    let merges: &[Span] = if schema.group == TabGroup::Record { &[] } else { &sheet.merges };
    merges.iter().filter_map(move |&span @ Span { first, last }| {
        let is_filled = first.row > sheet.rows[header].number
            && sheet.row(first.row).is_some_and(|row| !row.value(first.column).is_blank());
        let (_, column) = columns.iter().zip(&schema.columns).find(|(place, column)| {
            is_filled && **place == Some(first.column) && column.need != Need::Derived
        })?;
        let cause = format!("this {} cell is merged with the one above, so it is really blank", column.name);
        let cure = format!("unmerge {first}:{last}, and fill in each row");
        Some((span, column.name, Fault::new(Code::Merged, cause, cure)))
    })
}

/// Returns whether `cells`, which are in the declared order and read without a fault, are too like a row to be a title.
pub fn is_like_a_row(schema: &TableSchema, cells: &[&Value]) -> bool {
    let filled = schema.columns.iter().zip(cells).filter(|(_, cell)| !cell.is_blank());
    let is_from_a_list = |(column, _): (&Column, _)| {
        matches!(column.kind.choices, Choices::Words(_) | Choices::SuggestedWords(_) | Choices::Column(..))
    };
    match filled.clone().count() {
        0 | 1 => false,
        2 => filled.into_iter().any(is_from_a_list),
        _ => true,
    }
}

/// Makes the fault for a row above its table's header, which happens when the header is sorted along with the rows.
pub fn above_header(header: u32) -> Fault {
    let cause = format!(
        "this looks like a row of the table, but it is above the header in row {}, so it would not be read",
        header + 1
    );
    let cure = "move the header above all of the table's rows; if this row is only an example, put it on a sheet of your own";
    Fault::new(Code::AboveHeader, cause, cure)
}

/// Returns whether a row of Orders or Purchases is struck out. `columns` has the sheet's column for each declared one.
///
/// A partly struck row may be cancelled or corrected, so it gives a fault, with the name of the struck column. A Note
/// is only a remark on the row, and doesn't count unless it is the text of a letter.
pub fn is_struck_out(
    grid: &Grid,
    schema: &TableSchema,
    columns: &[Option<u16>],
    row: &Row,
) -> Result<bool, (&'static str, Fault)> {
    let style = |cell: &Cell| grid.styles.get(usize::from(cell.style?));
    let is_touched = |cell: &Cell| style(cell).is_some_and(|style| style.is_struck || style.is_partly_struck);
    if !row.cells.iter().any(is_touched) {
        return Ok(false);
    }
    let read = schema.columns.iter().zip(columns).filter(|(column, _)| column.need != Need::Derived);
    let cells = read.filter_map(|(column, &place)| Some((column.name, row.cell(place?)?)));
    let mut filled: Vec<(&'static str, &Cell)> = cells.filter(|(_, cell)| !cell.value.is_blank()).collect();
    let kind = filled.iter().find(|(column, _)| [column::ORDER, column::TYPE].contains(column));
    if kind.is_some_and(|(_, cell)| OrderKind::parse(&cell.value.shown()) != Some(OrderKind::Message)) {
        filled.retain(|&(column, _)| column != column::NOTE);
    }
    let Some(&(column, _)) = filled.iter().find(|(_, cell)| is_touched(cell)) else { return Ok(false) };
    // The cells that give the row's owner and its Repeat and Skip marks need not be struck out too.
    filled.retain(|(column, _)| ![column::REPEAT, column::SKIP].contains(column));
    // A first cell with nothing beside it may be a whole line.
    if filled.len() > 1 {
        filled.retain(|&(column, _)| column != schema.columns[0].name);
    }
    let is_struck = |cell: &Cell| style(cell).is_some_and(|style| style.is_struck && !style.is_partly_struck);
    if !filled.is_empty() && filled.iter().all(|(_, cell)| is_struck(cell)) {
        return Ok(true);
    }
    let cause = "only part of this row is struck out, so there is no telling whether it is meant to count";
    let cure =
        "strike out the whole row to cancel it; or delete what is struck out, and leave the rest plain";
    Err((column, Fault::new(Code::StruckOut, cause, cure)))
}
