//! Empties the sheets of an xls file that are not wanted, since calamine reads every sheet as it opens a file.

use std::io::{Cursor, Read, Write};

use calamine::Reader;
use cfb::CompoundFile;

use super::opening;
use crate::formats::SheetFilter;

/// The type of the record that gives the offset of a sheet's own records, followed by the sheet's name.
const SHEET: u16 = 0x0085;
const END: u16 = 0x000A;

/// Returns the file with only the wanted sheets filled, or None if it is not a valid xls file.
pub fn strip_sheets(bytes: &[u8], wanted: SheetFilter) -> Option<Vec<u8>> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).ok()?;
    let mut records = Vec::new();
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).ok()?;
    stream.take(bytes.len() as u64).read_to_end(&mut records).ok()?;

    // Every sheet is pointed at an END record, so that the names are cheap to read. The wanted ones are then restored.
    let (pointers, end) = pointers(&records)?;
    let point =
        |records: &mut [u8], at: usize, to| Some(std::mem::replace(records[at..].first_chunk_mut()?, to));
    let starts: Vec<[u8; 4]> =
        pointers.iter().map(|&at| point(&mut records, at, end.to_le_bytes())).collect::<Option<_>>()?;
    let names = opening::open(&packed(records.get(..end as usize + 4)?)?).ok()?.sheet_names();
    for ((at, start), name) in pointers.into_iter().zip(starts).zip(names) {
        if wanted.includes(&name) {
            point(&mut records, at, start)?;
        }
    }
    packed(&records)
}

/// Returns where each sheet's offset is stored, and the offset of the END record after the workbook's own records.
fn pointers(records: &[u8]) -> Option<(Vec<usize>, u32)> {
    let number = |at: usize| Some(u16::from_le_bytes(*records.get(at..)?.first_chunk()?));
    let mut pointers = Vec::new();
    let mut at = 0;
    loop {
        let length = number(at + 2)?;
        match number(at)? {
            END => return Some((pointers, at.try_into().ok()?)),
            SHEET => pointers.push(at + 4),
            _ => {}
        }
        at += 4 + usize::from(length);
    }
}

fn packed(records: &[u8]) -> Option<Vec<u8>> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new())).ok()?;
    let mut stream = file.create_stream("Workbook").ok()?;
    stream.write_all(records).and_then(|()| stream.flush()).ok()?;
    drop(stream);
    Some(file.into_inner().into_inner())
}
