//! Opens winmail.dat, in which Outlook wraps the attachments of a Rich Text mail ([MS-OXTNEF]).

use encoding_rs::{Encoding, WINDOWS_1252};

use super::mapi::{self, BINARY, CONTENT_ID, DATA, NAMES, NARROW_TEXT, OBJECT, WIDE_TEXT};
use super::piece::{Opened, Unwrapped};
use crate::mail::unpack::budget::{UnpackBudget, UnpackResult};
use crate::mail::unpack::unopened::Unopened;

/// The attribute with which each attachment's attributes begin.
const RENDERING: u32 = 0x0006_9002;
const CODE_PAGE: u32 = 0x0006_9007;
const TITLE: u32 = 0x0001_8010;
const CONTENTS: u32 = 0x0006_800F;
const PROPERTIES: u32 = 0x0006_9005;

#[derive(Default)]
struct Attachment<'a> {
    /// The attachment's possible names: one for each property in `NAMES`, in that order, and then its title.
    names: [Option<String>; 4],
    data: Option<&'a [u8]>,
    has_content_id: bool,
}

/// Opens a winmail.dat file. `stream` is all that follows its four-byte signature.
pub fn open<'a>(stream: &'a [u8], budget: &mut UnpackBudget) -> UnpackResult<Opened<'a>> {
    let mut rest = TnefReader(stream.get(2..).unwrap_or_default());
    let mut attachments: Vec<Attachment> = Vec::new();
    let mut is_whole = true;
    let mut code_page = WINDOWS_1252;
    // Some senders end the stream with a line break.
    while is_whole && !rest.0.trim_ascii().is_empty() {
        match (rest.attribute(), attachments.last_mut()) {
            (None, _) => is_whole = false,
            (Some((CODE_PAGE, number)), _) => {
                code_page = TnefReader(number).number().and_then(mapi::code_page).unwrap_or(code_page)
            }
            (Some((RENDERING, _)), _) => {
                budget.take_piece()?;
                attachments.push(Attachment::default());
            }
            (Some((TITLE, title)), Some(last)) => {
                last.names[3] = Some(mapi::text(NARROW_TEXT, title, code_page))
            }
            (Some((CONTENTS, data)), Some(last)) => last.data = Some(data),
            (Some((PROPERTIES, list)), Some(last)) => {
                is_whole = last.describe(TnefReader(list), code_page).is_some()
            }
            _ => {}
        }
    }
    // If the stream was cut short in an attachment, its lack of data must not make it count as a link.
    attachments.pop_if(|last| !is_whole && last.data.is_none());
    let piece = |Attachment { names, data, has_content_id }: Attachment<'a>| {
        let name = names.into_iter().flatten().find(|name| !name.trim().is_empty());
        mapi::attachment(name, data.map(Into::into), has_content_id)
    };
    let damage = (!is_whole).then(|| Unwrapped::Unopened(String::new(), Unopened::Damaged));
    Ok(Opened::Wrapping(attachments.into_iter().map(piece).chain(damage).collect()))
}

impl<'a> Attachment<'a> {
    /// Reads the attachment's data, names and content id from a property list. Returns None if the list is damaged.
    fn describe(&mut self, mut list: TnefReader<'a>, code_page: &'static Encoding) -> Option<()> {
        for _ in 0..list.number()? {
            match list.property()? {
                // An object, such as a forwarded mail, begins with the 16-byte id of its kind.
                (DATA, OBJECT, value) => self.data = value.get(16..),
                (DATA, BINARY, value) => self.data = Some(value),
                (CONTENT_ID, ..) => self.has_content_id = true,
                (id, kind, value) => {
                    if let Some(index) = NAMES.iter().position(|&name| name == id) {
                        self.names[index] = Some(mapi::text(kind, value, code_page));
                    }
                }
            }
        }
        Some(())
    }
}

/// A reader of winmail.dat, which holds the bytes that have yet to be read. Each method returns None past the end.
struct TnefReader<'a>(&'a [u8]);

impl<'a> TnefReader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    /// Reads a length, and then that many bytes.
    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
    }

    fn padded(&mut self) -> Option<&'a [u8]> {
        let bytes = self.counted()?;
        self.take(bytes.len().next_multiple_of(4) - bytes.len()).and(Some(bytes))
    }

    /// Reads an attribute's id and value. Its checksum is ignored, since real senders get it wrong.
    fn attribute(&mut self) -> Option<(u32, &'a [u8])> {
        let _level = self.take(1)?;
        let attribute = (self.number()?, self.counted()?);
        let _checksum = self.take(2)?;
        Some(attribute)
    }

    /// Reads a property, and returns its id, its type and the last of its values.
    fn property(&mut self) -> Option<(u16, u16, &'a [u8])> {
        const MANY: u16 = 0x1000;
        const FIRST_NAMED: u16 = 0x8000;
        let tag = self.number()?;
        let id = (tag >> 16) as u16;
        let kind = tag as u16 & !MANY;
        let is_list = tag as u16 & MANY != 0;
        if id >= FIRST_NAMED {
            let _property_set = self.take(16)?;
            let has_text_name = self.number()? == 1;
            if has_text_name { self.padded() } else { self.take(4) }?;
        }
        let size = match kind {
            OBJECT | NARROW_TEXT | WIDE_TEXT | BINARY => None,
            0x0001..=0x0004 | 0x000A | 0x000B => Some(4),
            0x0005..=0x0007 | 0x0014 | 0x0040 => Some(8),
            0x0048 => Some(16),
            _ => return None,
        };
        let mut value: &[u8] = &[];
        for _ in 0..if is_list || size.is_none() { self.number()? } else { 1 } {
            value = match size {
                Some(size) => self.take(size)?,
                None => self.padded()?,
            };
        }
        Some((id, kind, value))
    }
}
