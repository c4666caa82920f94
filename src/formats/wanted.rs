//! Says how much of a workbook is read.

#[derive(Clone, Copy)]
pub enum SheetFilter {
    /// Every sheet is read, along with all that a new copy of the workbook must hold.
    Whole,
    /// Only the sheets whose names pass the test are read. Any other sheet is listed by name, but is empty.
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
