//! A sheet of the program's under another name, which passes for the referee's own and is no longer read.

use super::reader::Reader;
use crate::base::normalise;
use crate::fault::Code;
use crate::grid::Sheet;
use crate::problem::Problem;
use crate::schema::tables::{HISTORY, ORDER_NAMES, ROLLS};
use crate::schema::{Heading, Need, tables};
use crate::sheets::headers;

/// Only a warning, since that is also how a table is put by. The next workbook has the sheet, which ends it.
pub fn warn(reader: &mut Reader) {
    let is_missing = |heading: &&Heading| {
        ![ROLLS.sheet, ORDER_NAMES.sheet].contains(&heading.sheet) && reader.is_absent(heading.sheet)
    };
    let missing: Vec<&Heading> = tables::ALL.iter().filter(is_missing).collect();
    let layout = &reader.layout;
    let is_own = |sheet: &&Sheet| {
        let name = normalise(&sheet.name);
        !tables::ALL.iter().any(|heading| name.eq_ignore_ascii_case(heading.sheet))
    };
    let own: Vec<&Sheet> = layout.grid.sheets[..layout.own_sheets].iter().filter(is_own).collect();
    let warning = |heading: &Heading| {
        // A copy of one table may have enough of another's headers.
        let is_it = |sheet: &&&Sheet| {
            let fit = likeness(sheet, heading);
            fit.is_some() && tables::ALL.iter().all(|other| likeness(sheet, other) <= fit)
        };
        let (sheet, name) = (own.iter().find(is_it)?, heading.sheet);
        let (code, result) = match name == HISTORY.sheet {
            true => (Code::FreshHistory, "History and its charts start afresh"),
            false => (Code::MisspeltSheet, "its rows are not read"),
        };
        let cause = format!(
            "\"{}\" has the columns of {name}, but no sheet of that name is filled, so {result}",
            sheet.name
        );
        let cure = format!("call it {name} again; if it is a sheet of your own, nothing needs mending");
        Some(Problem::warning(code, layout.place_on(sheet, None), cause, cure))
    };
    let warnings: Vec<Problem> = missing.into_iter().filter_map(warning).collect();
    warnings.into_iter().for_each(|warning| reader.report(warning));
}

/// How many of the table's headers it has, if it has rows, and too many of those headers to be chance.
fn likeness(sheet: &Sheet, heading: &Heading) -> Option<usize> {
    let found = headers::find(sheet, heading).0?;
    let shared = found.columns.iter().flatten().count();
    let declared = heading.columns.iter().filter(|column| column.need != Need::Derived).count();
    let typed = sheet.rows[found.row].cells.iter().filter(|cell| !cell.value.is_blank()).count();
    let is_alike = shared >= 2 && shared * 2 > declared || shared >= 3 && shared == typed;
    (is_alike && sheet.rows[found.row + 1..].iter().any(|row| row.is_filled())).then_some(shared)
}
