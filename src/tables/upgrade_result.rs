//! What the upgrade hands to the reader.

use crate::base::{Format, Problem};
use crate::formats::grid::Grid;

/// A grid in the newest format.
#[derive(Clone, Debug)]
pub struct Upgraded {
    pub grid: Grid,
    /// The file's own format.
    pub was: Format,
    /// A warning for each thing of the referee's that the upgrade has renamed or moved.
    pub warnings: Vec<Problem>,
}
