//! Empties the sheets of an xls file that are not wanted, since calamine reads every sheet as it opens a file.

use std::io::{Cursor, Write};

use calamine::Reader;
use cfb::CompoundFile;

use super::opening;
use super::records::{self, END, SHEET};
use crate::formats::SheetFilter;

/// The largest block of cells that is read from a sheet which may be skipped. calamine takes memory for the blank cells too.
const MOST_SPARE_CELLS: u64 = 500_000;

/// Returns the file with only the wanted sheets filled, or None if it is not a valid xls file.
pub fn strip_sheets(bytes: &[u8], wanted: SheetFilter) -> Option<Vec<u8>> {
    let mut records = records::stream(bytes)?;
    let extents: Vec<u64> = records::sheets(&records).map(records::extent).collect();
    // Every sheet is pointed at an END record, so that the names are cheap to read. The wanted ones are then restored.
    let (pointers, end) = pointers(&records)?;
    let point =
        |records: &mut [u8], at: usize, to| Some(std::mem::replace(records[at..].first_chunk_mut()?, to));
    let starts: Vec<[u8; 4]> =
        pointers.iter().map(|&at| point(&mut records, at, end.to_le_bytes())).collect::<Option<_>>()?;
    let names = opening::open(&packed(records.get(..end as usize + 4)?)?).ok()?.sheet_names();
    for (((at, start), name), extent) in pointers.into_iter().zip(starts).zip(names).zip(extents) {
        let wanted = if extent > MOST_SPARE_CELLS { wanted.without_spares() } else { wanted };
        if wanted.includes(&name) {
            point(&mut records, at, start)?;
        }
    }
    packed(&records)
}

/// Returns where each sheet's offset is stored, and the offset of the END record after the workbook's own records.
fn pointers(records: &[u8]) -> Option<(Vec<usize>, u32)> {
    let end = records::from_offset(records, 0).find(|record| record.kind == END)?.start;
    let sheets = records::from_offset(&records[..end], 0).filter(|record| record.kind == SHEET);
    Some((sheets.map(|record| record.start + 4).collect(), end.try_into().ok()?))
}

fn packed(records: &[u8]) -> Option<Vec<u8>> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new())).ok()?;
    let mut stream = file.create_stream("Workbook").ok()?;
    stream.write_all(records).and_then(|()| stream.flush()).ok()?;
    drop(stream);
    Some(file.into_inner().into_inner())
}
