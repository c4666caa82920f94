//! Things that people do to a table which look right on the sheet, and would be misread.

use crate::base::RowId;
use crate::grid::{Address, Cell, Code, Row, Sheet, Span, Value};
use crate::sheets::codecs::Fault;
use crate::sheets::columns::{Group, Need};
use crate::sheets::layout::Found;

/// The first cell of a row that adds up those above it: figures, with a label like "Total" or
/// with none and a SUM.
pub fn total(found: &Found, row: &Row) -> Option<Address> {
    const LABELS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];
    let is_read = |cell: &&Cell| found.columns.contains(&Some(cell.column)) && !cell.value.is_blank();
    let is_sum = |cell: &Cell| {
        cell.formula
            .as_ref()
            .is_some_and(|formula| ["SUM(", "SUBTOTAL("].iter().any(|sum| formula.text.starts_with(sum)))
    };
    let is_label = |cell: &Cell| matches!(&cell.value, Value::Text(text) if LABELS.iter().any(|label| text.trim_end_matches([':', ' ']).eq_ignore_ascii_case(label)));
    let is_figure = |cell: &Cell| !cell.value.as_text().contains(char::is_alphabetic);
    let mut cells = row.cells.iter().filter(is_read).filter(|cell| !found.is_derived(cell.column));
    let first = cells.next().filter(|first| is_label(first) || is_sum(first))?;
    let is_total = if is_label(first) { cells.all(is_figure) } else { cells.all(is_sum) };
    (is_total && found.heading.group != Group::Record).then_some(Address::new(row.number, first.column))
}

/// A value merged down over several rows looks as if each had it, but only the first does.
/// `places` are those of the table's rows in the sheet.
pub fn merged(found: &Found, sheet: &Sheet, places: &[u32]) -> Vec<(RowId, &'static str, Fault)> {
    let down_to = |number| {
        found.ids.start + places.partition_point(|&place| sheet.rows[place as usize].number <= number)
    };
    let mut faults = Vec::new();
    for &Span { first, last } in sheet.merges.iter().filter(|_| found.heading.group != Group::Record) {
        let is_filled = first.row > sheet.rows[found.header].number
            && sheet.row(first.row).is_some_and(|row| !row.value(first.column).is_blank());
        let mut columns = found.columns.iter().zip(&found.heading.columns);
        let column =
            columns.find(|(place, column)| **place == Some(first.column) && column.need != Need::Derived);
        let Some((_, column)) = column.filter(|_| is_filled) else { continue };
        for (order, id) in (down_to(first.row)..down_to(last.row)).map(RowId::at).enumerate() {
            let cause =
                format!("this {} cell is merged with the one above, so it is really blank", column.name);
            let fault =
                Fault::new(Code::Merged, cause, format!("unmerge {first}:{last}, and fill in each row"));
            faults.push((id, column.name, Fault { is_echo: order > 0, ..fault }));
        }
    }
    faults
}
