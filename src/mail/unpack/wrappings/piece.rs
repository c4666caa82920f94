//! What comes out of a wrapping.

use std::borrow::Cow;

use crate::mail::Postmark;
use crate::mail::unpack::unopened::Unopened;

pub enum Opened<'a> {
    Wrapping(Vec<Unwrapped<'a>>),
    /// What it is, unless it has the name or the parts of a workbook.
    Unopened(Unopened),
    /// A workbook, or any other file that is not a wrapping. If it is a zip, it unpacks to so many bytes.
    Document {
        unpacked: u64,
    },
}

impl Opened<'_> {
    pub(super) const PLAIN: Self = Self::Document { unpacked: 0 };
}

/// Each string is a name, which is blank if it would tell the referee nothing.
pub enum Unwrapped<'a> {
    File(String, Cow<'a, [u8]>),
    /// Of a MIME mail, with its headers.
    Part(&'a [u8]),
    Mail(String, Postmark, Vec<Unwrapped<'a>>),
    /// A mail's own words.
    Text {
        words: String,
        is_html: bool,
    },
    /// One that is shown among those words.
    Picture(String),
    Unopened(String, Unopened),
}

/// For an attachment, which must be told from the mail that it is on.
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

    /// With no bytes, it was damaged.
    pub(super) fn unpacked(name: String, bytes: Option<Vec<u8>>) -> Self {
        match bytes {
            Some(bytes) => Self::File(name, bytes.into()),
            None => Self::Unopened(name, Unopened::Damaged),
        }
    }
}

/// A mail may call any attachment a picture.
pub fn is_picture(bytes: &[u8]) -> bool {
    const STARTS: [&[u8]; 4] = [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8", b"RIFF"];
    STARTS.iter().any(|start| bytes.starts_with(start))
}
