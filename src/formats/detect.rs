//! Detects a workbook's format from its bytes, and calls the reader for that format.

use super::grid::{Grid, SheetFilter};
use super::{FileFault, Package, ods, xls, xlsx};

pub fn grid(wanted: SheetFilter, bytes: &[u8]) -> Result<Grid, FileFault> {
    match bytes {
        [b'P', b'K', ..] => match Package::open(&Package::open(bytes)?.rebuilt()?)? {
            package if package.has("content.xml") => ods::read(package),
            package => xlsx::read(package, wanted),
        },
        // Excel keeps .xls files, and .xlsx files with a password, in this older container.
        [0xD0, 0xCF, 0x11, 0xE0, ..] => xls::read(bytes),
        [] => Err(FileFault::Empty),
        _ => Err(FileFault::NotAWorkbook),
    }
}
