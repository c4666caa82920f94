//! What the referee typed, and what becomes of it.

use crate::base::Address;

#[derive(Clone, Debug)]
pub struct Edit {
    pub sheet: String,
    /// In the workbook that they edited.
    pub cell: Option<Address>,
    /// "Gold +500 for Avalon".
    pub what: String,
    pub fate: EditOutcome,
    /// Its table row's number in the new workbook.
    pub row_now: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditOutcome {
    Retyped,
    /// The mended month has changed the same thing. This says how that is settled.
    Clash(String),
    /// It is left out, for this reason.
    Misfit(String),
}

impl EditOutcome {
    pub(super) fn typed_over(now: &str) -> Self {
        Self::Clash(format!("is typed again, though the mended month gives {now} here"))
    }
}
