//! Checks LibreOffice's xlsx copy of a workbook against the file that it was made from, and restores what it can.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::{Address, normalise};
use crate::formats::grid::original::{DEFINED_NAMES, Extra, MACROS, freeze_panes};
use crate::formats::grid::{Cell, Formula, Grid, PICTURES, Sheet, Value};

/// Returns the grid of the `copy`, with the values and frozen panes that the `source` has. Whatever the source has and
/// the copy lacks is listed as left behind.
pub fn through_copy(source: &Grid, mut copy: Grid) -> Grid {
    let mut lost = Vec::new();
    for sheet in &source.sheets {
        let name = Some(sheet.name.clone());
        let Some(twin) = copy.sheets.iter_mut().find(|twin| twin.name == sheet.name) else {
            lost.push((name, "everything"));
            continue;
        };
        let things = source.left_behind.iter().filter(|(on, _)| *on == name).map(|&(_, thing)| thing);
        let missing = [missing_cells(sheet, twin), missing_extras(things, twin)].concat();
        lost.extend(missing.into_iter().map(|thing| (name.clone(), thing)));
        restore_values(sheet, twin);
        restore_panes(sheet, twin);
    }
    let is_missing = |thing: &str| match thing {
        MACROS => true,
        DEFINED_NAMES => copy.names.is_empty(),
        _ if thing == Extra::Dropdown.words() => {
            copy.sheets.iter().all(|it| it.count_of(Extra::Dropdown) == 0)
        }
        _ => false,
    };
    lost.extend(source.left_behind.iter().filter(|(on, thing)| on.is_none() && is_missing(thing)).cloned());
    copy.left_behind.extend(lost);
    if let Some(original) = copy.original.as_mut().and_then(Arc::get_mut) {
        original.is_converted = true;
    }
    copy
}

fn missing_cells(sheet: &Sheet, twin: &Sheet) -> Vec<&'static str> {
    let twin_of = |at: Address| twin.row(at.row)?.cell(at.column);
    let has_formula = |at| twin_of(at).is_some_and(|cell| cell.formula.is_some());
    let is_there = |at, value: &Value| match (value, twin_of(at).map(|cell| &cell.value)) {
        _ if value.is_blank() || has_formula(at) => true,
        (Value::Text(text), Some(Value::Text(copied))) => {
            text == copied || normalise(text).replace(' ', "") == normalise(copied).replace(' ', "")
        }
        (Value::Number(number), Some(Value::Number(copied) | Value::Percent(copied))) => {
            (number - copied).abs() <= number.abs() * 1e-13
        }
        (_, copied) => copied.is_some_and(|copied| !copied.is_blank()),
    };
    // LibreOffice saves its own FLOOR and CEILING as Excel's newer ones, which give a number where those gave an error.
    let loses_its_error = |cell: &Cell| {
        let is_respelt =
            |formula: &Formula| ["FLOOR.MATH(", "CEILING.MATH("].iter().any(|it| formula.text.contains(it));
        matches!(cell.value, Value::Error(_)) && cell.formula.as_deref().is_some_and(is_respelt)
    };

    let things = [
        (sheet.cells().all(|(at, cell)| is_there(at, &cell.value)), "some of the cells"),
        (sheet.unread_formulas.iter().copied().all(has_formula), "some of the formulas"),
        (!twin.cells().any(|(_, cell)| loses_its_error(cell)), "a FLOOR or CEILING that gives an error"),
        (
            sheet.notes.iter().all(|(at, note)| note.is_empty() || twin.notes.contains_key(at)),
            "some of the notes",
        ),
        (sheet.links.keys().all(|at| twin.links.contains_key(at) || has_formula(*at)), "some of the links"),
    ];
    things.into_iter().filter(|(is_whole, _)| !is_whole).map(|(_, thing)| thing).collect()
}

/// Lists the kinds of extra of which the copy has too few. `things` has an entry for each drawing.
fn missing_extras(things: impl Iterator<Item = &'static str>, twin: &Sheet) -> Vec<&'static str> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    things.for_each(|thing| *counts.entry(thing).or_default() += 1);
    let drawings =
        [Extra::Chart, Extra::Picture, Extra::Control].map(|extra| twin.count_of(extra)).iter().sum();
    let others = [Extra::ConditionalFormat, Extra::Pivot].map(|extra| (extra.words(), twin.count_of(extra)));
    let copied = [(PICTURES, drawings)].into_iter().chain(others);
    copied
        .filter(|(thing, copied)| counts.get(thing).is_some_and(|had| had > copied))
        .map(|it| it.0)
        .collect()
}

/// Gives each formula the result that the referee saved, since LibreOffice works some out afresh, such as RAND. Each
/// text gets back the tabs and line breaks that LibreOffice drops from an ods file that Gnumeric saved.
fn restore_values(sheet: &Sheet, twin: &mut Sheet) {
    for row in &mut twin.rows {
        let Some(saved) = sheet.row(row.number) else { continue };
        for cell in &mut row.cells {
            match (&mut cell.value, saved.value(cell.column)) {
                (Value::Text(copied), Value::Text(saved)) if saved.contains(['\t', '\n']) => {
                    copied.clone_from(saved)
                }
                _ if cell.formula.is_none() => {}
                (
                    Value::Number(result) | Value::Percent(result),
                    Value::Number(saved) | Value::Percent(saved),
                )
                | (Value::Date(result), Value::Date(saved)) => *result = *saved,
                (Value::Text(result), Value::Text(saved)) => result.clone_from(saved),
                (Value::Bool(result), Value::Bool(saved)) => *result = *saved,
                _ => {}
            }
        }
    }
}

/// Freezes the copy's panes as the source's are. LibreOffice 7 forgets them when it runs with no window.
fn restore_panes(sheet: &Sheet, twin: &mut Sheet) {
    let original = twin.original.as_mut().and_then(Arc::get_mut);
    let view = original.and_then(|it| it.outline.child_mut("sheetViews")?.child_mut("sheetView"));
    if let Some((view, corner)) = view.zip(sheet.frozen) {
        freeze_panes(view, corner, corner);
    }
}
