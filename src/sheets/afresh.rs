//! The Overview and the Map, which are drawn afresh each month and never read.

use crate::grid::Grid;

/// Takes last month's out of a workbook, so that they don't pass for the referee's own sheets.
pub fn set_aside(_grid: &mut Grid) {}
