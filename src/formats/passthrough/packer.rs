//! Writes the new xlsx package: its parts, their names and content types, and their relationships.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{Cursor, Write};

use zip::ZipWriter;

use crate::formats::grid::Element;
use crate::formats::xlsx::relationships::rels_part;
use crate::formats::{FileFault, zip_writer};

pub const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Assembles the parts of the new xlsx file, with their names, types and links.
pub struct Packer {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    /// The part names that are in use, in lower case.
    taken: HashSet<String>,
    /// The last number given to each kind of name, such as `xl/charts/chart`.
    numbers: HashMap<String, u32>,
    types_by_ending: BTreeMap<String, String>,
    types_by_part: BTreeMap<String, String>,
}

impl Packer {
    pub fn new() -> Self {
        let usual = [
            ("rels", "application/vnd.openxmlformats-package.relationships+xml"),
            ("xml", "application/xml"),
        ];
        Self {
            zip: ZipWriter::new(Cursor::new(Vec::new())),
            taken: HashSet::new(),
            numbers: HashMap::new(),
            types_by_ending: usual.map(|(ending, kind)| (ending.into(), kind.into())).into(),
            types_by_part: BTreeMap::new(),
        }
    }

    /// Reserves and returns a free part name like `old`, with its content type. Numbers restart at 1 in every workbook.
    pub fn name(&mut self, old: &str, content_type: &str) -> String {
        let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '/', "-");
        let split = old.rsplit_once('.').filter(|(_, it)| !it.is_empty() && !it.contains('/'));
        let (stem, ending) = split.unwrap_or((old, "bin"));
        let stem = plain(stem);
        let ending = plain(ending).to_lowercase();
        let kind = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut name = format!("{stem}.{ending}");
        let mut needs_number = kind != stem;
        while needs_number || !self.taken.insert(name.to_lowercase()) {
            let number = self.numbers.entry(kind.into()).or_default();
            *number += 1;
            name = format!("{kind}{number}.{ending}");
            needs_number = false;
        }
        if self.types_by_ending.entry(ending).or_insert_with(|| content_type.into()) != content_type {
            self.types_by_part.insert(format!("/{name}"), content_type.into());
        }
        name
    }

    /// Starts a new part. Whatever is written next goes into that part.
    pub fn begin(&mut self, part: &str) -> Result<(), FileFault> {
        Ok(self.zip.start_file(part, zip_writer::options(part))?)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileFault> {
        Ok(self.zip.write_all(bytes)?)
    }

    /// Writes `xml` to the current part and clears it, but only once it is longer than 64 kB.
    pub fn drain(&mut self, xml: &mut String) -> Result<(), FileFault> {
        if xml.len() > 1 << 16 {
            self.write(xml.as_bytes())?;
            xml.clear();
        }
        Ok(())
    }

    pub fn add(&mut self, part: &str, bytes: impl AsRef<[u8]>) -> Result<(), FileFault> {
        self.begin(part)?;
        self.write(bytes.as_ref())
    }

    pub fn add_references(&mut self, rels: PartLinks) -> Result<(), FileFault> {
        let list = Element::new("Relationships")
            .with("xmlns", "http://schemas.openxmlformats.org/package/2006/relationships")
            .with_children(rels.listed);
        if list.children.is_empty() { Ok(()) } else { self.add(&rels_part(&rels.from), list.to_xml()) }
    }

    pub fn finish(mut self) -> Result<Vec<u8>, FileFault> {
        let entries = |kind, key, types: &BTreeMap<String, String>| -> Vec<Element> {
            let entry = |(name, it)| Element::new(kind).with(key, name).with("ContentType", it);
            types.iter().map(entry).collect()
        };
        let types = Element::new("Types")
            .with("xmlns", "http://schemas.openxmlformats.org/package/2006/content-types")
            .with_children(entries("Default", "Extension", &self.types_by_ending))
            .with_children(entries("Override", "PartName", &self.types_by_part));
        self.add("[Content_Types].xml", types.to_xml())?;
        Ok(self.zip.finish()?.into_inner())
    }
}

/// The relationships of one part of the new package.
pub struct PartLinks {
    from: String,
    listed: Vec<Element>,
    ids: HashSet<String>,
    last_number: usize,
}

pub enum LinkTarget<'a> {
    Part(&'a str),
    /// A place in the workbook, such as `#Plan!A1`.
    Within(&'a str),
    Outside(&'a str),
}

impl PartLinks {
    pub fn new(part: &str) -> Self {
        Self { from: part.into(), listed: Vec::new(), ids: HashSet::new(), last_number: 0 }
    }

    /// Adds a relationship under the id by which copied XML knows it. Make all such calls before any call of `add`.
    pub fn keep(&mut self, id: &str, address: &str, target: LinkTarget) {
        let relation = Element::new("Relationship").with("Id", id).with("Type", address);
        let relation = match target {
            LinkTarget::Part(part) => relation.with("Target", self.relative_path(part)),
            LinkTarget::Within(place) => relation.with("Target", place),
            LinkTarget::Outside(link) => relation.with("Target", link).with("TargetMode", "External"),
        };
        self.listed.extend(self.ids.insert(id.into()).then_some(relation));
    }

    /// Adds a relationship under the next free id, and returns that id.
    pub fn add(&mut self, address: &str, target: LinkTarget) -> String {
        loop {
            self.last_number += 1;
            let id = format!("rId{}", self.last_number);
            if !self.ids.contains(&id) {
                self.keep(&id, address, target);
                return id;
            }
        }
    }

    fn relative_path(&self, part: &str) -> String {
        let mut from: Vec<&str> = self.from.split('/').collect();
        let to: Vec<&str> = part.split('/').collect();
        from.pop();
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        "../".repeat(from.len() - shared) + &to[shared..].join("/")
    }
}
