//! Decides which sheets of a return are read, and finds what the player has typed on those that are not forms.

use std::collections::HashSet;

use super::sent_cells::{ComparedSheet, SentCells};
use super::tables::{self, FORMS, REPORT, STAMP, TABS, reference_sheets};
use super::typed::{TypedRow, rows};
use super::{margins, stamp};
use crate::base::{Awaits, Code, Place, Problem, count, first_few, joined, normalise, quoted};
use crate::formats::grid::{Grid, Row, Sheet, SheetFilter};
use crate::game::lines::{Instruction, LineReader, LineReading, MOST_LINES};
use crate::tables::headers;
use crate::tables::schema::tables::schema_of;

fn is_among<'a>(sheet: &str, names: impl IntoIterator<Item = &'a str>) -> bool {
    let key = normalise(sheet);
    names.into_iter().any(|name| normalise(name) == key)
}

fn is_added(sheet: &str) -> bool {
    !is_among(sheet, tables::sheets().chain(TABS))
}

/// Returns whether `sheet` is named like a copy of `form`, such as "Orders (2)", "Orders_2" or "Copy of Orders".
fn is_copy_of(form: &str, sheet: &str) -> bool {
    normalise(sheet).contains(&normalise(form)) && is_added(sheet)
}

/// The sheets of a return that are read. The forms and the Report count even if another reference sheet can't be read.
pub const READ_BACK: SheetFilter = SheetFilter::SheetsAndSpares {
    needed: |sheet| is_among(sheet, FORMS.into_iter().chain([STAMP.sheet, REPORT])) || is_added(sheet),
    spare: |sheet| is_among(sheet, reference_sheets()),
};

/// What a player has or may have typed on reference sheets or added ones, other than copies of a form.
#[derive(Clone)]
pub(super) struct StrayWords {
    pub warning: Problem,
    /// Each text, after the place where it was typed.
    pub texts: Vec<(String, String)>,
}

impl StrayWords {
    /// Returns whether any line of the sheets is an order, or seems to be meant as one.
    pub fn may_have_orders(&self, reader: &LineReader) -> bool {
        self.texts.iter().flat_map(|(_, text)| text.lines()).take(MOST_LINES).any(|line| {
            match reader.read(line) {
                LineReading::Understood(found) => found.iter().any(Instruction::changes_orders),
                LineReading::Slip(_) => true,
                LineReading::Remark => false,
            }
        })
    }
}

/// Returns what is typed on a sheet, with a line for each row and then for each comment.
fn text_of(sheet: &Sheet) -> String {
    let line = |row: &Row| {
        let typed = row.cells.iter().filter(|cell| cell.is_typed());
        typed.map(|cell| cell.value.shown()).collect::<Vec<_>>().join(" ")
    };
    let lines = sheet.rows.iter().map(line).chain(sheet.notes.values().cloned());
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Returns a warning for each copy of a form that has rows not in `counted`, and the words on all other sheets.
pub(super) fn unread(grid: &Grid, counted: [&[TypedRow]; 2]) -> (Vec<Problem>, Vec<StrayWords>) {
    let counted: HashSet<String> = counted.into_iter().flatten().map(TypedRow::choices).collect();
    let recorded = stamp::recorded_cells(grid);
    let mut warnings = Vec::new();
    let mut stray = Vec::new();
    let mut added = Vec::new();
    let mut empty = Vec::new();
    for sheet in &grid.sheets {
        if let Some((sent_as, compared)) = as_reference_sheet(sheet, &recorded) {
            if sheet.cells().next().is_none() {
                empty.push(sheet);
            }
            stray.extend(on_reference_sheet(&grid.file, sheet, sent_as, &compared));
            continue;
        }
        if !is_added(&sheet.name) {
            continue;
        }
        let Some((form, mut rows)) = as_copy(grid, sheet) else {
            added.push(sheet);
            continue;
        };
        rows.retain(|row| !row.is_only_begun() && !counted.contains(&row.choices()));
        let Some(first) = rows.first() else { continue };
        let cause = format!(
            "only the {form} sheet is read, and this copy of it has {} that it lacks",
            count(rows.len() as i64, "row", "rows")
        );
        let cure = format!("if they are meant to count, have them moved to {form}");
        let place = first.place(first.schema.columns[0].name);
        warnings.push(Problem::warning(Code::Unread, place, cause, cure).holding(Awaits::UnknownSender));
    }
    stray.extend((!added.is_empty()).then(|| on_added_sheets(&grid.file, &added)));
    stray.extend((!empty.is_empty()).then(|| on_empty_sheets(&grid.file, &empty)));
    (warnings, stray)
}

/// Compares a sheet with the recorded one of its name. An added sheet may be a renamed or copied one, which is known by
/// its cells. Returns the name that the sheet was sent with, and the comparison.
fn as_reference_sheet<'a>(
    sheet: &'a Sheet,
    recorded: &[(&'static str, SentCells)],
) -> Option<(&'static str, ComparedSheet<'a>)> {
    let compared = |(name, cells): &(&'static str, SentCells)| (*name, cells.compare(sheet));
    if is_added(&sheet.name) {
        recorded.iter().map(compared).find(|(_, compared)| compared.is_alike)
    } else {
        recorded.iter().find(|(name, _)| is_among(&sheet.name, [*name])).map(compared)
    }
}

fn on_reference_sheet(
    file: &str,
    sheet: &Sheet,
    sent_as: &str,
    compared: &ComparedSheet,
) -> Option<StrayWords> {
    let is_a_table = is_among(sent_as, tables::sheets());
    let typed = compared.typed(is_a_table);
    let warning = margins::unread(file, sheet, &typed)?;
    let texts = margins::remarks(&sheet.name, &typed, |at| compared.surroundings(at, is_a_table));
    Some(StrayWords { warning, texts })
}

/// Gives one warning for all the added sheets, even if they have no text, since one may have a picture of some orders.
fn on_added_sheets(file: &str, sheets: &[&Sheet]) -> StrayWords {
    let names = joined(sheets.iter().map(|sheet| quoted(&sheet.name)), "or");
    let cause = format!(
        "only Orders and Purchases are read as orders, and not {names}; any words there go to the referee as a letter"
    );
    let cure = "if there are orders on a sheet that has been added, have them moved to the form";
    let texts = sheets.iter().map(|sheet| (sheet.name.clone(), text_of(sheet)));
    StrayWords {
        warning: Problem::warning(Code::Unread, Place::file(file), cause, cure),
        texts: texts.filter(|(_, text)| !text.is_empty()).collect(),
    }
}

/// Names the reference sheets that were sent with cells and now have none. That is how they look when [`READ_BACK`] has
/// skipped them, so the player may have typed on any of them.
fn on_empty_sheets(file: &str, sheets: &[&Sheet]) -> StrayWords {
    const MOST_NAMED: usize = 3;
    let names = joined(first_few(sheets.iter().map(|sheet| quoted(&sheet.name)), MOST_NAMED), "or");
    let cause = format!(
        "nothing typed on {names} can be read, since a sheet is too large, is damaged or has been cleared"
    );
    let cure = "if anything was typed there, have it sent again in a mail";
    StrayWords { warning: Problem::warning(Code::Unread, Place::file(file), cause, cure), texts: Vec::new() }
}

fn as_copy(grid: &Grid, sheet: &Sheet) -> Option<(&'static str, Vec<TypedRow>)> {
    FORMS.into_iter().filter(|form| is_copy_of(form, &sheet.name)).find_map(|form| {
        Some((form, rows(grid, sheet, schema_of(form), &headers::find(sheet, schema_of(form)).0?)))
    })
}
