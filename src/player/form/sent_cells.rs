//! Finds what a player has typed on a sheet that came with their workbook, such as the Report or Hexes. The Stamp has a
//! checksum of each cell that was sent, and any other cell is the player's own.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use flate2::Crc;

use super::margins::{self, Margins};
use crate::base::{Address, normalise, quoted, shortened};
use crate::formats::grid::{Cell, MOST_CELL_CHARACTERS, Sheet, Value};

/// The values that have been written on a sheet.
pub type WrittenCells = Vec<(Address, Value)>;

/// The checksum of each filled cell of a sheet, as the sheet was sent.
pub(super) struct SentCells(Vec<(Address, u32)>);

/// Returns a checksum that leaves out whatever a spreadsheet may change by saving: spaces, line breaks, curled quotes,
/// and whether a number is shown as a percentage.
fn checksum(value: &Value) -> u32 {
    let mut text = normalise(&shortened(&value.shown(), MOST_CELL_CHARACTERS));
    if let Some(percent) = text.strip_suffix('%').and_then(|number| number.parse::<f64>().ok()) {
        text = Value::Number(percent / 100.0).shown();
    }
    let mut sum = Crc::new();
    text.split(|c: char| c.is_whitespace() || c.is_control()).for_each(|word| sum.update(word.as_bytes()));
    sum.sum() >> 8
}

impl SentCells {
    pub fn new<'a>(cells: impl Iterator<Item = (Address, &'a Value)>) -> Self {
        Self(cells.filter(|(_, value)| !value.is_blank()).map(|(at, value)| (at, checksum(value))).collect())
    }

    pub fn parse(text: &str) -> Self {
        let cell = |entry: &str| {
            let (at, sum) = entry.split_once(':')?;
            Some((Address::parse(at)?, u32::from_str_radix(sum, 16).ok()?))
        };
        Self(text.split_whitespace().filter_map(cell).collect())
    }

    /// Returns the record as text for the Stamp, such as "A1:9f03c2 B1:5e11d0", in pieces that each fit in a cell.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        const MOST_IN_A_CELL: usize = 1_500;
        let entry = |(at, sum): &(Address, u32)| format!("{at}:{sum:x}");
        self.0.chunks(MOST_IN_A_CELL).map(move |cells| cells.iter().map(entry).collect::<Vec<_>>().join(" "))
    }

    /// Sorts a returned sheet's cells into the player's and those that were sent. Rows may have been sorted and columns
    /// inserted, so the closest matches are crossed off first.
    pub fn compare<'a>(&self, sheet: &'a Sheet) -> ComparedSheet<'a> {
        let formulas: HashSet<&Address> = sheet.unread_formulas.iter().collect();
        let is_computed = |at, cell: &Cell| formulas.contains(&at) || matches!(cell.value, Value::Error(_));
        let mut cells: BTreeMap<Address, &Cell> =
            sheet.cells().filter(|&(at, cell)| cell.is_typed() && !is_computed(at, cell)).collect();
        let mut sent = in_rows(&self.0);
        let mut found = in_rows(&Self::new(cells.iter().map(|(&at, cell)| (at, &cell.value))).0);
        cross_off(&mut sent, &mut found, |cell| (cell.row_sum, cell.sum));
        cross_off(&mut sent, &mut found, |cell| (cell.at, cell.sum));
        cross_off(&mut sent, &mut found, |cell| (cell.at.row, cell.sum));
        // A row that is mostly crossed off has not moved. What is left of it was typed, even if another row had that value.
        let has_moved = |row: &&[CellInRow]| row.len() * 2 >= row[0].row_length;
        let (moved, in_place): (Vec<_>, Vec<_>) =
            found.chunk_by(|one, next| one.at.row == next.at.row).partition(has_moved);
        let mut moved = moved.concat();
        cross_off(&mut sent, &mut moved, |cell| cell.sum);
        let theirs = in_place.into_iter().flatten().chain(&moved);
        let typed: Margins =
            theirs.filter_map(|cell| Some((cell.at, cells.remove(&cell.at)?.value.shown()))).collect();
        let is_alike = cells.len() > typed.len().max(self.0.len() / 2);
        ComparedSheet { sheet, typed, sent: cells, is_alike }
    }
}

/// A cell's checksum, with the checksum of its whole row and the number of filled cells in that row.
#[derive(Clone, Copy)]
struct CellInRow {
    at: Address,
    sum: u32,
    row_sum: u32,
    row_length: usize,
}

fn in_rows(cells: &[(Address, u32)]) -> Vec<CellInRow> {
    let mut all = Vec::with_capacity(cells.len());
    for row in cells.chunk_by(|(one, _), (next, _)| one.row == next.row) {
        let mut whole = Crc::new();
        row.iter().for_each(|(_, sum)| whole.update(&sum.to_le_bytes()));
        all.extend(row.iter().map(|&(at, sum)| CellInRow {
            at,
            sum,
            row_sum: whole.sum(),
            row_length: row.len(),
        }));
    }
    all
}

/// Pairs off the cells of the two lists that have equal keys, and removes each pair.
fn cross_off<K: Hash + Eq>(
    sent: &mut Vec<CellInRow>,
    found: &mut Vec<CellInRow>,
    key: impl Fn(&CellInRow) -> K,
) {
    let mut unpaired: HashMap<K, Vec<Address>> = HashMap::new();
    for cell in sent.iter().rev() {
        unpaired.entry(key(cell)).or_default().push(cell.at);
    }
    found.retain(|cell| unpaired.get_mut(&key(cell)).and_then(Vec::pop).is_none());
    let left: HashSet<Address> = unpaired.into_values().flatten().collect();
    sent.retain(|cell| left.contains(&cell.at));
}

pub(super) struct ComparedSheet<'a> {
    sheet: &'a Sheet,
    typed: Margins,
    sent: BTreeMap<Address, &'a Cell>,
    /// Whether the two sheets have most of their cells in common, by which a renamed or copied sheet is known.
    pub is_alike: bool,
}

impl ComparedSheet<'_> {
    /// Returns the player's own cells and comments. The notes on a table's header came with the workbook.
    pub fn typed(&self, is_a_table: bool) -> Margins {
        let header = self.header(is_a_table);
        let mut all = self.typed.clone();
        margins::add_comments(&mut all, self.sheet.notes.iter().filter(|(at, _)| Some(at.row) != header));
        all
    }

    /// Names a cell's column and quotes the start of its row, which shows what a bare "yes" or "40" there means.
    pub fn surroundings(&self, at: Address, is_a_table: bool) -> String {
        let header = self.header(is_a_table).and_then(|row| self.sent.get(&Address::new(row, at.column)));
        let row = self.sent.range(Address::new(at.row, 0)..).take_while(|(other, _)| other.row == at.row);
        let start = row.map(|(_, cell)| cell.value.shown()).find(|it| it.contains(char::is_alphanumeric));
        let under = header.map(|cell| format!(", under {}", quoted(cell.value.shown())));
        under.into_iter().chain(start.map(|text| format!(", beside {}", quoted(text)))).collect()
    }

    fn header(&self, is_a_table: bool) -> Option<u32> {
        if is_a_table { self.sent.keys().next().map(|at| at.row) } else { None }
    }
}
