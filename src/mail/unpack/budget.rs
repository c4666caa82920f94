//! The documented limits on unpacking one file, which may be far larger inside than out.

use std::io::Read;

use crate::base::{Code, Place, Problem, thousands};
use crate::formats::grid::MOST_UNPACKED_BYTES;

/// The deepest nesting of wrappings. Each layer of MIME parts counts as one, so a forwarded mail adds about three.
const MOST_LAYERS: usize = 20;
/// The most mails, parts of mails and files that one file may hold.
const MOST_PIECES: usize = 10_000;
/// The most bytes that one file may unpack to, at all depths together.
const MOST_BYTES: u64 = 250_000_000;

pub type UnpackResult<T> = Result<T, LimitExceeded>;

#[derive(Clone, Copy, Debug)]
pub enum LimitExceeded {
    Layers,
    Pieces,
    Bytes,
    WorkbookBytes,
}

impl LimitExceeded {
    pub fn into_problem(self, file: &str) -> Problem {
        let cause = match self {
            Self::Layers => format!("its wrappings go deeper than the limit of {MOST_LAYERS}"),
            Self::Pieces => {
                format!("it has more than the limit of {} files and parts", thousands(MOST_PIECES as i64))
            }
            Self::Bytes => format!("it unpacks to more than the limit of {} MB", MOST_BYTES / 1_000_000),
            Self::WorkbookBytes => "its workbooks unpack to more than the limit of 1 GB".into(),
        };
        let cure = "save the form by itself and move this out of the way, or ask for the form alone";
        Problem::error(Code::TooLarge, Place::file(file), format!("none of this is read: {cause}"), cure)
    }
}

/// How much of each limit one file has used so far.
#[derive(Default)]
pub struct UnpackBudget {
    pieces: usize,
    bytes: u64,
    workbook_bytes: u64,
}

fn within(is_within: bool, excess: LimitExceeded) -> UnpackResult<()> {
    if is_within { Ok(()) } else { Err(excess) }
}

impl UnpackBudget {
    /// Returns the depth inside one more wrapping, or an error if that is too deep.
    pub fn one_level_deeper(depth: usize) -> UnpackResult<usize> {
        within(depth < MOST_LAYERS, LimitExceeded::Layers).map(|()| depth + 1)
    }

    pub fn take_piece(&mut self) -> UnpackResult<()> {
        self.pieces += 1;
        within(self.pieces <= MOST_PIECES, LimitExceeded::Pieces)
    }

    pub fn take_bytes(&mut self, bytes: usize) -> UnpackResult<()> {
        self.check_room(bytes as u64).map(|()| self.bytes += bytes as u64)
    }

    /// Checks that a stated size would fit, without using it up. This saves unpacking a file that is too large.
    pub fn check_room(&self, bytes: u64) -> UnpackResult<()> {
        within(bytes <= MOST_BYTES - self.bytes, LimitExceeded::Bytes)
    }

    pub fn take_workbook(&mut self, unpacked: u64) -> UnpackResult<()> {
        self.workbook_bytes = self.workbook_bytes.saturating_add(unpacked);
        within(self.workbook_bytes <= MOST_UNPACKED_BYTES, LimitExceeded::WorkbookBytes)
    }

    /// Reads a stream to its end and counts its bytes against the limit. Returns None if the stream is damaged.
    pub fn read(&mut self, packed: impl Read) -> UnpackResult<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        let is_whole = packed.take(MOST_BYTES - self.bytes + 1).read_to_end(&mut bytes).is_ok();
        self.take_bytes(bytes.len()).map(|()| is_whole.then_some(bytes))
    }
}
