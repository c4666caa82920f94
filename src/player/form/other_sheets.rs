//! Decides which sheets of a return are read, and warns about the sheets that the player has added.

use std::collections::HashSet;

use super::tables::{self, HOLDINGS, REPORT, RULEBOOK, STAMP};
use super::typed::{TypedRow, rows};
use crate::base::{Awaits, Code, Place, Problem, count, joined, normalise, quoted};
use crate::formats::grid::{Grid, Sheet};
use crate::tables::drawn::MAP;
use crate::tables::headers;
use crate::tables::schema::tables::{ORDERS, PURCHASES, schema_of};

const FORMS: [&str; 2] = [ORDERS.sheet, PURCHASES.sheet];

fn is_among<'a>(sheet: &str, names: impl IntoIterator<Item = &'a str>) -> bool {
    let key = normalise(sheet);
    names.into_iter().any(|name| normalise(name) == key)
}

fn is_added(sheet: &str) -> bool {
    !is_among(sheet, tables::sheets().chain([REPORT, MAP, HOLDINGS, RULEBOOK]))
}

/// Returns whether `sheet` is named like a copy of `form`, such as "Orders (2)", "Orders_2" or "Copy of Orders".
fn is_copy_of(form: &str, sheet: &str) -> bool {
    normalise(sheet).contains(&normalise(form)) && is_added(sheet)
}

/// Returns whether a return's sheet of this name must be read: Orders, Purchases, a copy of either, or Stamp.
pub fn is_read_back(sheet: &str) -> bool {
    is_among(sheet, FORMS.into_iter().chain([STAMP.sheet]))
        || FORMS.iter().any(|form| is_copy_of(form, sheet))
}

/// Returns a warning for each copy of a form that has rows not in `counted`, and one for all other added sheets.
pub(super) fn unread(grid: &Grid, counted: [&[TypedRow]; 2]) -> (Vec<Problem>, Option<Problem>) {
    let counted: HashSet<String> = counted.into_iter().flatten().map(TypedRow::choices).collect();
    let mut warnings = Vec::new();
    let mut others = Vec::new();
    for sheet in grid.sheets.iter().filter(|sheet| is_added(&sheet.name)) {
        let Some((form, mut rows)) = as_copy(grid, sheet) else {
            others.push(quoted(&sheet.name));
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
    let added = (!others.is_empty()).then(|| {
        let cause = format!("only Orders and Purchases are read, and not {}", joined(others, "or"));
        let cure = "if there are orders on a sheet that has been added, have them moved to the form";
        Problem::warning(Code::Unread, Place::file(&grid.file), cause, cure)
    });
    (warnings, added)
}

fn as_copy(grid: &Grid, sheet: &Sheet) -> Option<(&'static str, Vec<TypedRow>)> {
    FORMS.into_iter().filter(|form| is_copy_of(form, &sheet.name)).find_map(|form| {
        Some((form, rows(grid, sheet, schema_of(form), &headers::find(sheet, schema_of(form)).0?)))
    })
}
