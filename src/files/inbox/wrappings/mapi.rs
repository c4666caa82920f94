//! The numbered properties by which Outlook describes an attachment, in a .msg and in winmail.dat alike.

use std::borrow::Cow;

use super::piece::{NAMELESS, Piece, is_picture};
use crate::files::inbox::unopened::Unopened;

/// The long name of its file, the short one, and the one that is shown.
pub const NAMES: [u16; 3] = [0x3707, 0x3704, 0x3001];
pub const DATA: u16 = 0x3701;
pub const CONTENT_ID: u16 = 0x3712;

pub const OBJECT: u16 = 0x000D;
pub const NARROW_TEXT: u16 = 0x001E;
pub const WIDE_TEXT: u16 = 0x001F;
pub const BINARY: u16 = 0x0102;

/// Narrow text is in its sender's code page. It only ever names things, so Latin-1 serves for all.
pub fn text(kind: u16, bytes: &[u8]) -> String {
    let text = match (kind, str::from_utf8(bytes)) {
        (WIDE_TEXT, _) => {
            let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect();
            String::from_utf16_lossy(&units)
        }
        (_, Ok(text)) => text.into(),
        (_, Err(_)) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    };
    text.trim_end_matches('\0').into()
}

pub fn attachment(name: Option<String>, data: Option<Cow<[u8]>>, has_content_id: bool) -> Piece {
    let name = name.unwrap_or(NAMELESS.into());
    match data {
        // So Outlook attaches a file that stays in OneDrive.
        None => Piece::Unopened(name, Unopened::Link),
        Some(bytes) if has_content_id && is_picture(&bytes) => Piece::Picture(name),
        Some(bytes) => Piece::File(name, bytes),
    }
}
