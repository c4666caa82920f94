//! Scans a sheet's rows for what calamine doesn't read, or misreads: formulas, heights and rich text. The scan also
//! counts the rows, and so finds an oversized sheet before its cells have been read.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::{Address, Span};
use crate::formats::FileFault;
use crate::formats::grid::formulas::Draggable;
use crate::formats::grid::{Element, Filling, Formula, RowLayout};
use crate::formats::xml::{Tag, TreeBuilder, XmlEvent};

/// The shared strings whose formatting changes midway, by their indexes in the workbook's list.
pub type RichTexts = HashMap<usize, Arc<Element>>;

/// Tracks the position of the current row and cell, since their XML may leave the address out.
#[derive(Default)]
pub struct CellCursor {
    row: Option<u32>,
    column: Option<u16>,
}

impl CellCursor {
    pub fn enter_row(&mut self, number: Option<u32>) -> u32 {
        let next = self.row.map_or(0, |row| row.saturating_add(1));
        let row = number.map_or(next, |number| number.saturating_sub(1)).min(Address::LAST.row);
        *self = Self { row: Some(row), column: None };
        row
    }

    pub fn enter_cell(&mut self, address: Option<Address>) -> Address {
        let next = self.column.map_or(0, |column| (column + 1).min(Address::LAST.column));
        let address = address.unwrap_or(Address::new(self.row.unwrap_or(0), next));
        self.column = Some(address.column);
        address
    }
}

#[derive(Default)]
pub struct RowScan {
    pub filled: usize,
    pub last_filled: u32,
    pub grouped: usize,
    pub layouts: BTreeMap<u32, RowLayout>,
    /// The styles of whole rows, by row, as indexes into the workbook's styles.
    pub styles: BTreeMap<u32, usize>,
    /// Each formula, with its cell and whether the file has a saved result for it.
    pub formulas: Vec<(Address, Formula, bool)>,
    pub runs: Vec<(Address, Arc<Element>)>,
    pub embedded: Vec<(Address, u32)>,
    cursor: CellCursor,
    is_row_filled: bool,
    cell: OpenCell,
    /// Each shared (dragged) formula, by its `si` id.
    drags: HashMap<String, Draggable>,
    /// The other cells of shared formulas, as indexes in `formulas` with their ids. One may precede the first cell.
    dragged_to: Vec<(usize, String)>,
    /// The blocks that array formulas and data tables fill, by their first columns.
    blocks: BTreeMap<u16, Span>,
}

#[derive(Default)]
struct OpenCell {
    at: Address,
    is_shared_text: bool,
    is_text_result: bool,
    spill: Option<u32>,
    is_in_value: bool,
    has_value: bool,
    /// The builder for the cell's formula or inline string, while that element is being read.
    builder: Option<TreeBuilder>,
    formula: Option<Element>,
}

/// Returns the custom width or height of a column or row, if it has one.
pub fn size(line: &Element, attribute: &str, is_custom: &str) -> Option<f64> {
    line.parsed(attribute).filter(|size| line.is_set(is_custom) && (0.0..500.0).contains(size))
}

impl RowScan {
    /// Takes the next XML event from inside `sheetData`.
    pub fn visit(&mut self, event: &XmlEvent, rich: &RichTexts) -> Result<(), FileFault> {
        if let XmlEvent::Open("f" | "is", _) = event {
            self.cell.builder.get_or_insert_default();
        }
        if let Some(builder) = &mut self.cell.builder {
            builder.feed(event)?;
            if let Some(element) = builder.root.take() {
                self.finish_element(element);
            }
            return Ok(());
        }
        match *event {
            XmlEvent::Open("row", tag) => self.open_row(tag)?,
            XmlEvent::Open("c", tag) => self.open_cell(tag),
            XmlEvent::Open("v", _) => (self.is_row_filled, self.cell.is_in_value) = (true, true),
            XmlEvent::Text(text) if self.cell.is_in_value => {
                self.cell.has_value = true;
                let is_wanted = self.cell.is_shared_text && !rich.is_empty();
                let runs = is_wanted.then(|| rich.get(&text.trim().parse().ok()?)).flatten();
                self.runs.extend(runs.map(|runs| (self.cell.at, Arc::clone(runs))));
            }
            XmlEvent::Close("v") => {
                // A formula's text result may be empty, and still counts as a saved result.
                self.cell.has_value |= self.cell.is_text_result;
                self.cell.is_in_value = false;
            }
            XmlEvent::Close("c") => self.close_cell(),
            XmlEvent::Close("row") if std::mem::take(&mut self.is_row_filled) => {
                self.filled += 1;
                self.last_filled = self.cell.at.row;
            }
            _ => {}
        }
        Ok(())
    }

