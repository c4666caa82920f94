//! A workbook in memory: sheets of cells, whichever file format they came from.

pub mod formulas;
mod limits;
pub mod markup;
pub mod original;
mod sheet;
mod style;
mod value;

pub use limits::{
    MOST_CELL_CHARACTERS, MOST_FILE_BYTES, MOST_ROWS, MOST_SPANNED, MOST_TITLE_ROWS, MOST_UNPACKED_BYTES,
};
pub use original::{OUR_MARK, PICTURES};
pub use sheet::{Cell, Filling, Formula, Grid, Row, Sheet};
pub use style::{CarriedStyle, NumberFormat, Rgb, Style};
pub use value::Value;
