//! Holds the result of the upgrade, which is the reader's input.

use crate::base::{Format, Problem};
use crate::formats::grid::Grid;

/// A workbook's cells after they have been brought up to the newest format.
#[derive(Clone, Debug)]
pub struct Upgraded {
    pub grid: Grid,
    /// The format that the file had before the upgrade.
    pub was: Format,
    /// A warning for each of the referee's sheets, columns, rows and cells that the upgrade renamed or moved.
    pub warnings: Vec<Problem>,
}
