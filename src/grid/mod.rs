//! Sheets of cells, whatever file they came from.

mod address;
pub mod formulas;
mod limits;
mod looks;
pub mod markup;
pub mod original;
mod sheet;
mod value;

pub use address::{Address, Span};
pub use limits::{
    MOST_CELL_CHARACTERS, MOST_FILE_BYTES, MOST_ROWS, MOST_SPANNED, MOST_TITLE_ROWS, MOST_UNPACKED_BYTES,
};
pub use looks::{Exact, NumberFormat, Rgb, Style};
pub use original::{OUR_MARK, PICTURES};
pub use sheet::{Cell, Filling, Formula, Grid, Row, Sheet};
pub use value::Value;
