//! Shows how two copies of a month differ, for `verify` and `redo`.

use serde::Serialize;

use super::terminal::TextTable;
use crate::base::shortened;
use crate::tables::differences::{CellChange, Difference};

/// One difference as the JSON output gives it. Only a changed cell has a column and two values.
#[derive(Serialize)]
pub struct DifferenceJson {
    sheet: String,
    cell: Option<String>,
    row: String,
    change: ChangeKind,
    column: Option<&'static str>,
    expected: Option<String>,
    found: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ChangeKind {
    Changed,
    Added,
    Removed,
    Moved,
}

impl From<Difference> for DifferenceJson {
    fn from(Difference { sheet, cell, row, change }: Difference) -> Self {
        let (change, column, expected, found) = match change {
            CellChange::Cell { column, expected, found } => {
                (ChangeKind::Changed, Some(column), Some(expected), Some(found))
            }
            CellChange::Added => (ChangeKind::Added, None, None, None),
            CellChange::Removed => (ChangeKind::Removed, None, None, None),
            CellChange::Moved => (ChangeKind::Moved, None, None, None),
        };
        Self { sheet, cell: cell.map(|cell| cell.to_string()), row, change, column, expected, found }
    }
}

/// Lays the differences out as a table. `copies` are the headings of the columns for the two copies.
pub fn table(found: &[DifferenceJson], copies: [&str; 2]) -> String {
    let mut table = TextTable::new(&["Cell", "Row", "Column", copies[0], copies[1]]);
    for DifferenceJson { sheet, cell, row, change, column, expected, found } in found {
        let shown = |value: &String| if value.is_empty() { "(blank)".into() } else { shortened(value, 40) };
        let [expected, found] = match (change, expected, found) {
            (_, Some(expected), Some(found)) => [expected, found].map(shown),
            (ChangeKind::Added, ..) => ["no such row", "this row"].map(String::from),
            (ChangeKind::Removed, ..) => ["this row", "no such row"].map(String::from),
            _ => ["this row higher up", "it here"].map(String::from),
        };
        let place = cell.as_ref().map_or(sheet.clone(), |cell| format!("{sheet}!{cell}"));
        table.row([place, shortened(row, 40), column.unwrap_or_default().into(), expected, found]);
    }
    table.text()
}
