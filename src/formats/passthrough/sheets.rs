//! Writes each sheet: the referee's as it was, and the program's with what the referee has added to it.

use std::collections::BTreeMap;

use super::cells::CellWriter;
use super::notes::{Notes, has_the_referees_notes, shapes_of};
use super::packer::{LinkTarget, Packer, PartLinks, RELATIONS};
use super::refresh::Refresher;
use super::shared_strings::SharedStrings;
use super::source::PartSource;
use super::styles::MergedStyles;
use super::{outline, table_layout};
use crate::base::Address;
use crate::formats::grid::{DECLARATION, Element, OriginalSheet, Sheet, Value};
use crate::formats::xlsx::relationships::Relationship;
use crate::formats::xlsx::rows::CellCursor;
use crate::formats::xlsx::scan::span_of;
use crate::formats::{FileFault, xml};

pub struct Joiner<'a> {
    pub ours: PartSource<'a>,
    pub theirs: PartSource<'a>,
    pub refresher: Refresher<'a>,
    pub styles: MergedStyles,
    pub texts: SharedStrings,
    pub packer: Packer,
}

/// The kinds of part that must be rewritten rather than copied, as they hold style indexes, formulas or cached figures.
const REVISED: [&str; 10] = [
    "table",
    "pivotTable",
    "pivotCacheDefinition",
    "queryTable",
    "namedSheetView",
    "chart",
    "chartEx",
    "drawing",
    "ctrlProp",
    "comments",
];

/// Makes the referee's XML for `sheet` fit the new workbook, by updating its style indexes, names and ranges.
fn adopt(element: &mut Element, sheet: &str, styles: &mut MergedStyles, refresher: &Refresher) {
    element.walk_mut(&mut |part| {
        styles.adopt(part);
        refresher.refresh(part, sheet);
    });
}

/// Returns the XML that goes before a sheet's rows, and the XML that goes after them.
fn around_rows(outline: &Element) -> [String; 2] {
    let mut halves = [DECLARATION.into(), String::new()];
    let mut side = 0;
    outline.write_opening(&mut halves[0]);
    for part in outline.elements() {
        if part.kind() == "sheetData" && side == 0 {
            halves[0].push_str("<sheetData>");
            halves[1].push_str("</sheetData>");
            side = 1;
        } else {
            part.write(&mut halves[side]);
        }
    }
    halves[1].extend(["</", &outline.name, ">"]);
    halves
}

