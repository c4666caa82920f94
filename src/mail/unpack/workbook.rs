//! Opens what may be a player's workbook.

use super::unopened::ends_in;
use crate::base::{Code, Problem};
use crate::formats::grid::Grid;
use crate::formats::{SheetFilter, ods, workbook_as, xls};

pub const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "ods", "xls"];

/// Opens a file as a workbook, or returns None for a picture, a letter or the like. A file that has a password, a
/// workbook's extension or a workbook's parts gives an error instead of None.
pub fn open(file: &str, own_name: &str, bytes: &[u8], wanted: SheetFilter) -> Option<Result<Grid, Problem>> {
    let has = |part: &str| bytes.windows(part.len()).any(|window| window == part.as_bytes());
    let begins_as_one =
        || bytes.starts_with(b"PK") && (has("xl/worksheets") || has("opendocument.spreadsheet"));
    let pared = ods::pared(bytes, wanted).or_else(|| xls::pared(bytes, wanted));
    match workbook_as(wanted, file, pared.as_deref().unwrap_or(bytes)) {
        Err(problem)
            if problem.code != Code::Password && !ends_in(own_name, &WORKBOOKS) && !begins_as_one() =>
        {
            None
        }
        result => Some(result),
    }
}
