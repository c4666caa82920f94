//! Opens one wrapping, such as a zip file or a saved mail. Its format is told from its bytes and not from its name.

mod archives;
mod mapi;
mod mbox;
mod mime;
mod outlook;
mod piece;
mod smime;
mod winmail;

pub use mime::open_part;
pub use piece::{Opened, Unwrapped};

use super::budget::{UnpackBudget, UnpackResult};

pub fn open<'a>(
    name: &str,
    bytes: &'a [u8],
    depth: usize,
    budget: &mut UnpackBudget,
) -> UnpackResult<Opened<'a>> {
    match bytes {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => archives::zip(name, bytes, budget),
        [0x1F, 0x8B, ..] => archives::gzip(name, bytes, budget),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => outlook::open(bytes, depth, budget),
        [0x78, 0x9F, 0x3E, 0x22, stream @ ..] => winmail::open(stream, budget),
        _ if archives::is_tar(bytes) => archives::tar(bytes, budget),
        _ if smime::is_sealed(bytes) => smime::open(bytes, budget),
        _ if bytes.starts_with(b"From ") => mbox::open(bytes, budget),
        _ => Ok(mime::open(bytes)),
    }
}
