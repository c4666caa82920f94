//! The cells of game state in which two copies of a campaign differ.

use std::collections::{HashMap, VecDeque};

use super::book::{Area, Book};
use crate::base::{Format, normalise};
use crate::grid::Address;
use crate::schema::Column;
use crate::schema::tables::SETTINGS;

pub struct Difference {
    pub sheet: String,
    /// In the second copy; none for a row that it lacks.
    pub cell: Option<Address>,
    /// The cells that tell the row from its neighbours: "Avalon, Camlet Guard".
    pub row: String,
    pub change: Change,
}

pub enum Change {
    Cell {
        column: &'static str,
        expected: String,
        found: String,
    },
    Added,
    Removed,
    /// Among the orders of its realm or the purchases of its voyage, where the order counts (G5).
    Moved,
}

/// Both books are as the program writes them, so a mere spelling is no difference. Only what a workbook
/// of that format holds is compared.
pub fn differences(expected: &Book, found: &Book, format: Format) -> Vec<Difference> {
    let is_state = |area: &&Area| !area.heading.only_explains && area.heading.since <= format;
    let mut areas: Vec<&Area> = found.areas.iter().filter(is_state).collect();
    areas.sort_by_key(|area| found.grid.position(&area.sheet));
    let of_table = |area: &Area| {
        let before =
            expected.area(area.heading.sheet).map(|area| rows(expected, area, format)).unwrap_or_default();
        compare(area, &before, &rows(found, area, format))
    };
    areas.into_iter().flat_map(of_table).collect()
}

struct Row {
    number: u32,
    key: Vec<String>,
    /// In the declared order.
    cells: Vec<String>,
}

fn rows(book: &Book, area: &Area, format: Format) -> Vec<Row> {
    let first = [area.heading.columns[0].name];
    let keys = if area.heading.key.is_empty() { &first } else { area.heading.key };
    let counts = |column: &Column| !column.only_explains && column.since <= format;
    let written = book.grid.sheet(&area.sheet).into_iter().flat_map(|sheet| &sheet.rows);
    let rows = written.filter(|row| row.number > area.header).map(|row| {
        let cells = area
            .declared()
            .map(|(place, column)| if counts(column) { row.value(place).shown() } else { String::new() });
        let key = keys.iter().filter_map(|key| area.column(key)).map(|place| row.value(place).shown());
        Row { number: row.number, key: key.filter(|part| !part.is_empty()).collect(), cells: cells.collect() }
    });
    let settings = SETTINGS.iter().filter(|settings| settings.sheet == area.heading.sheet);
    let left_out: Vec<&Column> =
        settings.flat_map(|settings| &settings.columns).filter(|setting| !counts(setting)).collect();
    let is_noise = |row: &Row| left_out.iter().any(|setting| setting.name == row.cells[0]);
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()) && !is_noise(row)).collect()
}

/// For each found row, its place among the expected: an equal row if there is one, else its namesake.
fn pair(expected: &[Row], found: &[Row]) -> Vec<Option<usize>> {
    let mut pairs = vec![None; found.len()];
    let mut is_paired = vec![false; expected.len()];
    let likenesses: [fn(&Row) -> Vec<String>; 2] =
        [|row| row.cells.clone(), |row| row.key.iter().map(|part| normalise(part)).collect()];
    for likeness in likenesses {
        let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (place, row) in expected.iter().enumerate().filter(|&(place, _)| !is_paired[place]) {
            waiting.entry(likeness(row)).or_default().push_back(place);
        }
        for (pair, row) in pairs.iter_mut().zip(found).filter(|(pair, _)| pair.is_none()) {
            *pair = waiting.get_mut(&likeness(row)).and_then(VecDeque::pop_front);
            pair.iter().for_each(|&place| is_paired[place] = true);
        }
    }
    pairs
}

fn compare(area: &Area, expected: &[Row], found: &[Row]) -> Vec<Difference> {
    let difference = |row: &Row, column: Option<u16>, change| Difference {
        sheet: area.sheet.clone(),
        cell: column.map(|column| Address::new(row.number, column)),
        row: row.key.join(", "),
        change,
    };
    let order_counts = area.heading.is_ordered;
    let (mut differences, mut is_gone) = (Vec::new(), vec![true; expected.len()]);
    let mut latest: HashMap<&str, usize> = HashMap::new();
    for (row, pair) in found.iter().zip(pair(expected, found)) {
        let Some(place) = pair else {
            differences.push(difference(row, Some(area.columns[0]), Change::Added));
            continue;
        };
        is_gone[place] = false;
        if latest.insert(&row.cells[0], place).is_some_and(|above| order_counts && above > place) {
            differences.push(difference(row, Some(area.columns[0]), Change::Moved));
        }
        let cells = area.declared().zip(expected[place].cells.iter().zip(&row.cells));
        for ((at, column), (expected, found)) in cells.filter(|(_, (expected, found))| expected != found) {
            let change =
                Change::Cell { column: column.name, expected: expected.clone(), found: found.clone() };
            differences.push(difference(row, Some(at), change));
        }
    }
    let gone = expected.iter().zip(is_gone).filter(|&(_, is_gone)| is_gone);
    differences.extend(gone.map(|(row, _)| difference(row, None, Change::Removed)));
    differences
}
