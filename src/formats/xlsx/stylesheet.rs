//! Reads a workbook's lists of fonts, fills and formats, and joins each format with all that it refers to.

use std::collections::BTreeMap;

use super::parts::WorkbookParts;
use super::relationships::part_of;
use crate::formats::grid::{Element, NumberFormat, OriginalStyle};
use crate::formats::{FileFault, Package};

/// The lowest id of a custom number format. Lower ids are Excel's built-in formats.
pub const FIRST_OWN_NUMBER_FORMAT: u32 = 164;

/// The styles of an xlsx workbook. The default value stands for a workbook that has no styles part.
#[derive(Default)]
pub struct Stylesheet {
    pub root: Element,
    pub fonts: Vec<Element>,
    /// The formats of cells, indexed by their style numbers.
    pub formats: Vec<OriginalStyle>,
    /// Each named style's `cellStyle` element and its format.
    pub named: Vec<(Element, OriginalStyle)>,
    /// The `dxf` formats that conditional formats, tables and pivot tables lay over a cell's own format.
    pub overlays: Vec<Element>,
    codes: BTreeMap<u32, String>,
}

/// Returns the entries of one list. If an entry offers a newer form and a fallback, the fallback is taken.
fn list(root: &Element, kind: &str) -> Vec<Element> {
    root.listed(kind).map(|entry| entry.listed("Fallback").next().unwrap_or(entry).clone()).collect()
}

impl Stylesheet {
    pub fn read(package: &mut Package, contents: &WorkbookParts) -> Result<Self, FileFault> {
        let Some(part) = part_of(&contents.related, "styles") else { return Ok(Self::default()) };
        let root = package.tree(part)?;
        let [fonts, fills, borders, bases, formats, entries, overlays] =
            ["fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs"]
                .map(|it| list(&root, it));
        let code = |format: &Element| Some((format.parsed("numFmtId")?, format.get("formatCode")?.into()));
        let codes = root.listed("numFmts").filter_map(code).collect();
        let sheet = Self { root, fonts, overlays, codes, ..Self::default() };

        let names: BTreeMap<usize, &str> =
            entries.iter().rev().filter_map(|entry| entry.parsed("xfId").zip(entry.get("name"))).collect();
        let exact = |format: &Element| {
            let listed = |list: &[Element], index, kind| {
                let found = list.get(format.parsed(index).unwrap_or(0)).or(list.first());
                found.cloned().unwrap_or_else(|| Element::new(kind))
            };
            let mut own = format.clone();
            own.unset(&["numFmtId", "fontId", "fillId", "borderId", "xfId"]);
            OriginalStyle {
                own,
                font: listed(&sheet.fonts, "fontId", "font"),
                fill: listed(&fills, "fillId", "fill"),
                border: listed(&borders, "borderId", "border"),
                number_format: sheet.number_format(format.parsed("numFmtId").unwrap_or(0)),
                based_on: format.parsed("xfId").and_then(|index| names.get(&index)).map(|&name| name.into()),
            }
        };
        let named =
            |entry: &Element| Some((entry.clone(), exact(bases.get(entry.parsed::<usize>("xfId")?)?)));
        let named = entries.iter().filter_map(named).collect();
        let formats = formats.iter().map(exact).collect();
        Ok(Self { named, formats, ..sheet })
    }

    pub fn number_format(&self, number: u32) -> NumberFormat {
        let built_in = Some(number).filter(|&number| number < FIRST_OWN_NUMBER_FORMAT);
        match self.codes.get(&number) {
            Some(code) => NumberFormat::Custom { code: code.clone(), number: built_in },
            None => NumberFormat::BuiltIn(built_in.unwrap_or(0)),
        }
    }
}
