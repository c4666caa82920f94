//! These types hold what is known about a workbook as the program wrote it, before the referee edited it.

use crate::base::Name;
use crate::tables::schema::tables::WrittenColumn;

#[derive(Default)]
pub enum Provenance {
    /// The workbook was typed from nothing, so it may leave out any sheet or column that is not required.
    #[default]
    Typed,
    /// The program wrote the workbook, but there is no As written sheet to say which columns had something in them.
    Unlisted,
    /// The program wrote the workbook, and these columns had something in them.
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

/// A column of names that has both lost and gained some since it was written, as happens when one is renamed.
pub struct RenamedNames {
    pub sheet: &'static str,
    pub column: &'static str,
    /// The names that the column has lost, in sorted order. `new` has those that it has gained, also sorted.
    pub gone: Vec<Name>,
    pub new: Vec<Name>,
}
