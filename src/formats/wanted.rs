//! How much of a workbook is read.

#[derive(Clone, Copy)]
pub enum SheetFilter {
    /// With all that a new copy must hold.
    Whole,
    /// The cells of the sheets whose names pass. Any other sheet is there by name, and empty.
    Sheets(fn(&str) -> bool),
}

impl SheetFilter {
    pub(super) fn includes(self, sheet: &str) -> bool {
        match self {
            Self::Whole => true,
            Self::Sheets(passes) => passes(sheet),
        }
    }
}
