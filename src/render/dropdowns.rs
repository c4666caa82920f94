//! A dropdown wherever there is a list. In the referee's workbook, those of its own names grow with their sheets.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{DataValidation, DataValidationErrorStyle, Formula, Worksheet, XlsxError};

use crate::base::Address;
use crate::formats::grid::OUR_MARK;
use crate::tables::schema::{Choices, TabGroup};
use crate::tables::{Area, OutputBook};

/// How far below a table its dropdowns and highlights reach.
const SPARE_ROWS: u32 = 1_000;

/// The table's rows, and room for more.
pub fn reach(area: &Area) -> (u32, u32) {
    (area.header + 1, (area.last + SPARE_ROWS).min(Address::LAST.row))
}

pub fn add(page: &mut Worksheet, area: &Area, book: &OutputBook) -> Result<(), XlsxError> {
    if area.heading.group == TabGroup::Record {
        return Ok(());
    }
    let (first, last) = reach(area);
    for (place, column) in area.declared() {
        if let Some(dropdown) = dropdown(&column.kind.choices, book)? {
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
        Choices::Words(words) | Choices::Usual(words) => DataValidation::new().allow_list_strings(words)?,
        Choices::Column(sheet, column) | Choices::Offered(sheet, column) => {
            match entries(book, sheet, column) {
                Some(entries) => DataValidation::new().allow_list_formula(entries),
                None => return Ok(None),
            }
        }
    };
    // Only a warning: the program takes spellings that a spreadsheet's list would not.
    let list = list.set_error_style(DataValidationErrorStyle::Warning).set_error_title(OUR_MARK)?;
    let list = list.set_error_message("That is not on this cell's list. Keep it anyway?")?;
    Ok(Some(list.show_error_message(!matches!(choices, Choices::Usual(_) | Choices::Offered(..)))))
}

/// A column from below its header down to its last entry, however many are added.
fn entries(book: &OutputBook, sheet: &str, column: &str) -> Option<Formula> {
    let area = book.area(sheet)?;
    let (sheet, letters) = (quote_sheet_name(&area.sheet), Address::letters(area.column(column)?));
    if book.is_a_players {
        // Google Sheets takes only a plain range.
        let (place, rows) = (area.column(column)?, &book.grid.sheet(&area.sheet)?.rows);
        let last = rows.iter().rfind(|row| !row.value(place).is_blank())?.number;
        return (last > area.header).then(|| {
            Formula::new(format!("{sheet}!${letters}${}:${letters}${}", area.header + 2, last + 1))
        });
    }
    let (header, gaps) = (area.header + 1, i64::from(area.gaps) - 1);
    // Counted from the header, which no deleted row can take away.
    let count = format!("COUNTA({sheet}!${letters}${header}:${letters}${})", Address::LAST.row + 1);
    Some(Formula::new(format!("OFFSET({sheet}!${letters}${header},1,0,MAX(1,{count}{gaps:+}),1)")))
}
