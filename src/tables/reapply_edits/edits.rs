//! Describes an edit that the referee made, and what became of it when it was reapplied.

use crate::base::Address;

#[derive(Clone, Debug)]
pub struct Edit {
    pub sheet: String,
    /// The edit's cell in the workbook that the referee edited. It is `None` for a removed row.
    pub cell: Option<Address>,
    /// The edit in words, such as "Gold +500 for Avalon".
    pub what: String,
    pub outcome: EditOutcome,
    /// The number that the edited table row has in the new workbook.
    pub row_now: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditOutcome {
    Reapplied,
    /// The redone month has changed the same thing as the edit. The text says how the conflict was settled.
    Conflict(String),
    /// The edit is left out, for the reason that the text gives.
    Rejected(String),
}

impl Edit {
    pub(super) fn new(
        sheet: &str,
        cell: Option<Address>,
        what: impl Into<String>,
        fate: EditOutcome,
    ) -> Self {
        Self { sheet: sheet.into(), cell, what: what.into(), outcome: fate, row_now: None }
    }
}

impl EditOutcome {
    pub(super) fn typed_over(now: &str) -> Self {
        Self::Conflict(format!("is typed again, though the mended month gives {now} here"))
    }
}
