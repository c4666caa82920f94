//! Text that calamine doesn't read, or reads without its looks: notes, and runs within a cell.

use std::collections::{BTreeMap, BTreeSet};

use crate::files::file_fault::FileFault;
use crate::files::package::Package;
use crate::files::xml::{Piece, Tag};
use crate::grid::{Address, Span};

pub fn notes(package: &mut Package, part: &str) -> Result<BTreeMap<Address, String>, FileFault> {
    let (mut notes, mut cell, mut is_in_text) = (BTreeMap::<Address, String>::new(), None, false);
    package.walk(part, |piece| {
        match (piece, cell) {
            (Piece::Open("comment", tag), _) => cell = Span::parse(&tag.text("ref")).map(|span| span.first),
            (Piece::Open(name, _), _) => is_in_text = name == "t",
            (Piece::Close(_), _) => is_in_text = false,
            (Piece::Text(text), Some(cell)) if is_in_text => notes.entry(cell).or_default().push_str(text),
            _ => {}
        }
        Ok(())
    })?;
    Ok(notes.into_iter().map(|(cell, note)| (cell, unescaped(&note))).collect())
}

/// Excel writes a character that XML can't hold as `_x000D_`, and the writer does the same.
fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("_x") {
        let digits =
            after.get(..5).and_then(|code| code.strip_suffix('_')).filter(|code| !code.starts_with('+'));
        let letter = digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
        plain.push_str(before);
        plain.push_str(&letter.map_or("_x".into(), String::from));
        rest = if letter.is_some() { &after[5..] } else { after };
    }
    (plain + rest).replace("\r\n", "\n")
}

/// Tells whether the runs of one text differ in looks. A mere change of font is how LibreOffice
/// saves two scripts in one cell, and doesn't count.
#[derive(Default)]
pub struct Runs {
    looks: BTreeSet<String>,
    current: String,
}

impl Runs {
    pub fn visit(&mut self, piece: &Piece) {
        let is_on = |tag: Tag| tag.get("val").is_none_or(|value| !["0", "false", "none"].contains(&&*value));
        match *piece {
            Piece::Open(name @ ("b" | "i" | "u" | "strike"), tag) if is_on(tag) => {
                self.current.push_str(name)
            }
            Piece::Open("color", tag) => {
                self.current.push_str(tag.text("rgb").trim_start_matches("FF000000"))
            }
            Piece::Close("r") => self.looks.extend([std::mem::take(&mut self.current)]),
            _ => {}
        }
    }

    /// Ends the text.
    pub fn were_mixed(&mut self) -> bool {
        !self.looks.is_empty() && std::mem::take(&mut self.looks).len() > 1
    }
}

/// The places in the workbook's list of texts of those with mixed looks.
pub fn mixed_texts(package: &mut Package, part: &str) -> Result<BTreeSet<usize>, FileFault> {
    let (mut mixed, mut place, mut runs) = (BTreeSet::new(), 0, Runs::default());
    package.walk(part, |piece| {
        runs.visit(&piece);
        if let Piece::Close("si") = piece {
            mixed.extend(runs.were_mixed().then_some(place));
            place += 1;
        }
        Ok(())
    })?;
    Ok(mixed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_escape_is_undone() {
        assert_eq!(
            unescaped("a_x000D_\nb_x005F_x0041_ _x _xylo_ _x+041_ _x00é_"),
            "a\nb_x0041_ _x _xylo_ _x+041_ _x00é_"
        );
    }
}
