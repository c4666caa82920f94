//! Sheets of cells, whatever file they came from.

mod address;

mod limits;
mod looks;

mod sheet;

pub use address::{Address, Span};

pub use limits::{
    MOST_CELL_CHARACTERS, MOST_FILE_BYTES, MOST_ROWS, MOST_SPANNED, MOST_TITLE_ROWS, MOST_UNPACKED_BYTES,
};
pub use looks::{Align, Edge, Rgb, Style, View};

pub use sheet::{Cell, Formula, Grid, PICTURES, Row, Sheet, Value};

/// Signs the dropdowns and conditional formats that the program writes, to tell them from the referee's.
pub const OUR_MARK: &str = "hexreeve";
