//! Builds the new workbook's shared strings. The program's keep their indexes, and the rest follow as they are used.

use rustc_hash::FxHashMap;

use super::packer::Packer;
use super::source::PartSource;
use super::styles::MergedStyles;
use crate::base::{Text, shortened};
use crate::formats::FileFault;
use crate::formats::grid::{DECLARATION, Element, MOST_CELL_CHARACTERS};
use crate::formats::xlsx::relationships::part_of;
use crate::formats::xml::SPREADSHEET;

#[derive(Default)]
pub struct SharedStrings {
    /// The XML of all the entries so far, one after another.
    xml: String,
    count: usize,
    by_words: FxHashMap<Text, usize>,
    by_xml: FxHashMap<String, usize>,
    /// The XML of each of the referee's shared strings. It is read only once a sheet needs it.
    theirs: Option<Vec<String>>,
}

fn each_entry(source: &mut PartSource, mut visit: impl FnMut(Element)) -> Result<(), FileFault> {
    let Some(part) = part_of(&source.contents.related, "sharedStrings") else { return Ok(()) };
    source.package.each_in(part, "sst", |entry| {
        if entry.kind() == "si" {
            visit(entry);
        }
        Ok(())
    })
}

/// Returns a string as the XML of a shared `si` entry. The string may be a cell's inline `is` element.
fn as_entry(mut text: Element, styles: &mut MergedStyles) -> String {
    let mut xml = String::new();
    text.walk_mut(&mut |part| styles.adopt(part));
    Element { name: "si".into(), ..text }.write(&mut xml);
    xml
}

impl SharedStrings {
    pub fn new(ours: &mut PartSource) -> Result<Self, FileFault> {
        let mut texts = Self::default();
        each_entry(ours, |entry| {
            let index = texts.push(&entry);
            texts.by_words.extend(entry.child("t").map(|_| (entry.plain_text().into(), index)));
        })?;
        Ok(texts)
    }

    fn push(&mut self, entry: &Element) -> usize {
        entry.write(&mut self.xml);
        self.count += 1;
        self.count - 1
    }

    pub fn plain(&mut self, words: &Text) -> usize {
        self.by_words.get(words).copied().unwrap_or_else(|| {
            let text = Element::text_element(&shortened(words, MOST_CELL_CHARACTERS));
            let index = self.push(&Element::new("si").with_children([text]));
            self.by_words.insert(words.clone(), index);
            index
        })
    }

    pub fn rich(&mut self, runs: &Element, styles: &mut MergedStyles) -> usize {
        self.as_written(as_entry(runs.clone(), styles))
    }

    fn as_written(&mut self, entry: String) -> usize {
        *self.by_xml.entry(entry).or_insert_with_key(|entry| {
            self.xml.push_str(entry);
            self.count += 1;
            self.count - 1
        })
    }

    pub fn read_theirs(
        &mut self,
        theirs: &mut PartSource,
        styles: &mut MergedStyles,
    ) -> Result<(), FileFault> {
        if self.theirs.is_none() {
            let entries = self.theirs.insert(Vec::new());
            each_entry(theirs, |entry| entries.push(as_entry(entry, styles)))?;
        }
        Ok(())
    }

    /// Returns the new index of the referee's shared string `old`. Call `read_theirs` first.
    pub fn their_index(&mut self, old: usize) -> usize {
        let entry = self.theirs.as_ref().and_then(|entries| entries.get(old));
        self.as_written(entry.map_or("<si><t/></si>", String::as_str).into())
    }

    pub fn write(&self, part: &str, packer: &mut Packer) -> Result<(), FileFault> {
        let opening = format!("{DECLARATION}<sst xmlns=\"{SPREADSHEET}\" uniqueCount=\"{}\">", self.count);
        packer.add(part, opening)?;
        packer.write(self.xml.as_bytes())?;
        packer.write(b"</sst>")
    }
}
