//! Copies parts from either of the two source workbooks: the program's fresh one or the referee's original.

use std::collections::{HashMap, VecDeque};

use super::packer::{LinkTarget, Packer, PartLinks};
use crate::formats::grid::Element;
use crate::formats::package::{Package, key};
use crate::formats::xlsx::filled_down;
use crate::formats::xlsx::parts::{WorkbookParts, is_for_macros, is_lost};
use crate::formats::xlsx::relationships::Relationship;
use crate::formats::{FileFault, xml};

/// The kinds of part that are not copied, because the program or a spreadsheet makes them anew.
const NOT_COPIED: [&str; 13] = [
    "officeDocument",
    "worksheet",
    "xlMacrosheet",
    "xlIntlMacrosheet",
    "chartsheet",
    "dialogsheet",
    "styles",
    "sharedStrings",
    "calcChain",
    "volatileDependencies",
    "core-properties",
    "extended-properties",
    "thumbnail",
];

pub struct PartSource<'a> {
    pub package: Package<'a>,
    pub contents: WorkbookParts,
    /// Whether the new workbook is an xlsm file, which alone may have the parts that hold macros.
    pub keeps_macros: bool,
    /// The content types, by a part's [`key`] or by its extension.
    types: HashMap<String, String>,
    /// The name that each part has in the new package, by its old key.
    new_names: HashMap<String, String>,
    waiting: VecDeque<PendingPart>,
}

/// A part that has been referred to, and is still to be copied.
pub struct PendingPart {
    pub kind: String,
    pub part: String,
    pub new_name: String,
    /// The name of the sheet that the part belongs to. It is empty for a part of the whole workbook.
    pub sheet: String,
}

impl<'a> PartSource<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, FileFault> {
        let mut package = Package::open(bytes)?;
        // A file that lacks its list of content types still opens in most programs, so that is no error.
        let types = package.tree("[Content_Types].xml").unwrap_or_default();
        let entry = |it: &Element| {
            Some((key(it.get("PartName").or(it.get("Extension"))?), it.get("ContentType")?.into()))
        };
        let types = types.elements().filter_map(entry).collect();
        let contents = WorkbookParts::read(&mut package)?;
        Ok(Self {
            package,
            contents,
            keeps_macros: false,
            types,
            new_names: HashMap::new(),
            waiting: VecDeque::new(),
        })
    }

    /// Returns the XML of one of the program's fresh sheets, with its formulas filled down.
    pub fn fresh_sheet(&mut self, part: &str) -> Result<String, FileFault> {
        let xml = String::from_utf8(self.package.contents(part)?).map_err(|_| FileFault::Damaged)?;
        Ok(filled_down::expanded(xml))
    }

    /// Reserves a name in the new package for a copy of `part`, with the same content type.
    pub fn name_for(&self, part: &str, packer: &mut Packer) -> String {
        let part_key = key(part);
        let found = self.types.get(&part_key).or_else(|| self.types.get(part_key.rsplit('.').next()?));
        packer.name(part, found.map_or("application/octet-stream", String::as_str))
    }

    /// Queues a related part to be copied once, and returns its new name. Returns None for a part that is not copied.
    pub fn queue(&mut self, relation: &Relationship, sheet: &str, packer: &mut Packer) -> Option<String> {
        let kind = relation.kind();
        if NOT_COPIED.contains(&kind) || is_lost(kind) || is_for_macros(kind) && !self.keeps_macros {
            return None;
        }
        let part = relation.part.as_ref()?;
        if let Some(name) = self.new_names.get(&key(part)) {
            return Some(name.clone());
        }
        let name = self.name_for(part, packer);
        self.new_names.insert(key(part), name.clone());
        let pending = PendingPart {
            kind: kind.into(),
            part: part.clone(),
            new_name: name.clone(),
            sheet: sheet.into(),
        };
        self.waiting.push_back(pending);
        Some(name)
    }

    /// Keeps each relationship under its old id, and queues the part that it leads to.
    pub fn keep(&mut self, related: &[Relationship], sheet: &str, rels: &mut PartLinks, packer: &mut Packer) {
        for relation @ Relationship { id, address, target, .. } in related {
            match self.queue(relation, sheet, packer) {
                Some(name) => rels.keep(id, address, LinkTarget::Part(&name)),
                None if relation.is_external => rels.keep(id, address, LinkTarget::Outside(target)),
                None if relation.kind() == "hyperlink" => rels.keep(id, address, LinkTarget::Within(target)),
                None => {}
            }
        }
    }

    /// Copies every queued part and all that it leads to. `revise` gives a part's new XML, or None to copy it as it is.
    pub fn copy_queued(
        &mut self,
        packer: &mut Packer,
        mut revise: impl FnMut(&PendingPart, &mut Package, &mut [Relationship]) -> Option<Element>,
    ) -> Result<(), FileFault> {
        while let Some(wanted) = self.waiting.pop_front() {
            let mut related = self.package.relations(&wanted.part)?;
            let mut rels = PartLinks::new(&wanted.new_name);
            let contents = match revise(&wanted, &mut self.package, &mut related) {
                Some(revised) => revised.to_xml().into(),
                None => to_transitional(self.package.contents(&wanted.part)?),
            };
            self.keep(&related, &wanted.sheet, &mut rels, packer);
            packer.add(&wanted.new_name, contents)?;
            packer.add_references(rels)?;
        }
        Ok(())
    }
}

/// Converts a part from Strict Open XML to Transitional. Any other part is returned as it is.
fn to_transitional(part: Vec<u8>) -> Vec<u8> {
    /// The number of bytes at the start of a part that are searched for the root element's namespaces.
    const OPENING: usize = 2_000;
    let is_strict = String::from_utf8_lossy(&part[..part.len().min(OPENING)]).contains(xml::STRICT);
    if is_strict && let Ok(root) = xml::tree(&part[..]) { root.to_xml().into() } else { part }
}
