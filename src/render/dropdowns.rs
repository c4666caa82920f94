//! Adds a dropdown to every cell that takes a value from a list. In the referee's workbook, a dropdown of
//! names grows as rows are added to the sheet that lists them.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{DataValidation, DataValidationErrorStyle, Formula, Worksheet, XlsxError};

use super::cells::column_range;
use crate::base::Address;
use crate::formats::grid::OUR_MARK;
use crate::tables::schema::{Choices, RowOrder, TabGroup};
use crate::tables::{OutputBook, TableArea};

/// The number of rows below a table that its dropdowns and highlights also cover.
const SPARE_ROWS: u32 = 1_000;

/// Returns the first and last row that a table's dropdowns and highlights cover.
pub fn reach(area: &TableArea) -> (u32, u32) {
    (area.header + 1, (area.last + SPARE_ROWS).min(Address::LAST.row))
}

pub fn add(page: &mut Worksheet, area: &TableArea, book: &OutputBook) -> Result<(), XlsxError> {
    if area.schema.group == TabGroup::Record {
        return Ok(());
    }
    let (first, last) = reach(area);
    for (place, column) in area.declared() {
        if let Some(mut dropdown) = dropdown(&column.kind.choices, book)? {
            // Orders and Purchases take loose spellings and whole lines, so their lists only suggest.
            if area.schema.order == RowOrder::ByOwner {
                dropdown = dropdown.show_error_message(false);
            }
            page.add_data_validation(first, place, last, place, &dropdown)?;
        }
    }
    for (cell, choices) in &area.choices {
        if let Some(dropdown) = dropdown(choices, book)? {
            page.add_data_validation(cell.row, cell.column, cell.row, cell.column, &dropdown)?;
        }
    }
    Ok(())
}

fn dropdown(choices: &Choices, book: &OutputBook) -> Result<Option<DataValidation>, XlsxError> {
    let list = match choices {
        Choices::Any => return Ok(None),
        Choices::Words(words) | Choices::SuggestedWords(words) => {
            DataValidation::new().allow_list_strings(words)?
        }
        Choices::Column(sheet, column) | Choices::SuggestedColumn(sheet, column) => {
            let Some(entries) = entries(book, sheet, column) else { return Ok(None) };
            DataValidation::new().allow_list_formula(entries)
        }
    };
    // A value off the list gets only a warning, since the program accepts spellings that the list doesn't have.
    let list = list.set_error_style(DataValidationErrorStyle::Warning).set_error_title(OUR_MARK)?;
    let list = list.set_error_message("That is not on this cell's list. Keep it anyway?")?;
    Ok(Some(
        list.show_error_message(!matches!(
            choices,
            Choices::SuggestedWords(_) | Choices::SuggestedColumn(..)
        )),
    ))
}

/// Returns a formula for a column's entries. In the referee's workbook it also takes in entries that are added later.
fn entries(book: &OutputBook, sheet: &str, column: &str) -> Option<Formula> {
    let area = book.area(sheet)?;
    let place = area.column(column)?;
    if book.is_for_player {
        // Google Sheets takes only a plain range.
        let rows = &book.grid.sheet(&area.sheet)?.rows;
        let last = rows.iter().rfind(|row| !row.value(place).is_blank())?.number;
        return (last > area.header).then(|| Formula::new(column_range(area, place, area.header + 1, last)));
    }
    // The entries are counted from the header, because deleting a row can't break a reference to the header.
    let header =
        format!("{}!${}${}", quote_sheet_name(&area.sheet), Address::letters(place), area.header + 1);
    let count = format!("COUNTA({})", column_range(area, place, area.header, Address::LAST.row));
    Some(Formula::new(format!("OFFSET({header},1,0,MAX(1,{count}{:+}),1)", i64::from(area.gaps) - 1)))
}
