//! Opens Outlook's .msg format ([MS-OXMSG]): a compound file with a stream for each property, and a storage for each
//! attachment.

use std::io::Cursor;

use cfb::CompoundFile;
use encoding_rs::{Encoding, WINDOWS_1252};

use super::mapi::{self, BINARY, CONTENT_ID, DATA, NAMES, NARROW_TEXT, OBJECT, WIDE_TEXT};
use super::mime;
use super::piece::{NAMELESS, Opened, Unwrapped};
use crate::mail::Postmark;
use crate::mail::postmark::MsgProperties;
use crate::mail::unpack::budget::{UnpackBudget, UnpackResult};
use crate::mail::unpack::unopened::Unopened;

/// The name of the stream that holds the properties of fixed size.
const PROPERTIES: &str = "__properties_version1.0";
const CLASS: u16 = 0x001A;
const SUBJECT: u16 = 0x0037;
const HEADERS: u16 = 0x007D;
const BODY: u16 = 0x1000;
const HTML_BODY: u16 = 0x1013;
const MESSAGE_ID: u16 = 0x1035;
/// The properties that give the sender. The SMTP addresses come first, since the others may be Exchange's own.
const SENDERS: [u16; 4] = [0x5D02, 0x5D01, 0x0065, 0x0C1F];
/// The tags of the times at which a mail was received and sent. A tag is a property's id followed by its type.
const RECEIVED: u32 = 0x0E06_0040;
const SENT: u32 = 0x0039_0040;
/// The tags of the code pages of a mail's narrow texts and of its HTML.
const MESSAGE_CODE_PAGE: u32 = 0x3FFD_0003;
const INTERNET_CODE_PAGE: u32 = 0x3FDE_0003;

/// Opens a compound file as a .msg. An xls file or a Word document has the same container, and is left unopened.
pub fn open(bytes: &[u8], depth: usize, budget: &mut UnpackBudget) -> UnpackResult<Opened<'static>> {
    match CompoundFile::open(Cursor::new(bytes)) {
        Ok(file) if file.is_stream(PROPERTIES) => {
            let mut msg = MsgFile { file, budget, code_page: WINDOWS_1252 };
            Ok(Opened::Wrapping(vec![msg.mail("", String::new(), depth)?]))
        }
        Ok(_) => Ok(Opened::PLAIN),
        Err(_) => Ok(Opened::Unopened(Unopened::Damaged)),
    }
}

struct MsgFile<'a> {
    file: CompoundFile<Cursor<&'a [u8]>>,
    budget: &'a mut UnpackBudget,
    /// The code page of the narrow texts of the mail that is being read.
    code_page: &'static Encoding,
}

/// A mail's properties of fixed size. Each 16-byte entry has a tag, flags and a value.
struct FixedProperties(Vec<[u8; 16]>);

impl FixedProperties {
    fn value(&self, tag: u32) -> Option<i64> {
        let entry = self.0.iter().find(|entry| entry.starts_with(&tag.to_le_bytes()))?;
        Some(i64::from_le_bytes(*entry.last_chunk()?))
    }

    /// Returns the encoding that a code page property names. The number fills only the first four bytes of the value.
    fn code_page(&self, tag: u32) -> Option<&'static Encoding> {
        mapi::code_page(self.value(tag)? as u32)
    }
}

fn property(storage: &str, id: u16, kind: u16) -> String {
    format!("{storage}/__substg1.0_{id:04X}{kind:04X}")
}

