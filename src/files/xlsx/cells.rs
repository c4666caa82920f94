//! A sheet's values and formulas, from calamine.

use std::io::Cursor;
use std::sync::atomic::{AtomicBool, Ordering};

use calamine::{DataRef, Xlsx};

use super::contents::points_outside;
use super::styles::Palette;
use super::survey::Survey;
use crate::files::block;
use crate::files::file_fault::FileFault;
use crate::grid::{Address, Cell, Formula, Row, Sheet, Span, Value};

pub type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn address((row, column): (u32, u32)) -> Result<Address, FileFault> {
    Address::checked(row, column).ok_or(FileFault::Damaged)
}

/// Stops early once `is_refused` is set, since nobody will look at the rest.
pub fn read(
    workbook: &mut Workbook,
    name: &str,
    palette: &mut Palette,
    is_refused: &AtomicBool,
) -> Result<Vec<Row>, FileFault> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    if palette.styles.is_empty() {
        *palette = Palette::of(cells.styles());
    }
    let (mut sheet, mut row) = (Sheet::default(), Row::default());
    while let Some((cell, style)) =
        cells.next_cell_with_style_id()?.filter(|_| !is_refused.load(Ordering::Relaxed))
    {
        let at = address(cell.get_position())?;
        let value = match cell.get_value() {
            DataRef::Empty if !palette.shows_when_blank(style) => continue,
            DataRef::SharedString(text) => Value::text(*text),
            &DataRef::Float(share) if share.is_finite() && palette.is_percent(style) => Value::Percent(share),
            value => block::value(&value.clone().into()),
        };
        if at.row != row.number {
            sheet.take_cells(&mut row);
            row.number = at.row;
        }
        row.cells.push(Cell { style: palette.place(style), ..Cell::new(at.column, value) });
    }
    sheet.take_cells(&mut row);
    Ok(sheet.rows)
}

/// A second pass, since calamine gives a cell's style or its formula but not both.
pub fn read_formulas(workbook: &mut Workbook, survey: &mut Survey) -> Result<(), FileFault> {
    let mut cells = workbook.worksheet_cells_reader(&survey.sheet.name)?;
    let (mut arrays, mut found) = (Vec::<Span>::new(), Sheet::default());
    while let Some(cell) = cells.next_cell_with_formula()? {
        let (at, Some(text)) = (address(cell.pos)?, cell.formula.filter(|text| !text.is_empty())) else {
            continue;
        };
        let (read, array) = (found.cell_mut(at), survey.arrays.get(&at).copied());
        if cell.value == DataRef::Empty {
            read.value = Value::Uncalculated;
        }
        arrays.retain(|span| span.last.row >= at.row);
        if points_outside(&text) {
            survey
                .left_behind
                .insert("formulas that use Excel tables or other workbooks (their values are kept)");
        } else if !arrays.iter().any(|span| span.holds(at)) {
            read.formula = Some(Box::new(Formula { text, array }));
        }
        arrays.extend(array);
    }
    for Row { number, cells } in found.rows {
        for Cell { column, value, formula, .. } in cells {
            let cell = survey.sheet.cell_mut(Address::new(number, column));
            cell.formula = formula;
            if value == Value::Uncalculated {
                cell.value = value;
            }
        }
    }
    Ok(())
}
