//! Defines what each sheet and column of a campaign means, and turns cells into a campaign and back. Whatever the
//! referee has added around the tables is kept.
//!
//! This room imports `base`, `game` and `formats`.

mod book;
pub mod differences;
pub mod drawn;
pub mod headers;
mod layout;
pub mod misreadings;
pub mod name_places;
pub mod own_map;
pub mod pairing;
mod read;
pub mod reapply_edits;
mod remarks;
pub mod rename;
mod rule_news;
pub mod schema;
pub mod told;
mod unused_cells;
pub mod upgrade;
mod upgrade_result;
pub mod whole_lines;
mod write;

pub use book::{Fold, OutputBook, TableArea};
pub use layout::Layout;
pub use read::{
    REFUSED_CLAUSE, Strictness, change_setting, default_rules, loose_row, read, read_choices, read_header,
    read_orders, respell_item, short_seed,
};
pub use upgrade::upgrade;
pub use upgrade_result::Upgraded;
pub use write::write;

use std::path::Path;

use crate::base::Problem;
use crate::formats::grid::Grid;
use crate::formats::{self, ExpectedSheet};

/// Opens a campaign's workbook, or its folder of CSV files, as cells.
pub fn open(path: &Path) -> Result<Grid, Problem> {
    let expected = schema::tables::ALL.iter().map(|table| ExpectedSheet {
        name: table.sheet,
        headers: table.columns.iter().map(|column| column.name).collect(),
    });
    formats::open(path, &expected.collect::<Vec<_>>())
}
