//! Lists the columns that have values, so that the next reading can tell if a column or a name has gone missing.

use std::collections::BTreeSet;

use crate::base::{Name, Text};
use crate::formats::grid::{MOST_CELL_CHARACTERS, Sheet};
use crate::tables::book::TableArea;
use crate::tables::schema::tables::{WrittenColumn, is_named_in_text};

pub fn filled_columns(written: &[(Sheet, TableArea)]) -> Vec<WrittenColumn> {
    let mut filled = Vec::new();
    for (sheet, area) in written.iter().filter(|(_, area)| !area.schema.is_rewritten) {
        let rows = &sheet.rows[sheet.rows.partition_point(|row| row.number <= area.header)..];
        for (place, column) in area.declared().filter(|(_, column)| !column.only_explains) {
            let mut values =
                rows.iter().map(|row| row.value(place)).filter(|value| !value.is_blank()).peekable();
            if values.peek().is_none() {
                continue;
            }
            let names = if is_named_in_text(area.schema.sheet, column.name) {
                one_to_a_line(values.map(|value| value.shown()).collect())
            } else {
                Text::default()
            };
            let sheet = Name::new(area.schema.sheet);
            filled.push(WrittenColumn { sheet, column: Name::new(column.name), names });
        }
    }
    filled
}

/// Joins names with line breaks, or gives nothing if they overflow a cell, as a partial list would make some look new.
fn one_to_a_line(names: BTreeSet<String>) -> Text {
    let lines = Vec::from_iter(names).join("\n");
    if lines.len() <= MOST_CELL_CHARACTERS { lines.into() } else { Text::default() }
}
