//! Finds the cells of game state in which two copies of a campaign differ.

use std::collections::HashMap;

use super::book::{OutputBook, TableArea};
use super::pairing::{RowKey, pair};
use super::schema::tables::SETTINGS;
use super::schema::{Column, RowOrder};
use crate::base::{Address, Format, normalise};

pub struct Difference {
    pub sheet: String,
    /// The cell that differs, in the second copy. It is `None` for a row that the second copy lacks.
    pub cell: Option<Address>,
    /// The key cells that identify the row, such as "Avalon, Camlet Guard".
    pub row: String,
    pub change: CellChange,
}

pub enum CellChange {
    Cell {
        column: &'static str,
        expected: String,
        found: String,
    },
    Added,
    Removed,
    /// The row has moved among its realm's orders or its voyage's purchases, where the order of rows matters.
    Moved,
}

/// Lists the differences in game state between two workbooks, in the tables and columns that `format` has. Both
/// workbooks were written by the program, so a different spelling of the same value doesn't count.
pub fn differences(expected: &OutputBook, found: &OutputBook, format: Format) -> Vec<Difference> {
    let is_state = |area: &&TableArea| !area.schema.only_explains && area.schema.since <= format;
    let mut areas: Vec<&TableArea> = found.areas.iter().filter(is_state).collect();
    areas.sort_by_key(|area| found.grid.position(&area.sheet));
    let of_table = |area: &TableArea| {
        let before =
            expected.area(area.schema.sheet).map(|area| rows(expected, area, format)).unwrap_or_default();
        compare(area, &before, &rows(found, area, format))
    };
    areas.into_iter().flat_map(of_table).collect()
}

struct ComparedRow {
    number: u32,
    key: Vec<String>,
    /// The row's cells in the declared order, with a blank for each column that is not compared.
    cells: Vec<String>,
}

fn rows(book: &OutputBook, area: &TableArea, format: Format) -> Vec<ComparedRow> {
    let keys = area.key_columns();
    let counts = |column: &Column| !column.only_explains && column.since <= format;
    let written = book.grid.sheet(&area.sheet).into_iter().flat_map(|sheet| &sheet.rows);
    let rows = written.filter(|row| row.number > area.header).map(|row| {
        let cells = area
            .declared()
            .map(|(place, column)| if counts(column) { row.value(place).shown() } else { String::new() });
        let key = keys.iter().map(|&place| row.value(place).shown()).filter(|part| !part.is_empty());
        ComparedRow { number: row.number, key: key.collect(), cells: cells.collect() }
    });
    let settings = SETTINGS.iter().filter(|settings| settings.sheet == area.schema.sheet);
    let left_out: Vec<&Column> =
        settings.flat_map(|settings| &settings.columns).filter(|setting| !counts(setting)).collect();
    let is_noise = |row: &ComparedRow| {
        left_out.iter().any(|setting| setting.name == row.cells[0])
            || area.folds.iter().any(|fold| fold.heading == row.number)
    };
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()) && !is_noise(row)).collect()
}

fn compare(area: &TableArea, expected: &[ComparedRow], found: &[ComparedRow]) -> Vec<Difference> {
    let difference = |row: &ComparedRow, column: Option<u16>, change| Difference {
        sheet: area.sheet.clone(),
        cell: column.map(|column| Address::new(row.number, column)),
        row: row.key.join(", "),
        change,
    };
    let order = area.schema.order;
    let mut differences = Vec::new();
    let mut is_gone = vec![true; expected.len()];
    let mut latest: HashMap<&str, usize> = HashMap::new();
    // A row is paired with an equal row if there is one, and otherwise with a row that has the same key.
    let keys: [RowKey<ComparedRow>; 2] = [
        Box::new(|row| row.cells.clone()),
        Box::new(|row| row.key.iter().map(|part| normalise(part)).collect()),
    ];
    for (row, pair) in found.iter().zip(pair(expected, found, keys)) {
        let Some(place) = pair else {
            differences.push(difference(row, Some(area.columns[0]), CellChange::Added));
            continue;
        };
        is_gone[place] = false;
        if latest.insert(&row.cells[0], place).is_some_and(|above| order != RowOrder::Any && above > place) {
            differences.push(difference(row, Some(area.columns[0]), CellChange::Moved));
        }
        let cells = area.declared().zip(expected[place].cells.iter().zip(&row.cells));
        for ((at, column), (expected, found)) in cells.filter(|(_, (expected, found))| expected != found) {
            let change =
                CellChange::Cell { column: column.name, expected: expected.clone(), found: found.clone() };
            differences.push(difference(row, Some(at), change));
        }
    }
    let gone = expected.iter().zip(is_gone).filter(|&(_, is_gone)| is_gone);
    differences.extend(gone.map(|(row, _)| difference(row, None, CellChange::Removed)));
    differences
}