impl MsgFile<'_> {
    fn stream(&mut self, path: &str) -> UnpackResult<Option<Vec<u8>>> {
        self.file.open_stream(path).map_or(Ok(None), |stream| self.budget.read(stream))
    }

    /// Returns the texts of the given properties, in order, leaving out any that is missing or blank.
    fn texts(&mut self, storage: &str, ids: &[u16]) -> UnpackResult<Vec<String>> {
        let mut texts = Vec::new();
        for (&id, kind) in ids.iter().flat_map(|id| [(id, WIDE_TEXT), (id, NARROW_TEXT)]) {
            let bytes = self.stream(&property(storage, id, kind))?;
            let text = bytes.map(|bytes| mapi::text(kind, &bytes, self.code_page));
            texts.extend(text.filter(|text| !text.trim().is_empty()));
        }
        Ok(texts)
    }

    fn text(&mut self, storage: &str, id: u16) -> UnpackResult<String> {
        Ok(self.texts(storage, &[id])?.pop().unwrap_or_default())
    }

    fn mail(&mut self, storage: &str, name: String, depth: usize) -> UnpackResult<Unwrapped<'static>> {
        let depth = UnpackBudget::one_level_deeper(depth)?;
        let stream = self.stream(&format!("{storage}/{PROPERTIES}"))?.unwrap_or_default();
        let header_length = if storage.is_empty() { 32 } else { 24 };
        let fixed = FixedProperties(stream.get(header_length..).unwrap_or_default().as_chunks().0.into());
        let internet = fixed.code_page(INTERNET_CODE_PAGE);
        let own = fixed.code_page(MESSAGE_CODE_PAGE).or(internet).unwrap_or(WINDOWS_1252);
        let outer = std::mem::replace(&mut self.code_page, own);

        let mut pieces = vec![Unwrapped::Text { words: self.text(storage, BODY)?, is_html: false }];
        let html = self.stream(&property(storage, HTML_BODY, BINARY))?;
        let html = html.map(|bytes| mapi::text(BINARY, &bytes, internet.unwrap_or(self.code_page)));
        pieces.extend(html.map(|words| Unwrapped::Text { words, is_html: true }));
        let entries = self.file.read_storage(format!("{storage}/")).into_iter().flatten();
        let names: Vec<String> = entries.map(|entry| entry.name().into()).collect();
        for name in names.iter().filter(|name| name.starts_with("__attach_version1.0_")) {
            self.budget.take_piece()?;
            pieces.push(self.attachment(&format!("{storage}/{name}"), depth)?);
        }
        let postmark = self.postmark(storage, &fixed)?;
        self.code_page = outer;
        Ok(Unwrapped::Mail(name, postmark, pieces))
    }

    fn attachment(&mut self, storage: &str, depth: usize) -> UnpackResult<Unwrapped<'static>> {
        let name = self.texts(storage, &NAMES)?.into_iter().next();
        let object = property(storage, DATA, OBJECT);
        let data = property(storage, DATA, BINARY);
        let shown = name.clone().unwrap_or(NAMELESS.into());
        let bytes = self.stream(&data)?;
        if self.file.is_stream(format!("{object}/{PROPERTIES}")) {
            self.mail(&object, shown, depth)
        } else if self.file.exists(&object) {
            Ok(Unwrapped::Unopened(shown, Unopened::Other))
        } else if bytes.is_none() && self.file.exists(&data) {
            Ok(Unwrapped::Unopened(shown, Unopened::Damaged))
        } else {
            Ok(mapi::attachment(name, bytes.map(Into::into), !self.text(storage, CONTENT_ID)?.is_empty()))
        }
    }

    fn postmark(&mut self, storage: &str, fixed: &FixedProperties) -> UnpackResult<Postmark> {
        const TICKS_A_SECOND: i64 = 10_000_000;
        const FROM_1601_TO_1970: i64 = 11_644_473_600;
        let time = |tag: u32| Some(fixed.value(tag)? / TICKS_A_SECOND - FROM_1601_TO_1970);
        let filed = MsgProperties {
            sender: self.texts(storage, &SENDERS)?.into_iter().find(|address| address.contains('@')),
            subject: self.text(storage, SUBJECT)?,
            class: self.text(storage, CLASS)?,
            id: self.text(storage, MESSAGE_ID)?,
            received: time(RECEIVED),
            sent: time(SENT),
        };
        let headers = self.text(storage, HEADERS)?;
        Ok(Postmark::from_msg(filed, mime::split_headers(headers.as_bytes()).0.as_ref()))
    }
}
