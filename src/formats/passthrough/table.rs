//! Where one of the program's tables lies on its sheet.

use crate::base::{Address, Span};

pub struct TableExtent<'a> {
    pub sheet: &'a str,
    pub header: u32,
    pub last: u32,
    /// Its last row when it was read.
    pub was_last: u32,
    pub columns: &'a [u16],
    /// Those that the program puts on its headers.
    pub notes: Vec<&'a str>,
}

impl TableExtent<'_> {
    pub fn holds(&self, cell: Address) -> bool {
        cell.row >= self.header && self.columns.contains(&cell.column)
    }

    /// A range that covered every row goes on doing so, and keeps any room that it had below them.
    pub fn refitted(&self, span: Span) -> Span {
        let was_last = self.was_last.max(self.header + 1);
        let row = match span.first.row <= self.header + 1 {
            true if span.last.row == was_last => self.last.max(self.header + 1),
            true if span.last.row > was_last => self.last.max(span.last.row),
            _ => span.last.row,
        };
        Span { last: Address { row: row.min(Address::LAST.row), ..span.last }, ..span }
    }
}
