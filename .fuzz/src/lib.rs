//! What the fuzz targets run. The parsers are private to the program, so their source files
//! are included here under the names that they have there.

#![allow(dead_code, unused_imports)]

#[path = "../../src/base/mod.rs"]
mod base;
#[path = "../../src/fault/mod.rs"]
mod fault;
#[path = "../../src/knowledge/mod.rs"]
mod knowledge;
#[path = "../../src/problem.rs"]
mod problem;
#[path = "../../src/state/mod.rs"]
mod state;
#[path = "../../src/turn/mod.rs"]
mod turn;
#[path = "../../src/dice/mod.rs"]
mod dice;
#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/rules/mod.rs"]
mod rules;

#[path = "../../src/steward/mod.rs"]
mod steward;
#[path = "../../src/campaign/mod.rs"]
mod campaign;
#[path = "../../src/schema/mod.rs"]
mod schema;

#[path = "../../src/workbooks"]
mod workbooks {
    pub mod mail;
    pub mod zipped;
}

#[path = "../../src/files/mod.rs"]
mod files;

#[path = "../../src/schema/codecs/tests/laws.rs"]
mod laws;
pub mod maps;
mod parts;
pub mod returns;

use files::carrying::{Table, carry};
pub use laws::{consequence, dice, hex, number};

/// The text stands in for each XML part of a small workbook in turn, as its first letter says.
pub fn xml(text: &str) {
    let Some(bytes) = parts::workbook(text) else { return };
    let Ok(grid) = files::workbook("", &bytes) else { return };
    for sheet in &grid.sheets {
        let addresses: Vec<_> = sheet.cells().map(|(address, _)| address).collect();
        assert!(addresses.is_sorted_by(|a, b| a < b));
        let mut named = addresses.iter().chain(sheet.notes.keys()).chain(sheet.links.keys());
        assert!(named.all(|cell| grid::Address::checked(cell.row, cell.column).is_some()));
        assert!(sheet.widths.values().chain(sheet.heights.values()).all(|size| (0.0..500.0).contains(size)));
        assert!(sheet.cells().filter_map(|(_, cell)| cell.style).all(|style| usize::from(style) < grid.styles.len()));
    }
}

/// What is carried, as the referee's own sheet or as a table, can be read again.
pub fn carrying(text: &str) {
    let Some(bytes) = parts::workbook(text) else { return };
    let Ok(grid) = files::workbook("", &bytes) else { return };
    let fresh = parts::workbook("s<worksheet><sheetData/></worksheet>").unwrap();
    let table = Table { sheet: "Mine", header: 0, last: 4, was_last: 2, columns: &[0, 1], notes: Vec::new() };
    // The fresh workbook has only this sheet, and an ods file has nothing to carry.
    let Some(sheet) = grid.sheets.iter().find(|sheet| sheet.name == "Mine" && sheet.carried.is_some()) else { return };
    for tables in [&[][..], &[table]] {
        // Reading passes over some damage that carrying refuses.
        let Ok(carried) = carry(&fresh, &grid, tables) else { continue };
        let again = files::workbook("", &carried).unwrap();
        // A letter that XML forbids is written as its code, which may complete the half of one before it.
        let is_xml = !text.contains(|letter: char| letter.is_control() && letter != '\n' || letter >= '\u{FFFE}');
        assert!(!tables.is_empty() || !is_xml || again.sheets[0].notes == sheet.notes);
    }
}