impl Joiner<'_> {
    /// Copies every part that the sheets and the workbook have referred to so far.
    pub fn copy_queued(&mut self) -> Result<(), FileFault> {
        let Self { ours, theirs, refresher, styles, packer, .. } = self;
        ours.copy_queued(packer, |_, _, _| None)?;
        theirs.copy_queued(packer, |wanted, package, related| {
            for link in related.iter_mut().filter(|link| link.target.starts_with('#')) {
                link.target = refresher.followed(&link.target, &wanted.sheet);
            }
            let mut root = match wanted.kind.as_str() {
                "vmlDrawing" if !refresher.grid.renamings.is_empty() => package.shapes(&wanted.part).ok()?,
                kind => REVISED.contains(&kind).then(|| package.tree(&wanted.part).ok())??,
            };
            adopt(&mut root, &wanted.sheet, styles, refresher);
            Some(root)
        })
    }

    /// Copies a sheet that the program draws by itself, such as the Overview or the Map, from the fresh workbook.
    pub fn copy_our_sheet(&mut self, fresh: &str, name: &str) -> Result<(), FileFault> {
        let related = self.ours.package.relations(fresh)?;
        let mut rels = PartLinks::new(name);
        self.ours.keep(&related, "", &mut rels, &mut self.packer);
        self.packer.add(name, self.ours.fresh_sheet(fresh)?)?;
        self.packer.add_references(rels)
    }

    pub fn copy_their_sheet(
        &mut self,
        sheet: &Sheet,
        original: &OriginalSheet,
        name: &str,
    ) -> Result<(), FileFault> {
        let Self { theirs, refresher, styles, texts, packer, .. } = self;
        let mut outline = original.outline.clone();
        let mut rels = PartLinks::new(name);
        adopt(&mut outline, &sheet.name, styles, refresher);
        let related = theirs.package.relations(&original.part)?;
        theirs.keep(&related, &sheet.name, &mut rels, packer);
        texts.read_theirs(theirs, styles)?;

        let [mut xml, after] = around_rows(&outline);
        let mut cursor = CellCursor::default();
        packer.begin(name)?;
        theirs.package.each_in(&original.part, "sheetData", |mut row| {
            adopt(&mut row, &sheet.name, styles, refresher);
            cursor.enter_row(row.parsed("r"));
            for cell in row.elements_mut().filter(|cell| cell.kind() == "c") {
                let at = cursor.enter_cell(cell.get("r").and_then(Address::parse));
                if sheet.row(at.row).is_some_and(|row| *row.value(at.column) == Value::Uncalculated) {
                    cell.take(&["v", "is"]);
                    cell.unset(&["t", "vm"]);
                } else if cell.get("t") == Some("s")
                    && let Some(value) = cell.child_mut("v")
                    && let Ok(old) = value.text().trim().parse()
                {
                    value.set_text(texts.their_index(old));
                }
            }
            row.write(&mut xml);
            packer.drain(&mut xml)
        })?;
        packer.write((xml + &after).as_bytes())?;
        packer.add_references(rels)
    }

    /// Writes a sheet from the grid's cells: a table, a sheet from a file that is not xlsx, or one that `redo` changed.
    pub fn sheet_from_grid(&mut self, sheet: &Sheet, fresh: &str, name: &str) -> Result<(), FileFault> {
        let table = self.refresher.table_on(&sheet.name);
        let mut rels = PartLinks::new(name);
        let mut ours = xml::tree(self.ours.fresh_sheet(fresh)?.as_bytes())?;
        let our_related = self.ours.package.relations(fresh)?;
        let our_shapes = shapes_of(&ours, &our_related);
        let mut laid =
            by_number(ours.child_mut("sheetData").map(|rows| rows.take(&["row"])).unwrap_or_default());
        let written = ours.child("dimension").and_then(span_of).map(|span| span.last).unwrap_or_default();
        ours.take(&["legacyDrawing"]);

        let (mut outline, related) = match &sheet.original {
            Some(original) => (original.outline.clone(), self.theirs.package.relations(&original.part)?),
            None => (Element::default(), Vec::new()),
        };
        let shapes = shapes_of(&outline, &related);
        let old_links = outline.take(&["hyperlinks", "legacyDrawing"]);
        if let Some(table) = table {
            outline::leave_theirs(&mut outline, table);
        }
        adopt(&mut outline, &sheet.name, &mut self.styles, &self.refresher);
        let mut outline = match (&sheet.original, table) {
            (None, _) => ours,
            (Some(_), Some(table)) => {
                table_layout::settle(&mut outline, &mut ours, table, &self.refresher);
                outline::joined(outline, ours, table, &mut self.styles)
            }
            (Some(original), None) => {
                laid = self.empty_rows(original)?;
                outline
            }
        };
        if let Some(table) = table {
            table_layout::lay_rows(&mut laid, sheet, table, &outline);
        }
        let is_made_anew = |relation: &&Relationship| match relation.kind() {
            "printerSettings" => table.is_some_and(|table| !table.is_laid_out),
            "hyperlink" | "comments" | "threadedComment" => true,
            _ => shapes.is_some_and(|it| it.id == relation.id),
        };
        let kept: Vec<Relationship> = related.iter().filter(|it| !is_made_anew(it)).cloned().collect();
        self.theirs.keep(&kept, &sheet.name, &mut rels, &mut self.packer);

        let our_words = table.map_or(&[][..], |table| &table.notes);
        let legacy = if has_the_referees_notes(sheet, our_words) {
            let our_notes = Notes::read(&mut self.ours.package, our_shapes, &our_related)?;
            let their_notes = Notes::read(&mut self.theirs.package, shapes, &related)?;
            self.add_notes(
                Notes::joined(our_notes, their_notes, sheet, our_words),
                shapes,
                &sheet.name,
                &mut rels,
            )?
        } else {
            self.copy_our_notes(our_shapes, &our_related, &mut rels)
        };
        let links = outline::hyperlinks(sheet, &old_links, &related, &mut rels);
        outline = outline.with("xmlns:r", RELATIONS).with_children(legacy.into_iter().chain(links));
        outline::complete(&mut outline, sheet, written);

        let [before, after] = around_rows(&outline);
        self.packer.add(name, before)?;
        let mut writer =
            CellWriter::new(&self.refresher, &sheet.name, &outline, &mut self.styles, &mut self.texts);
        writer.write(sheet, laid, &mut self.packer)?;
        self.packer.write(after.as_bytes())?;
        self.packer.add_references(rels)
    }

    /// Returns the original sheet's `row` elements by number, with their heights and grouping but without their cells.
    fn empty_rows(&mut self, original: &OriginalSheet) -> Result<BTreeMap<u32, Element>, FileFault> {
        let mut rows = Vec::new();
        self.theirs.package.each_in(&original.part, "sheetData", |row| {
            let mut row = Element { children: Vec::new(), ..row };
            self.styles.adopt(&mut row);
            rows.push(row);
            Ok(())
        })?;
        Ok(by_number(rows))
    }

    /// Has the parts that hold the fresh sheet's notes copied unread. Returns the `legacyDrawing`, if there are any.
    fn copy_our_notes(
        &mut self,
        shapes: Option<&Relationship>,
        related: &[Relationship],
        rels: &mut PartLinks,
    ) -> Option<Element> {
        let mut copy = |relation: &Relationship| {
            let name = self.ours.queue(relation, "", &mut self.packer)?;
            Some(rels.add(&relation.address, LinkTarget::Part(&name)))
        };
        copy(related.iter().find(|relation| relation.kind() == "comments")?);
        Some(Element::new("legacyDrawing").with("r:id", copy(shapes?)?))
    }

    /// Writes the notes' parts, with any pictures that `old_shapes` refers to. Returns the `legacyDrawing`, if needed.
    fn add_notes(
        &mut self,
        Notes { comments, shapes, threads }: Notes,
        old_shapes: Option<&Relationship>,
        sheet: &str,
        rels: &mut PartLinks,
    ) -> Result<Option<Element>, FileFault> {
        const OFFICE: &str = "application/vnd.openxmlformats-officedocument";
        let Self { theirs, refresher, styles, packer, .. } = self;
        let mut add = |mut root: Element, like: &str, content_type: &str, address: &str| {
            let name = packer.name(like, content_type);
            adopt(&mut root, sheet, styles, refresher);
            packer.add(&name, root.to_xml())?;
            Ok::<_, FileFault>((rels.add(address, LinkTarget::Part(&name)), name))
        };
        if let Some(root) = comments {
            let content_type = format!("{OFFICE}.spreadsheetml.comments+xml");
            add(root, "xl/comments1.xml", &content_type, &format!("{RELATIONS}/comments"))?;
        }
        if let Some(root) = threads {
            let address = "http://schemas.microsoft.com/office/2017/10/relationships/threadedComment";
            let content_type = "application/vnd.ms-excel.threadedcomments+xml";
            add(root, "xl/threadedComments/threadedComment1.xml", content_type, address)?;
        }
        let Some(root) = shapes else { return Ok(None) };
        let old_part = old_shapes.and_then(|it| it.part.as_ref());
        let mut pictures = old_part.map_or(Ok(Vec::new()), |part| theirs.package.relations(part))?;
        let is_used = |id: &str| root.walk().flat_map(|it| &it.attributes).any(|(_, value)| value == id);
        pictures.retain(|picture| is_used(&picture.id));
        let address = format!("{RELATIONS}/vmlDrawing");
        let (id, name) = add(root, "xl/drawings/vmlDrawing1.vml", &format!("{OFFICE}.vmlDrawing"), &address)?;
        let mut of_shapes = PartLinks::new(&name);
        theirs.keep(&pictures, sheet, &mut of_shapes, packer);
        packer.add_references(of_shapes)?;
        Ok(Some(Element::new("legacyDrawing").with("r:id", id)))
    }
}

fn by_number(rows: Vec<Element>) -> BTreeMap<u32, Element> {
    let mut cursor = CellCursor::default();
    rows.into_iter().map(|row| (cursor.enter_row(row.parsed("r")), row)).collect()
}
