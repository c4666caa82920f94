//! Writes a sheet's rows from the grid.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use itoa::Buffer as Digits;

use super::packer::Packer;
use super::refresh::Refresher;
use super::shared_strings::SharedStrings;
use super::styles::MergedStyles;
use super::table::TableExtent;
use crate::base::{Address, Span};
use crate::formats::FileFault;
use crate::formats::grid::formulas::FormulaPlace;
use crate::formats::grid::{Cell, Element, Filling, Formula, Sheet, Style, Value, escaped};
use crate::formats::xlsx::scan::columns_of;

/// The error values that Excel knows. Any other error value is written as text.
const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// The length in bytes of the pieces in which a long sheet is written. One is compressed while the next is being made.
const PIECE: usize = 1 << 19;

pub struct CellWriter<'a> {
    refresher: &'a Refresher<'a>,
    sheet: &'a str,
    table: Option<&'a TableExtent<'a>>,
    styles: &'a mut MergedStyles,
    texts: &'a mut SharedStrings,
    /// The index of the default format of each of the table's columns.
    usual: BTreeMap<u16, usize>,
    /// The index in the new workbook of each of the grid's styles that has been used so far.
    indexes: HashMap<u16, usize>,
    /// The index of each of the program's formats with one of the grid's styles laid over it.
    restyled: HashMap<(usize, u16), usize>,
}

impl<'a> CellWriter<'a> {
    pub fn new(
        refresher: &'a Refresher<'a>,
        sheet: &'a str,
        outline: &Element,
        styles: &'a mut MergedStyles,
        texts: &'a mut SharedStrings,
    ) -> Self {
        let usual = |&index: &u16| {
            let column = outline.listed("cols").find(|column| columns_of(column).contains(&index))?;
            Some((index, column.parsed("style")?))
        };
        let table = refresher.table_on(sheet);
        let usual = table.iter().flat_map(|table| table.columns).filter_map(usual).collect();
        Self {
            refresher,
            sheet,
            table,
            styles,
            texts,
            usual,
            indexes: HashMap::new(),
            restyled: HashMap::new(),
        }
    }

    /// Writes all the rows. `laid` holds the `row` elements that have a height or the like, or the program's formats.
    pub fn write(
        &mut self,
        sheet: &Sheet,
        mut laid: BTreeMap<u32, Element>,
        packer: &mut Packer,
    ) -> Result<(), FileFault> {
        for (&number, style) in &sheet.row_styles {
            let Some(format) = &style.original else { continue };
            let row = laid.entry(number).or_insert_with(|| Element::new("row"));
            row.set("s", self.styles.index(format));
            row.set("customFormat", 1);
        }
        let mut laid = laid.into_iter().peekable();
        let mut rows = sheet.rows.iter().peekable();
        let mut next_piece = || {
            let mut xml = String::new();
            while xml.len() < PIECE
                && let Some(number) =
                    laid.peek().map(|row| row.0).into_iter().chain(rows.peek().map(|row| row.number)).min()
            {
                let cells = rows.next_if(|row| row.number == number).map_or(&[][..], |row| &row.cells);
                let row =
                    laid.next_if(|row| row.0 == number).map_or_else(|| Element::new("row"), |row| row.1);
                if number <= Address::LAST.row {
                    self.write_row(number, row, cells, &mut xml);
                }
            }
            xml
        };
        let mut piece = next_piece();
        while piece.len() >= PIECE {
            let (packed, next) = rayon::join(|| packer.write(piece.as_bytes()), &mut next_piece);
            packed?;
            piece = next;
        }
        packer.write(piece.as_bytes())
    }

    fn write_row(&mut self, number: u32, mut row: Element, cells: &[Cell], xml: &mut String) {
        row.unset(&["spans"]);
        row.set("r", number + 1);
        row.write_opening(xml);
        let column_of = |cell: &Element| Some(Address::parse(cell.get("r")?)?.column);
        let mut laid = row.elements().filter_map(|cell| Some((column_of(cell)?, cell))).peekable();
        for cell in cells {
            while let Some((_, before)) = laid.next_if(|(column, _)| *column < cell.column) {
                before.write(xml);
            }
            match laid.next_if(|(column, _)| *column == cell.column) {
                // A formula that the program wrote is kept in place of the grid's cell.
                Some((_, ours)) if ours.child("f").is_some() => ours.write(xml),
                ours => {
                    let our_format = ours.and_then(|(_, it)| it.parsed("s"));
                    self.write_cell(Address::new(number, cell.column), cell, our_format, xml)
                }
            }
        }
        laid.for_each(|(_, after)| after.write(xml));
        xml.push_str("</row>");
    }

