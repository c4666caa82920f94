//! The things that come out of a wrapping when it is opened.

use std::borrow::Cow;

use crate::mail::Postmark;
use crate::mail::unpack::unopened::Unopened;

pub enum Opened<'a> {
    /// The file is a wrapping, and these are its contents.
    Wrapping(Vec<Unwrapped<'a>>),
    /// The file can't be opened and is of this kind, unless it has the name or the parts of a workbook.
    Unopened(Unopened),
    /// The file is a workbook, or anything else but a wrapping. If it is a zip, `unpacked` is its size inside.
    Document { unpacked: u64 },
}

impl Opened<'_> {
    pub(super) const PLAIN: Self = Self::Document { unpacked: 0 };
}

/// One piece of a wrapping's contents. Each unnamed string is a name, blank if it would tell the referee nothing.
pub enum Unwrapped<'a> {
    File(String, Cow<'a, [u8]>),
    /// One part of a MIME mail, with its headers.
    Part(&'a [u8]),
    Mail(String, Postmark, Vec<Unwrapped<'a>>),
    /// The body of a mail.
    Text {
        words: String,
        is_html: bool,
    },
    /// A picture that is shown within the body of a mail.
    Picture(String),
    Unopened(String, Unopened),
}

/// The name given to an attachment that has none. A blank name would stand for the mail itself.
pub const NAMELESS: &str = "(no name)";

impl Unwrapped<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::File(name, _) | Self::Mail(name, ..) | Self::Picture(name) | Self::Unopened(name, _) => {
                name
            }
            Self::Part(_) | Self::Text { .. } => "",
        }
    }

    /// Makes the piece for an archive's entry. `bytes` is None if the entry was damaged.
    pub(super) fn unpacked(name: String, bytes: Option<Vec<u8>>) -> Self {
        match bytes {
            Some(bytes) => Self::File(name, bytes.into()),
            None => Self::Unopened(name, Unopened::Damaged),
        }
    }
}

/// Whether the bytes begin as a picture does. The declared type is not trusted, as a mail may call anything a picture.
pub fn is_picture(bytes: &[u8]) -> bool {
    const STARTS: [&[u8]; 4] = [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8", b"RIFF"];
    STARTS.iter().any(|start| bytes.starts_with(start))
}
