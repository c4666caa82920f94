//! Opens one wrapping, which is known by its bytes and not by its name.

mod archives;
mod mapi;
mod mbox;
mod mime;
mod outlook;
mod piece;
mod signed;
mod winmail;

pub use mime::open_part;
pub use piece::{Opened, Piece};

use super::budget::{Allowance, Excess};

pub fn open<'a>(
    name: &str,
    bytes: &'a [u8],
    depth: usize,
    allowance: &mut Allowance,
) -> Result<Opened<'a>, Excess> {
    match bytes {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => archives::zip(name, bytes, allowance),
        [0x1F, 0x8B, ..] => archives::gzip(name, bytes, allowance),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => outlook::open(bytes, depth, allowance),
        [0x78, 0x9F, 0x3E, 0x22, stream @ ..] => winmail::open(stream, allowance),
        _ if archives::is_tar(bytes) => archives::tar(bytes, allowance),
        _ if signed::is_sealed(bytes) => signed::open(bytes, allowance),
        _ if bytes.starts_with(b"From ") => mbox::open(bytes, allowance),
        _ => Ok(mime::open(bytes)),
    }
}
