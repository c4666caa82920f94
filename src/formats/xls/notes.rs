//! Reads the comments on an xls sheet's cells, which calamine doesn't give.

use std::collections::{BTreeMap, HashMap};

use super::records::{CONTINUATION, Record, number};
use crate::base::Address;

/// The type of the record that gives a drawn object its number. A comment is drawn as a box.
const OBJECT: u16 = 0x005D;
/// The type of the record that gives the length of that object's text. The text is in the records after it.
const TEXT: u16 = 0x01B6;
/// The type of the record that ties an object to a cell.
const NOTE: u16 = 0x001C;

pub fn read<'a>(sheet: impl Iterator<Item = Record<'a>>) -> BTreeMap<Address, String> {
    let mut texts: HashMap<u16, Vec<u16>> = HashMap::new();
    let mut notes = BTreeMap::new();
    let (mut object, mut length) = (0, 0);
    for Record { kind, data, .. } in sheet {
        match (kind, data.split_first()) {
            (OBJECT, _) => (object, length) = (number(data, 6).unwrap_or(0), 0),
            (TEXT, _) => length = number(data, 10).map_or(0, usize::from),
            (CONTINUATION, Some((flags, bytes))) => {
                let text = texts.entry(object).or_default();
                let characters = bytes.chunks_exact(if flags & 1 == 1 { 2 } else { 1 });
                let characters = characters.map(|it| number(it, 0).unwrap_or(it[0].into()));
                text.extend(characters.take(length.saturating_sub(text.len())));
            }
            (NOTE, _) => {
                let [row, column, object] = [0, 2, 6].map(|at| number(data, at).unwrap_or(0));
                let text = texts.remove(&object).map(|text| String::from_utf16_lossy(&text));
                notes.extend(Address::checked(row, column).zip(text));
            }
            _ => {}
        }
    }
    notes.retain(|_, text| !text.is_empty());
    notes
}
