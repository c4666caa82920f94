//! Carries the columns of a list that the program doesn't read over to Hexes, where they are the referee's own.

use std::collections::{BTreeMap, HashSet};

use crate::base::{Address, Code, Fault, Hex, quoted, tidy};
use crate::formats::grid::{Row, Style, Value};
use crate::game::state::Map;
use crate::tables::book::OutputBook;
use crate::tables::headers::key;
use crate::tables::schema::tables::{HEXES, schema_of};
use crate::tables::upgrade::renaming::free_name;

/// The referee's own columns, from left to right.
#[derive(Default)]
pub struct OwnColumns(Vec<OwnColumn>);

struct OwnColumn {
    header: String,
    cells: Vec<(Hex, Value)>,
}

impl OwnColumns {
    pub const MOST: usize = 200;

    /// Gives each column its header, and returns a warning for each header that had to change. `cells` has the filled
    /// cells of each of the list's columns that is kept.
    pub fn new(header_row: &Row, cells: BTreeMap<u16, Vec<(Hex, Value)>>) -> (Self, Vec<(Address, Fault)>) {
        let mut taken: HashSet<String> =
            schema_of(HEXES.sheet).columns.iter().map(|it| key(it.name)).collect();
        let mut warnings = Vec::new();
        let mut columns = Vec::new();
        for (place, cells) in cells {
            let mut header = tidy(&header_row.value(place).shown());
            if header.is_empty() {
                header = format!("Column {}", Address::letters(place));
            } else if taken.contains(&key(&header)) {
                let renamed = free_name(&header, |name| taken.contains(&key(name)));
                let cause = format!(
                    "Hexes has a column of its own called {}, so this one is kept as {}, and plays no part in the game",
                    quoted(&header),
                    quoted(&renamed)
                );
                let cure = "if it is meant to count, copy its cells into that column";
                warnings
                    .push((Address::new(header_row.number, place), Fault::new(Code::Renamed, cause, cure)));
                taken.insert(key(&renamed));
                header = renamed;
            }
            columns.push(OwnColumn { header, cells });
        }
        (Self(columns), warnings)
    }

    pub fn headers(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|column| column.header.as_str())
    }

    /// Returns the hexes that stand out by having something in a column which most of the map's `hexes` leave blank.
    pub fn annotated(&self, hexes: usize) -> Vec<Hex> {
        let notes = self.0.iter().filter(|column| 2 * column.cells.len() < hexes);
        notes.flat_map(|column| &column.cells).map(|&(hex, _)| hex).collect()
    }

    /// Writes the columns to the right of the program's, on the Hexes sheet of a new workbook.
    pub fn add_to(&self, book: &mut OutputBook, map: &Map) {
        if self.0.is_empty() {
            return;
        }
        let bold = book.grid.styles.len() as u16;
        book.grid.styles.push(Style { is_bold: true, ..Style::default() });
        let Some(area) = book.areas.iter().find(|area| area.schema.sheet == HEXES.sheet) else { return };
        let Some(sheet) = book.grid.sheets.iter_mut().find(|sheet| sheet.name == area.sheet) else { return };
        for (place, column) in (area.columns.len() as u16..).zip(&self.0) {
            let header = sheet.cell_mut(Address::new(area.header, place));
            header.value = Value::text(column.header.as_str());
            header.style = Some(bold);
            let lengths = column.cells.iter().map(|(_, value)| value.as_text().chars().count());
            // The width leaves room for the filter's button beside the header.
            let longest = lengths.fold(column.header.chars().count() + 2, usize::max);
            sheet.widths.insert(place, (longest + 2).clamp(10, 50) as f64);
            for (entry, value) in
                column.cells.iter().filter_map(|(hex, value)| Some((map.place_of(*hex)?, value)))
            {
                sheet.cell_mut(Address::new(area.placed[entry], place)).value = value.clone();
            }
        }
    }
}
