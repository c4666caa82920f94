//! Outlook's .msg, by [MS-OXMSG]: a compound file with a stream for each property, and a storage for each
//! attachment.

use std::io::Cursor;

use cfb::CompoundFile;

use super::mapi::{BINARY, CONTENT_ID, DATA, NAMES, NARROW_TEXT, OBJECT, WIDE_TEXT};
use super::piece::{NAMELESS, Opened, Piece};
use super::{mapi, mime};
use crate::files::Postmark;
use crate::files::inbox::allowance::{Allowance, Excess};
use crate::files::inbox::unopened::Unopened;
use crate::files::postmark::Filed;

/// The stream of those that have a fixed size.
const PROPERTIES: &str = "__properties_version1.0";
const CLASS: u16 = 0x001A;
const SUBJECT: u16 = 0x0037;
const HEADERS: u16 = 0x007D;
const BODY: u16 = 0x1000;
const HTML_BODY: u16 = 0x1013;
const MESSAGE_ID: u16 = 0x1035;
/// The SMTP addresses come first, since the others may be Exchange's own.
const SENDERS: [u16; 4] = [0x5D02, 0x5D01, 0x0065, 0x0C1F];
/// With their type, which is a time.
const RECEIVED: u32 = 0x0E06_0040;
const SENT: u32 = 0x0039_0040;

/// An xls file and a Word document have the same container.
pub fn open(bytes: &[u8], depth: usize, allowance: &mut Allowance) -> Result<Opened<'static>, Excess> {
    match CompoundFile::open(Cursor::new(bytes)) {
        Ok(file) if file.is_stream(PROPERTIES) => {
            Ok(Opened::Wrapping(vec![Saved { file, allowance }.mail("", String::new(), depth)?]))
        }
        Ok(_) => Ok(Opened::PLAIN),
        Err(_) => Ok(Opened::Unopened(Unopened::Damaged)),
    }
}

struct Saved<'a> {
    file: CompoundFile<Cursor<&'a [u8]>>,
    allowance: &'a mut Allowance,
}

fn property(storage: &str, id: u16, kind: u16) -> String {
    format!("{storage}/__substg1.0_{id:04X}{kind:04X}")
}

impl Saved<'_> {
    fn stream(&mut self, path: &str) -> Result<Option<Vec<u8>>, Excess> {
        self.file.open_stream(path).map_or(Ok(None), |stream| self.allowance.read(stream))
    }

    /// Those of the properties that are there and not blank.
    fn texts(&mut self, storage: &str, ids: &[u16]) -> Result<Vec<String>, Excess> {
        let mut texts = Vec::new();
        for (&id, kind) in ids.iter().flat_map(|id| [(id, WIDE_TEXT), (id, NARROW_TEXT)]) {
            let text = self.stream(&property(storage, id, kind))?.map(|bytes| mapi::text(kind, &bytes));
            texts.extend(text.filter(|text| !text.trim().is_empty()));
        }
        Ok(texts)
    }

    fn text(&mut self, storage: &str, id: u16) -> Result<String, Excess> {
        Ok(self.texts(storage, &[id])?.pop().unwrap_or_default())
    }

    fn mail(&mut self, storage: &str, name: String, depth: usize) -> Result<Piece<'static>, Excess> {
        let depth = Allowance::below(depth)?;
        let mut pieces = vec![Piece::Text { words: self.text(storage, BODY)?, is_html: false }];
        pieces.extend(
            self.stream(&property(storage, HTML_BODY, BINARY))?
                .map(|html| Piece::Text { words: String::from_utf8_lossy(&html).into(), is_html: true }),
        );
        let entries = self.file.read_storage(format!("{storage}/")).into_iter().flatten();
        let names: Vec<String> = entries.map(|entry| entry.name().into()).collect();
        for name in names.iter().filter(|name| name.starts_with("__attach_version1.0_")) {
            self.allowance.take_piece()?;
            pieces.push(self.attachment(&format!("{storage}/{name}"), depth)?);
        }
        Ok(Piece::Mail(name, self.postmark(storage)?, pieces))
    }

    fn attachment(&mut self, storage: &str, depth: usize) -> Result<Piece<'static>, Excess> {
        let name = self.texts(storage, &NAMES)?.into_iter().next();
        let (object, data) = (property(storage, DATA, OBJECT), property(storage, DATA, BINARY));
        let (shown, bytes) = (name.clone().unwrap_or(NAMELESS.into()), self.stream(&data)?);
        if self.file.is_stream(format!("{object}/{PROPERTIES}")) {
            self.mail(&object, shown, depth)
        } else if self.file.exists(&object) {
            Ok(Piece::Unopened(shown, Unopened::Other))
        } else if bytes.is_none() && self.file.exists(&data) {
            Ok(Piece::Unopened(shown, Unopened::Damaged))
        } else {
            Ok(mapi::attachment(name, bytes.map(Into::into), !self.text(storage, CONTENT_ID)?.is_empty()))
        }
    }

    fn postmark(&mut self, storage: &str) -> Result<Postmark, Excess> {
        const TICKS_A_SECOND: i64 = 10_000_000;
        const FROM_1601_TO_1970: i64 = 11_644_473_600;
        let fixed = self.stream(&format!("{storage}/{PROPERTIES}"))?.unwrap_or_default();
        // After a heading, each is its tag, its flags and its value.
        let entries =
            fixed.get(if storage.is_empty() { 32 } else { 24 }..).unwrap_or_default().as_chunks::<16>().0;
        let time = |tag: u32| {
            let entry = entries.iter().find(|entry| entry.starts_with(&tag.to_le_bytes()))?;
            Some(i64::from_le_bytes(*entry.last_chunk()?) / TICKS_A_SECOND - FROM_1601_TO_1970)
        };
        let filed = Filed {
            sender: self.texts(storage, &SENDERS)?.into_iter().find(|address| address.contains('@')),
            subject: self.text(storage, SUBJECT)?,
            class: self.text(storage, CLASS)?,
            id: self.text(storage, MESSAGE_ID)?,
            received: time(RECEIVED),
            sent: time(SENT),
        };
        let headers = self.text(storage, HEADERS)?;
        Ok(Postmark::of_filed(filed, mime::parted(headers.as_bytes()).0.as_ref()))
    }
}
