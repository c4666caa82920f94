//! The numbered properties by which Outlook describes an attachment, in a .msg and in winmail.dat alike.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16LE};

use super::piece::{NAMELESS, Unwrapped, is_picture};
use crate::mail::unpack::unopened::Unopened;

/// The properties that name an attachment: its long file name, its short file name, and its display name.
pub const NAMES: [u16; 3] = [0x3707, 0x3704, 0x3001];
pub const DATA: u16 = 0x3701;
pub const CONTENT_ID: u16 = 0x3712;

pub const OBJECT: u16 = 0x000D;
pub const NARROW_TEXT: u16 = 0x001E;
pub const WIDE_TEXT: u16 = 0x001F;
pub const BINARY: u16 = 0x0102;

/// Returns the encoding of the Windows code page with the given number.
pub fn code_page(number: u32) -> Option<&'static Encoding> {
    const US_ASCII: u32 = 20_127;
    let number = if number == US_ASCII { 1252 } else { number };
    codepage::to_encoding_no_replacement(number.try_into().ok()?)
}

/// Decodes a text property. Wide text is always UTF-16, and any other is in the code page that its mail declares.
pub fn text(kind: u16, bytes: &[u8], code_page: &'static Encoding) -> String {
    let encoding = if kind == WIDE_TEXT { UTF_16LE } else { code_page };
    encoding.decode(bytes).0.trim_end_matches('\0').into()
}

pub fn attachment(name: Option<String>, data: Option<Cow<[u8]>>, has_content_id: bool) -> Unwrapped {
    let name = name.unwrap_or(NAMELESS.into());
    match data {
        // An attachment with no data is how Outlook attaches a file that stays in OneDrive.
        None => Unwrapped::Unopened(name, Unopened::Link),
        Some(bytes) if has_content_id && is_picture(&bytes) => Unwrapped::Picture(name),
        Some(bytes) => Unwrapped::File(name, bytes),
    }
}
