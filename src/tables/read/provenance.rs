//! What is known of a workbook as the program wrote it.

use crate::base::Name;
use crate::tables::schema::tables::WrittenColumn;

#[derive(Default)]
pub enum Provenance {
    /// It was typed from nothing, so it may leave out any sheet or column that is not required.
    #[default]
    Typed,
    /// The program wrote every sheet and column, but there is no list of those that had something in them.
    Unlisted,
    /// The program wrote it, with something in these columns.
    Listed(Vec<WrittenColumn>),
}

impl Provenance {
    pub fn is_typed(&self) -> bool {
        matches!(self, Self::Typed)
    }

    pub fn columns(&self) -> &[WrittenColumn] {
        if let Self::Listed(columns) = self { columns } else { &[] }
    }
}

/// A column of names from which some have gone while others have come, as happens when one is renamed.
pub struct RenamedNames {
    pub sheet: &'static str,
    pub column: &'static str,
    /// Both are sorted.
    pub gone: Vec<Name>,
    pub new: Vec<Name>,
}
