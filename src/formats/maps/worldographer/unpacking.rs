//! Unzips a `.wxx` file and streams the events of its XML, each with its line number.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;
use quick_xml::encoding::DecodingReader;

use crate::base::{Code, Fault};
use crate::formats::FileFault;
use crate::formats::grid::MOST_UNPACKED_BYTES;
use crate::formats::maps::map_fault::MapFault;
use crate::formats::xml::{self, XmlEvent};

const SAVE_AGAIN: &str = "copy it again, or open it in Worldographer and save it under a new name";

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B])
}

/// Whether the text is XML that is not gzipped, as early Worldographer releases saved it or someone has unpacked it.
pub fn is_xml(text: &str) -> bool {
    ["<?xml", "<map "].iter().any(|start| text.trim_start().starts_with(start))
}

pub fn damaged(line: usize, cause: impl Into<String>) -> MapFault {
    MapFault::OnLine(line, Fault::new(Code::BadMap, cause, SAVE_AGAIN))
}

pub fn cut_short() -> MapFault {
    MapFault::Whole(Fault::new(Code::Damaged, "the file is damaged or cut short", SAVE_AGAIN))
}

pub fn walk(
    bytes: &[u8],
    mut visit: impl FnMut(XmlEvent, usize) -> Result<(), MapFault>,
) -> Result<(), MapFault> {
    let unpacked: Box<dyn BufRead> = if is_gzip(bytes) {
        measure(bytes)?;
        Box::new(BufReader::new(MultiGzDecoder::new(bytes)))
    } else {
        Box::new(bytes)
    };
    let line = Cell::new(1);
    let mut refusal = None;
    let walked = xml::walk(LineCounter { text: DecodingReader::new(unpacked), line: &line }, |event| {
        refusal = visit(event, line.get()).err();
        if refusal.is_some() { Err(FileFault::Damaged) } else { Ok(()) }
    });
    let garbled = || {
        let fault = Fault::new(Code::Damaged, "the map's XML is garbled or cut short", SAVE_AGAIN);
        MapFault::OnLine(line.get(), fault)
    };
    walked.map_err(|_| refusal.unwrap_or_else(garbled))
}

/// Checks that a gzip file is whole and within the limit. Nothing is kept, so an oversized file costs no memory.
fn measure(bytes: &[u8]) -> Result<(), MapFault> {
    let size = io::copy(&mut MultiGzDecoder::new(bytes).take(MOST_UNPACKED_BYTES + 1), &mut io::sink());
    if size.map_err(|_| cut_short())? <= MOST_UNPACKED_BYTES {
        return Ok(());
    }
    let cause = "the map unpacks to more than the limit of 1 GB";
    Err(MapFault::Whole(Fault::new(Code::TooLarge, cause, "save a copy with fewer levels or hexes")))
}

/// A reader that counts the lines of the text as they are consumed.
struct LineCounter<'a, R> {
    text: R,
    line: &'a Cell<usize>,
}

impl<R: BufRead> Read for LineCounter<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: BufRead> BufRead for LineCounter<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        if length > 0 {
            let taken = self.text.fill_buf().unwrap_or_default().iter().take(length);
            self.line.set(self.line.get() + taken.filter(|&&byte| byte == b'\n').count());
        }
        self.text.consume(length);
    }
}
