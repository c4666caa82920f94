//! Lists the columns that have something in them, for the next reading to hold the workbook to.

use std::collections::BTreeSet;

use crate::base::{Name, Text};
use crate::formats::grid::{MOST_CELL_CHARACTERS, Sheet};
use crate::tables::book::Area;
use crate::tables::schema::tables::{WrittenColumn, is_named_in_text};

pub fn filled_columns(written: &[(Sheet, Area)]) -> Vec<WrittenColumn> {
    let mut filled = Vec::new();
    for (sheet, area) in written.iter().filter(|(_, area)| !area.heading.is_rewritten) {
        let rows = &sheet.rows[sheet.rows.partition_point(|row| row.number <= area.header)..];
        for (place, column) in area.declared().filter(|(_, column)| !column.only_explains) {
            let mut values =
                rows.iter().map(|row| row.value(place)).filter(|value| !value.is_blank()).peekable();
            if values.peek().is_none() {
                continue;
            }
            let names = if is_named_in_text(area.heading.sheet, column.name) {
                one_to_a_line(values.map(|value| value.shown()).collect())
            } else {
                Text::default()
            };
            filled.push(WrittenColumn {
                sheet: Name::new(area.heading.sheet),
                column: Name::new(column.name),
                names,
            });
        }
    }
    filled
}

/// Nothing at all if they are more than a cell holds, since part of a list would make the rest look new.
fn one_to_a_line(names: BTreeSet<String>) -> Text {
    let lines = Vec::from_iter(names).join("\n");
    if lines.len() <= MOST_CELL_CHARACTERS { lines.into() } else { Text::default() }
}
