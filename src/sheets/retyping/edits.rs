//! What the referee typed, and what becomes of it.

use crate::grid::Address;

#[derive(Clone, Debug)]
pub struct Edit {
    pub sheet: String,
    /// In the workbook that they edited.
    pub cell: Option<Address>,
    /// "Gold +500 for Avalon".
    pub what: String,
    pub fate: Fate,
    /// Its table row's number in the new workbook.
    pub row_now: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Retyped,
    /// It is typed again, in place of this that the mended month gives.
    TypedOver(String),
    /// It is left out, for this reason.
    Misfit(String),
}