    /// Passes over the cells of the row that has just opened, if they hold only the plain values that calamine reads. Nearly
    /// all rows do. `ahead` is the XML after the row's opening tag, and the number of bytes passed over is returned.
    pub fn skip_plain_cells(&mut self, ahead: &[u8]) -> usize {
        if !self.blocks.is_empty() || self.cell.builder.is_some() {
            return 0;
        }
        let mut has_value = false;
        for at in memchr::memchr2_iter(b'<', b'm', ahead) {
            match ahead[at..] {
                [b'<', b'c', b' ' | b'>' | b'/', ..] | [b'<', b'/', b'c' | b'v', b'>', ..] => {}
                [b'<', b'v', b'>', ..] => has_value = true,
                [b'<', b'/', b'r', b'o', b'w', b'>', ..] => {
                    self.is_row_filled = has_value;
                    self.cell.at = self.cursor.enter_cell(None);
                    return at;
                }
                // Any other element, and the attributes `cm` and `vm`, have to be read.
                _ => break,
            }
        }
        0
    }

    fn open_row(&mut self, tag: Tag) -> Result<(), FileFault> {
        let mut number = None;
        let mut is_unusual = false;
        tag.each(|name, value| match name {
            "r" => number = value.parse().ok(),
            _ => is_unusual |= ["ht", "hidden", "s", "outlineLevel", "collapsed"].contains(&name),
        });
        let number = self.cursor.enter_row(number);
        if is_unusual {
            let row = tag.element()?;
            let layout = RowLayout {
                height: size(&row, "ht", "customHeight"),
                is_hidden: row.is_set("hidden"),
                level: row.parsed("outlineLevel").unwrap_or(0).min(7),
                is_collapsed: row.is_set("collapsed"),
            };
            self.layouts.extend((layout != RowLayout::default()).then_some((number, layout)));
            if row.is_set("customFormat") {
                self.styles.extend(row.parsed("s").map(|style: usize| (number, style)));
            }
            self.grouped += usize::from(layout.level > 0);
        }
        Ok(())
    }

    fn open_cell(&mut self, tag: Tag) {
        let mut cell = OpenCell::default();
        let mut address = None;
        let mut embedded = None;
        tag.each(|name, value| match name {
            "r" => address = Address::parse(value),
            "t" => (cell.is_shared_text, cell.is_text_result) = (value == "s", value == "str"),
            "cm" => cell.spill = value.parse().ok(),
            "vm" => embedded = value.parse().ok(),
            _ => {}
        });
        cell.at = self.cursor.enter_cell(address);
        self.embedded.extend(embedded.map(|number: u32| (cell.at, number)));
        self.cell = cell;
    }

    fn finish_element(&mut self, element: Element) {
        self.cell.builder = None;
        if element.kind() == "f" {
            self.cell.formula = Some(element);
        } else {
            (self.is_row_filled, self.cell.has_value) = (true, true);
            self.runs.extend(is_rich(&element).then(|| (self.cell.at, Arc::new(element))));
        }
    }

    fn close_cell(&mut self) {
        let OpenCell { at, has_value, .. } = self.cell;
        let formula = self.cell.formula.take().and_then(|written| self.formula(written));
        let filled = || Formula { text: String::new(), filling: Filling::Nothing };
        let formula = formula.or_else(|| self.is_in_a_block(at).then(filled));
        self.blocks
            .extend(formula.as_ref().and_then(Formula::block).map(|block| (block.first.column, block)));
        self.formulas.extend(formula.map(|formula| (at, formula, has_value)));
    }

    fn formula(&mut self, mut written: Element) -> Option<Formula> {
        let at = self.cell.at;
        let text = written.text();
        let cells = written.get("ref").and_then(Span::parse).unwrap_or(Span { first: at, last: at });
        let filling = match (written.get("t"), written.get("si")) {
            (Some("shared"), Some(drag)) if text.is_empty() => {
                self.dragged_to.push((self.formulas.len(), drag.into()));
                Filling::Itself
            }
            (Some("dataTable"), _) => {
                written.unset(&["ref"]);
                Filling::DataTable { cells, inputs: written.attributes }
            }
            _ if text.is_empty() => return None,
            (Some("array"), _) => Filling::Block { cells, spill: self.cell.spill },
            (_, drag) => {
                self.drags.extend(drag.map(|drag| (drag.into(), Draggable::new(&text, at))));
                Filling::Itself
            }
        };
        Some(Formula { text, filling })
    }

    fn is_in_a_block(&mut self, at: Address) -> bool {
        while let Some((&column, &block)) = self.blocks.range(..=at.column).next_back() {
            if block.last.row >= at.row {
                return block.holds(at);
            }
            self.blocks.remove(&column);
        }
        false
    }

    /// Writes out the formula of each cell that only refers to a shared formula, and drops any that has no source.
    pub fn finish(&mut self) {
        for (index, drag) in &self.dragged_to {
            if let Some((at, formula, _)) = self.formulas.get_mut(*index)
                && let Some(first) = self.drags.get(drag)
            {
                formula.text = first.to(*at);
            }
        }
        self.formulas
            .retain(|(_, formula, _)| !formula.text.is_empty() || formula.filling != Filling::Itself);
    }
}

/// Whether a string has formatted runs or a phonetic guide, and so is more than plain text.
pub fn is_rich(text: &Element) -> bool {
    text.elements().any(|part| ["r", "rPh"].contains(&part.kind()))
}
