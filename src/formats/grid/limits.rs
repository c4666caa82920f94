//! The stated limits on what is read, and so on what is written.

pub const MOST_FILE_BYTES: u64 = 100_000_000;
pub const MOST_UNPACKED_BYTES: u64 = 1_000_000_000;
/// Filled rows on one sheet, its header included.
pub const MOST_ROWS: usize = 250_000;
/// A title longer than this many rows is not looked past.
pub const MOST_TITLE_ROWS: usize = 100;
/// Excel's own limit.
pub const MOST_CELL_CHARACTERS: usize = 32_767;
/// Cells in a merge of an ods or xls file.
pub const MOST_SPANNED: u64 = 100_000;
