//! Finds which cells of an xls file are struck out, since that cancels an order.

use super::records::{self, CONTINUATION, Record, number};
use crate::base::Address;
use crate::formats::calamine_values::{PARTLY_STRUCK, STRUCK};
use crate::formats::grid::Sheet;

const FONT: u16 = 0x0031;
const FORMAT: u16 = 0x00E0;
const SHARED_TEXTS: u16 = 0x00FC;
const SHARED_TEXT_CELL: u16 = 0x00FD;
/// The type of the record that has several numbers side by side, each with its own format.
const NUMBER_CELLS: u16 = 0x00BD;
/// The types of the other records that have a cell's value: a formula, two kinds of number, a truth and two of text.
const OTHER_CELLS: [u16; 6] = [0x0006, 0x0203, 0x027E, 0x0205, 0x0204, 0x00D6];

/// A stretch of a text that has a font of its own, which lasts until the next one starts.
struct Run {
    start: u16,
    font: u16,
}

/// What the workbook's own records say of striking out.
pub struct Striking {
    /// Whether each font strikes out.
    fonts: Vec<bool>,
    /// The font of each cell format.
    formats: Vec<u16>,
    /// The runs of each shared text.
    texts: Vec<Vec<Run>>,
}

impl Striking {
    /// Returns `None` if no font strikes anything out.
    pub fn read(stream: &[u8]) -> Option<Self> {
        const IS_STRUCK: u16 = 0x0008;
        let field_of_each = |kind, at| {
            let all = records::globals(stream).filter(move |record| record.kind == kind);
            all.map(move |record| number(record.data, at).unwrap_or(0))
        };
        let mut fonts: Vec<bool> = field_of_each(FONT, 2).map(|flags| flags & IS_STRUCK != 0).collect();
        // No font has the number 4.
        fonts.insert(fonts.len().min(4), false);
        fonts.contains(&true).then(|| Self {
            fonts,
            formats: field_of_each(FORMAT, 0).collect(),
            texts: runs_of_texts(stream),
        })
    }

    /// Gives a style to each cell of `sheet` that its records strike out, wholly or in part.
    pub fn mark<'a>(&self, sheet: &mut Sheet, records: impl Iterator<Item = Record<'a>>) {
        for Record { kind, data, .. } in records {
            let cells = match kind {
                NUMBER_CELLS => data.len().saturating_sub(6) / 6,
                _ => usize::from(kind == SHARED_TEXT_CELL || OTHER_CELLS.contains(&kind)),
            };
            let text =
                if kind == SHARED_TEXT_CELL { data.get(6..).and_then(<[u8]>::first_chunk) } else { None };
            let runs = text.and_then(|&text| self.texts.get(u32::from_le_bytes(text) as usize));
            let struck = |place: usize| {
                let style = self.style(number(data, 4 + 6 * place)?, runs.map_or(&[], Vec::as_slice))?;
                let column = usize::from(number(data, 2)?) + place;
                Some((Address::checked(usize::from(number(data, 0)?), column)?, style))
            };
            for (cell, style) in (0..cells).filter_map(struck) {
                sheet.cell_mut(cell).style = Some(style);
            }
        }
    }

    /// Returns the style of a cell, if any of it is struck out. Text before the first run has the format's font.
    fn style(&self, format: u16, runs: &[Run]) -> Option<u16> {
        let is_all_in_runs = runs.first().is_some_and(|run| run.start == 0);
        let own = if is_all_in_runs { None } else { self.formats.get(usize::from(format)) };
        let fonts = || own.into_iter().chain(runs.iter().map(|run| &run.font));
        let is_struck = |&font: &u16| self.fonts.get(usize::from(font)) == Some(&true);
        fonts().any(is_struck).then(|| if fonts().all(is_struck) { STRUCK } else { PARTLY_STRUCK })
    }
}

/// Returns the runs of each shared text, as far as the texts can be read.
fn runs_of_texts(stream: &[u8]) -> Vec<Vec<Run>> {
    let mut from_texts = records::globals(stream).skip_while(|record| record.kind != SHARED_TEXTS);
    // The first record begins with two counts.
    let data = from_texts.next().and_then(|record| record.data.get(8..)).unwrap_or_default();
    let later = from_texts.take_while(|record| record.kind == CONTINUATION).map(|record| record.data);
    let mut texts = SharedTexts { data, later };
    std::iter::from_fn(|| texts.next_runs()).collect()
}

/// The part of the shared texts that is yet to be read, which may go on through several records.
struct SharedTexts<'a, Later> {
    data: &'a [u8],
    later: Later,
}

impl<'a, Later: Iterator<Item = &'a [u8]>> SharedTexts<'a, Later> {
    fn byte(&mut self) -> Option<u8> {
        while self.data.is_empty() {
            self.data = self.later.next()?;
        }
        self.data.split_off_first().copied()
    }

    fn number(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    fn skip(&mut self, bytes: u32) -> Option<()> {
        (0..bytes).try_for_each(|_| self.byte().map(drop))
    }

    /// Reads past one text, and returns its runs.
    fn next_runs(&mut self) -> Option<Vec<Run>> {
        const IS_WIDE: u8 = 0x01;
        const HAS_PHONETICS: u8 = 0x04;
        const HAS_RUNS: u8 = 0x08;
        let length = self.number()?;
        let mut flags = self.byte()?;
        let count = if flags & HAS_RUNS == 0 { 0 } else { self.number()? };
        let phonetics = if flags & HAS_PHONETICS == 0 {
            0
        } else {
            u32::from(self.number()?) | u32::from(self.number()?) << 16
        };
        for _ in 0..length {
            // A record that goes on with a text's characters begins by saying how wide they now are.
            if self.data.is_empty() {
                flags = self.byte()?;
            }
            self.skip(if flags & IS_WIDE == 0 { 1 } else { 2 })?;
        }
        let mut runs: Vec<Run> = (0..count)
            .map(|_| Some(Run { start: self.number()?, font: self.number()? }))
            .collect::<Option<_>>()?;
        runs.retain(|run| run.start < length);
        self.skip(phonetics)?;
        Some(runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_may_go_on_in_the_next_record_with_wider_characters() {
        let first = [&[0; 8][..], &[3, 0, 0x08, 1, 0], b"ab"].concat();
        let second = [&[0x01, b'c', 0, 2, 0, 5, 0][..], &[1, 0, 0x08, 1, 0, b'd', 0, 0, 6, 0]].concat();
        let record = |kind: u16, data: &[u8]| [&kind.to_le_bytes(), &[data.len() as u8, 0], data].concat();
        let texts = runs_of_texts(&[record(SHARED_TEXTS, &first), record(CONTINUATION, &second)].concat());
        let runs: Vec<(u16, u16)> = texts.iter().flatten().map(|run| (run.start, run.font)).collect();
        assert_eq!((texts.len(), runs), (2, vec![(2, 5), (0, 6)]));
    }
}