    fn format(&mut self, at: Address, cell: &Cell, ours: Option<usize>) -> usize {
        let style = cell.style.map(|index| (index, &self.refresher.grid.styles[usize::from(index)]));
        let is_in_table = self.table.is_some_and(|table| table.holds(at));
        let is_header = self.table.is_some_and(|table| at.row == table.header);
        let usual = if is_in_table { self.usual.get(&at.column).copied() } else { None };
        match (style, ours.or(usual)) {
            (Some((_, Style { original: Some(format), .. })), _)
                if is_header && self.table.is_some_and(|it| it.is_laid_out) =>
            {
                self.styles.index(format)
            }
            (Some((index, style)), Some(ours)) if is_in_table && !is_header => {
                *self.restyled.entry((ours, index)).or_insert_with(|| self.styles.marked(ours, style))
            }
            (_, Some(ours)) => ours,
            (Some((index, Style { original: Some(format), .. })), None) => {
                *self.indexes.entry(index).or_insert_with(|| self.styles.index(format))
            }
            _ => 0,
        }
    }

    fn write_cell(&mut self, at: Address, cell: &Cell, ours: Option<usize>, xml: &mut String) {
        let format = self.format(at, cell, ours);
        let style = cell.style.map(|index| &self.refresher.grid.styles[usize::from(index)]);
        let formula = cell.formula.as_deref();
        xml.push_str("<c r=\"");
        Address::push_letters(xml, at.column);
        xml.extend([Digits::new().format(at.row + 1), "\" s=\"", Digits::new().format(format), "\""]);
        // Writing to a String can't fail.
        if let Some(Formula { filling: Filling::Block { spill: Some(number), .. }, .. }) = formula {
            let _ = write!(xml, " cm=\"{number}\"");
        }
        if let (Value::Error(_), Some(Style { embedded: Some(number), .. })) = (&cell.value, style) {
            let _ = write!(xml, " vm=\"{number}\"");
        }
        let (kind, value) = self.value(cell, style);
        if !kind.is_empty() {
            xml.extend([" t=\"", kind, "\""]);
        }
        xml.push('>');
        if let Some(formula) = formula {
            let text = self.refresher.grown(&formula.text, self.sheet, FormulaPlace::Cell(at));
            formula_element(&text, &formula.filling, at).inspect(|element| element.write(xml));
        }
        match value {
            StoredValue::Nothing => {}
            StoredValue::Number(number) => push_number(xml, number),
            StoredValue::Text(text) => Element::new("v").with_text(text).write(xml),
        }
        xml.push_str("</c>");
    }

    /// Returns a cell's `t` (type) attribute and the value to store. Text is only ever written as text, so `=1+1` stays
    /// those four characters.
    fn value(&mut self, cell: &Cell, style: Option<&Style>) -> (&'static str, StoredValue) {
        let has_formula = cell.formula.is_some();
        match &cell.value {
            Value::Empty if has_formula => ("str", StoredValue::Text(String::new())),
            Value::Empty | Value::Uncalculated => ("", StoredValue::Nothing),
            Value::Number(number) | Value::Percent(number) => ("", StoredValue::Number(*number)),
            Value::Date(days) => {
                ("", StoredValue::Number(Value::stored_days(*days, self.refresher.grid.counts_from_1904())))
            }
            Value::Bool(truth) => ("b", StoredValue::Number(u8::from(*truth).into())),
            Value::Error(error) if ERRORS.contains(&&**error) => ("e", StoredValue::Text(error.to_string())),
            Value::Text(text) | Value::Error(text) if has_formula => {
                ("str", StoredValue::Text(escaped(text)))
            }
            Value::Text(text) | Value::Error(text) => {
                let index = match style.and_then(|style| style.runs.as_deref()) {
                    Some(runs) if runs.plain_text() == **text => self.texts.rich(runs, self.styles),
                    _ => self.texts.plain(text),
                };
                ("s", StoredValue::Number(index as f64))
            }
        }
    }
}

enum StoredValue {
    Nothing,
    Number(f64),
    Text(String),
}

/// Appends a `v` element with the fewest digits that read back as the same number.
fn push_number(xml: &mut String, number: f64) {
    xml.push_str("<v>");
    match number.abs() {
        0.0..1e15 if number.fract() == 0.0 => xml.push_str(Digits::new().format(number as i64)),
        1e-5..1e15 => xml.push_str(&number.to_string()),
        _ => xml.push_str(&format!("{number:E}")),
    }
    xml.push_str("</v>");
}

/// Returns the `f` element for a formula in the cell `first`. A formula's block moves with its first cell.
fn formula_element(text: &str, filling: &Filling, first: Address) -> Option<Element> {
    let moved = |old: &Span| {
        let row = first.row + old.last.row - old.first.row;
        let column = first.column + (old.last.column - old.first.column);
        Span { first, last: Address::checked(row, column).unwrap_or(first) }
    };
    let plain = Element::new("f").with_text(text);
    match filling {
        Filling::Itself => Some(plain),
        Filling::Block { cells, .. } => Some(plain.with("t", "array").with("ref", moved(cells))),
        Filling::DataTable { cells, inputs } => {
            Some(Element { attributes: inputs.clone(), ..plain }.with("ref", moved(cells)))
        }
        Filling::Nothing => None,
    }
}
