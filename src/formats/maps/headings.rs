//! Finds the numbers or letters along the top and the side of a grid of terrains.

use std::collections::BTreeMap;

use super::words::is_terrain;
use crate::base::{Address, normalise};
use crate::formats::grid::{Cell, MOST_TITLE_ROWS, Row, Sheet, Value};

/// Returns the number of a column or a row that is typed like `7`, `07`, `Row 7` or `G`.
pub fn line_number(value: &Value) -> Option<i32> {
    let text = normalise(&value.as_text());
    let text = ["column", "col", "row"].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(&text);
    let text = text.trim_matches([' ', '.', ':']);
    if (1..=2).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Address::parse(&format!("{}1", text.to_uppercase())).map(|cell| i32::from(cell.column) + 1);
    }
    text.parse().ok().or_else(|| text.trim_end_matches('0').strip_suffix(['.', ','])?.parse().ok())
}

/// Whether some cells begin as headings do, by counting up or down in ones. Two will do if they count from the start.
fn is_a_count<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    let numbers: Vec<i64> = cells.map_while(|cell| line_number(&cell.value)).take(3).map(i64::from).collect();
    match numbers[..] {
        [first, second, third] => (second - first).abs() == 1 && third - second == second - first,
        [first, second] => first <= 1 && second == first + 1,
        _ => false,
    }
}

fn filled(row: &Row) -> impl Iterator<Item = &Cell> + Clone {
    row.cells.iter().filter(|cell| !cell.value.is_blank())
}

/// The headings of a grid. It may have them along its top, down its side, in both places or in neither.
#[derive(Default)]
pub struct Headings {
    /// The sheet's row in which the terrains begin. Above it are the headings and any title.
    pub first_row: u32,
    /// The heading over each of the sheet's columns that has one. It is empty if there are none along the top.
    pub top: BTreeMap<u16, (Address, i32)>,
    /// The sheet's column that has the rows' headings.
    pub side: Option<u16>,
}

impl Headings {
    pub fn find(sheet: &Sheet) -> Self {
        let rows: Vec<&Row> = sheet.rows.iter().filter(|row| row.is_filled()).take(MOST_TITLE_ROWS).collect();
        // A title may name a terrain, but a row with several is a part of the map.
        let is_land =
            |row: &Row| filled(row).filter(|cell| is_terrain(&cell.value.as_text())).nth(1).is_some();
        let above = rows.iter().position(|row| is_land(row)).unwrap_or(rows.len());
        let top =
            rows[..above].iter().position(|row| is_a_count(filled(row)) || is_a_count(filled(row).skip(1)));
        let side_from = |start: usize| {
            let is_first =
                |cell: &&Cell| is_a_count(rows[start..].iter().map_while(|row| row.cell(cell.column)));
            filled(rows.get(start)?).take(2).find(is_first).map(|cell| cell.column)
        };
        let Some(top) = top else {
            let found = (0..=above).find_map(|start| Some((side_from(start)?, rows[start].number)));
            return found.map_or(Self::default(), |(side, first_row)| Self {
                first_row,
                side: Some(side),
                ..Self::default()
            });
        };
        let side = side_from(top + 1);
        let row = rows[top];
        let headed = filled(row).filter(|cell| side.is_none_or(|side| cell.column > side));
        let top = headed.filter_map(|cell| {
            Some((cell.column, (Address::new(row.number, cell.column), line_number(&cell.value)?)))
        });
        Self { first_row: row.number + 1, top: top.collect(), side }
    }

    pub fn are_there(&self) -> bool {
        self.side.is_some() || !self.top.is_empty()
    }

    /// Returns the map's column for one of the sheet's, or `None` if that is outside the grid.
    pub fn column(&self, column: u16) -> Option<i32> {
        if self.top.is_empty() {
            return Some(i32::from(column) - self.side.map_or(-1, i32::from)).filter(|&number| number > 0);
        }
        self.top.get(&column).map(|&(_, number)| number)
    }

    /// Returns the map's row for one of the sheet's, or `None` if that lacks the heading that the others have.
    pub fn row(&self, sheet: &Sheet, row: u32) -> Option<i32> {
        match self.side {
            Some(side) => line_number(sheet.row(row)?.value(side)),
            None => Some(row.checked_sub(self.first_row)? as i32 + 1),
        }
    }
}
