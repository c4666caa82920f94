//! Reads ods. calamine reads its sheets as solid blocks, so they are measured first; the same
//! pass finds the notes and percent cells.

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{Ods, Reader};

use super::xml::{Piece, Tag};
use super::{Package, Refusal, block};
use crate::grid::{Address, Grid, MOST_ROWS, Sheet, Span, Value};

/// In all the sheets' blocks together. calamine takes about 60 bytes for each.
const MOST_CELLS: u64 = 6_000_000;

pub fn read(mut package: Package) -> Result<Grid, Refusal> {
    package.walk("META-INF/manifest.xml", |piece| match piece {
        Piece::Open("encryption-data", _) => Err(Refusal::Password),
        _ => Ok(()),
    })?;
    let mut survey = Survey::default();
    package.walk("content.xml", |piece| survey.visit(piece))?;
    if !survey.is_spreadsheet {
        return Err(Refusal::NotAWorkbook);
    }
    package.check_sizes(|_| true)?;

    let mut workbook = Ods::new(Cursor::new(package.bytes))?;
    let mut grid = Grid::default();
    for Measured { mut sheet, percents, uncalculated, formulas, left_behind, .. } in survey.sheets {
        let block = workbook.worksheet_range(&sheet.name)?;
        block::fill(&mut sheet, &block)?;
        for cell in percents.iter().flat_map(|span| span.cells()) {
            let value = &mut sheet.cell_mut(cell).value;
            if let Value::Number(share) = *value {
                *value = Value::Percent(share);
            }
        }
        for cell in uncalculated.iter().flat_map(|span| span.cells()) {
            sheet.cell_mut(cell).value = Value::Uncalculated;
        }
        sheet.unread_formulas = formulas;
        sheet.is_hidden = block::is_hidden(workbook.sheets_metadata(), &sheet.name);
        grid.left_behind.extend(left_behind.into_iter().map(|thing| (Some(sheet.name.clone()), thing)));
        grid.sheets.push(sheet);
    }
    grid.hides_looks = true;
    Ok(grid)
}

#[derive(Default)]
struct Measured {
    sheet: Sheet,
    percents: Vec<Span>,
    uncalculated: Vec<Span>,
    formulas: Vec<Address>,
    left_behind: BTreeSet<&'static str>,
    filled_rows: u64,
    /// The block from A1 that holds every filled cell.
    rows: u64,
    columns: u64,
}

#[derive(Default)]
struct Survey {
    is_spreadsheet: bool,
    sheets: Vec<Measured>,
    cells_in_earlier_sheets: u64,
    /// A run of equal rows or cells is stored once: these are where it starts and its length.
    row: (u64, u64),
    column: (u64, u64),
    is_row_filled: bool,
    /// The note being read, and whether the pass is in one of its paragraphs.
    note: Option<(String, bool)>,
    /// How deep the pass is in a drawing, whose own tables and text are not the sheet's.
    drawing_depth: usize,
}

impl Survey {
    fn visit(&mut self, piece: Piece) -> Result<(), Refusal> {
        let repeats = |tag: Tag, name| tag.parsed::<u32>(name).map_or(1, u64::from);
        match piece {
            Piece::Open(..) if self.drawing_depth > 0 => self.drawing_depth += 1,
            Piece::Close(_) if self.drawing_depth > 0 => self.drawing_depth -= 1,
            Piece::Open("frame" | "custom-shape" | "control", _) => {
                self.drawing_depth = 1;
                self.sheets
                    .iter_mut()
                    .next_back()
                    .into_iter()
                    .for_each(|sheet| sheet.left_behind.extend(["charts or pictures"]));
            }
            Piece::Open("spreadsheet", _) => self.is_spreadsheet = true,
            Piece::Open("table", tag) => {
                self.cells_in_earlier_sheets +=
                    self.sheets.last().map_or(0, |sheet| sheet.rows * sheet.columns);
                self.sheets.push(Measured {
                    sheet: Sheet::new(&tag.get("name").unwrap_or_default()),
                    ..Measured::default()
                });
                self.row = (0, 0);
            }
            Piece::Open("table-row", tag) => {
                self.row = (self.row.0 + self.row.1, repeats(tag, "number-rows-repeated"));
                (self.column, self.is_row_filled) = ((0, 0), false);
            }
            Piece::Open("table-cell" | "covered-table-cell", tag) => {
                self.column = (self.column.0 + self.column.1, repeats(tag, "number-columns-repeated"));
                self.measure(tag)?;
            }
            Piece::Open("annotation", _) => self.note = Some((String::new(), false)),
            Piece::Close("annotation") => {
                let cell = Address::checked(self.row.0, self.column.0);
                if let (Some((note, _)), Some(cell), Some(measured)) =
                    (self.note.take(), cell, self.sheets.last_mut())
                {
                    measured.sheet.notes.insert(cell, note.trim_end().into());
                }
            }
            piece => {
                self.note.iter_mut().for_each(|(note, is_in_text)| add_to_note(note, is_in_text, &piece))
            }
        }
        Ok(())
    }

    fn measure(&mut self, cell: Tag) -> Result<(), Refusal> {
        let (kind, has_formula) = (cell.get("value-type"), cell.get("formula").is_some());
        let has_value = kind.is_some()
            || ["value", "string-value", "date-value", "time-value", "boolean-value"]
                .iter()
                .any(|name| cell.get(name).is_some());
        let Some(measured) = self.sheets.last_mut().filter(|_| has_value || has_formula) else {
            return Ok(());
        };
        let (rows, columns) = (self.row.0 + self.row.1, self.column.0 + self.column.1);
        let corners = Address::checked(self.row.0, self.column.0)
            .zip(Address::checked(rows.wrapping_sub(1), columns.wrapping_sub(1)));
        let span = corners.map(|(first, last)| Span { first, last }).ok_or(Refusal::Damaged)?;
        if !std::mem::replace(&mut self.is_row_filled, true) {
            measured.filled_rows += self.row.1;
        }
        (measured.rows, measured.columns) = (rows, columns.max(measured.columns));
        if measured.filled_rows > MOST_ROWS as u64 {
            return Err(Refusal::TooManyRows { sheet: measured.sheet.name.clone() });
        } else if self.cells_in_earlier_sheets + measured.rows * measured.columns > MOST_CELLS {
            return Err(Refusal::StrayCell { sheet: measured.sheet.name.clone(), cell: span.last });
        }
        measured.formulas.extend(has_formula.then_some(span.first));
        match kind.as_deref() {
            Some("percentage") => measured.percents.push(span),
            // LibreOffice also gives no type to a formula whose result is empty text.
            None if !has_value && cell.get("formula").is_some_and(|formula| !formula.contains("\"\"")) => {
                measured.uncalculated.push(span)
            }
            _ => {}
        }
        Ok(())
    }
}

fn add_to_note(note: &mut String, is_in_text: &mut bool, piece: &Piece) {
    match *piece {
        Piece::Open("p", _) => *is_in_text = true,
        Piece::Close("p") => {
            *is_in_text = false;
            note.push('\n');
        }
        Piece::Open("line-break", _) => note.push('\n'),
        Piece::Open("tab", _) => note.push('\t'),
        Piece::Open("s", tag) => note.push_str(&" ".repeat(tag.parsed::<u8>("c").map_or(1, usize::from))),
        Piece::Text(text) if *is_in_text => note.push_str(text),
        _ => {}
    }
}
