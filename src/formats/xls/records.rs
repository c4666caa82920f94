//! Walks the records of an xls file, for the little that calamine doesn't give.

use std::io::{Cursor, Read};

use cfb::CompoundFile;

use crate::base::Address;

/// The type of the record that gives the offset of a sheet's own records, followed by the sheet's name.
pub const SHEET: u16 = 0x0085;
const BEGINNING: u16 = 0x0809;
pub const END: u16 = 0x000A;
/// The type of a record that holds more of the data of the record before it.
pub const CONTINUATION: u16 = 0x003C;
const DIMENSIONS: u16 = 0x0200;
const WINDOW: u16 = 0x023E;
const PANE: u16 = 0x0041;

pub struct Record<'a> {
    pub kind: u16,
    /// The offset of the record's type. Its data begins four bytes later.
    pub start: usize,
    pub data: &'a [u8],
}

pub fn number(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Returns the stream that has all of a workbook's records.
pub fn stream(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).ok()?;
    let mut records = Vec::new();
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).ok()?;
    stream.take(bytes.len() as u64).read_to_end(&mut records).ok()?;
    Some(records)
}

/// Lists the records from the offset `start` on.
pub fn from_offset(stream: &[u8], mut start: usize) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let kind = number(stream, start)?;
        let data = stream.get(start + 4..)?.get(..number(stream, start + 2)?.into())?;
        let record = Record { kind, start, data };
        start += 4 + data.len();
        Some(record)
    })
}

pub fn has_macros(bytes: &[u8]) -> bool {
    CompoundFile::open(Cursor::new(bytes)).is_ok_and(|file| file.exists("_VBA_PROJECT_CUR"))
}

/// Lists the records that belong to the whole workbook.
pub fn globals(stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    from_offset(stream, 0).take_while(|record| record.kind != END)
}

/// Lists each sheet's own records, without those of its charts, which are nested within them.
pub fn sheets(stream: &[u8]) -> impl Iterator<Item = impl Iterator<Item = Record<'_>>> {
    globals(stream).filter(|record| record.kind == SHEET).map(|sheet| {
        let start =
            sheet.data.first_chunk().map_or(stream.len(), |&start| u32::from_le_bytes(start) as usize);
        let with_depth = |depth: &mut u32, record| {
            match record {
                Record { kind: BEGINNING, .. } => *depth += 1,
                Record { kind: END, .. } if *depth <= 1 => return None,
                Record { kind: END, .. } => *depth -= 1,
                _ => {}
            }
            Some((*depth, record))
        };
        from_offset(stream, start)
            .scan(0, with_depth)
            .filter(|&(depth, _)| depth == 1)
            .map(|(_, record)| record)
    })
}

/// Returns the number of cells in the block from A1 to the farthest cell that a sheet says it uses.
pub fn extent<'a>(mut sheet: impl Iterator<Item = Record<'a>>) -> u64 {
    let Some(Record { data, .. }) = sheet.find(|record| record.kind == DIMENSIONS) else { return 0 };
    let [rows_low, rows_high, columns] = [4, 6, 10].map(|at| u64::from(number(data, at).unwrap_or(0)));
    (rows_high << 16 | rows_low) * columns
}

/// Returns the first cell of a sheet that scrolls, if its panes are frozen.
pub fn frozen_panes<'a>(sheet: impl Iterator<Item = Record<'a>>) -> Option<Address> {
    const IS_FROZEN: u16 = 0x0008;
    let mut is_frozen = false;
    for record in sheet {
        match record.kind {
            WINDOW => is_frozen = number(record.data, 0)? & IS_FROZEN != 0,
            PANE if is_frozen => return Address::checked(number(record.data, 2)?, number(record.data, 0)?),
            _ => {}
        }
    }
    None
}
