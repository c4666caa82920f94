//! Finds an edit that one copy of a month has and another lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::cell_entry::CellEntry;
use super::sheet_copy::{entries, side_by_side};
use crate::formats::grid::original::{Extra, frozen_corner};
use crate::formats::grid::{RowLayout, Sheet};
use crate::tables::book::OutputBook;

/// Returns the place of the first thing in which `copy` differs both from the month as it was `written` and from `other`.
/// The looks of cells, rows and tabs count too if `with_looks` is set.
pub fn missing_edit(books @ [copy, written, other]: [&OutputBook; 3], with_looks: bool) -> Option<String> {
    let nothing = Sheet::default();
    let on_sheet = |sheet: &Sheet| {
        let sheets = books.map(|book| book.grid.sheet(&sheet.name).unwrap_or(&nothing));
        let contents = [0, 1, 2].map(|place| entries(sheets[place], books[place]));
        let cells = side_by_side(contents.each_ref());
        let is_like =
            |one: &CellEntry, other: &CellEntry| one.is_like(other) && (!with_looks || one.looks_like(other));
        let cell = cells.iter().find(|(_, copies)| is_only_in_first(copies.each_ref(), is_like));
        let has_extras = is_only_in_first(sheets, |one, other| extra_counts(one) == extra_counts(other));
        cell.map(|(at, _)| format!("{}!{at}", sheet.name))
            .or_else(|| (has_extras || with_looks && has_own_layout(sheets)).then(|| sheet.name.clone()))
    };
    let is_deleted =
        |sheet: &&Sheet| copy.grid.sheet(&sheet.name).is_none() && other.grid.sheet(&sheet.name).is_some();
    let has_names = is_only_in_first(books, |one, other| one.grid.names == other.grid.names);
    (copy.grid.sheets.iter().find_map(on_sheet))
        .or_else(|| written.grid.sheets.iter().find(is_deleted).map(|sheet| sheet.name.clone()))
        .or_else(|| has_names.then(|| "its defined names".into()))
}

fn is_only_in_first<T>([first, second, third]: [&T; 3], is_like: impl Fn(&T, &T) -> bool) -> bool {
    !is_like(first, second) && !is_like(first, third)
}

pub fn extra_counts(sheet: &Sheet) -> BTreeMap<Extra, usize> {
    sheet.extras().map(|extra| (extra, sheet.count_of(extra))).collect()
}

/// Whether the first sheet has a tab colour, frozen panes, or a row or column of a size that neither of the others has.
fn has_own_layout(sheets: [&Sheet; 3]) -> bool {
    let tab_colour = |sheet: &Sheet| {
        let colour = sheet.original.as_ref()?.outline.child("sheetPr")?.child("tabColor")?.get("rgb")?;
        Some(colour.get(2..)?.to_uppercase())
    };
    // LibreOffice rounds a height a little.
    let is_like = |one: &RowLayout, other: &RowLayout| {
        one.is_hidden == other.is_hidden
            && one.height.is_none_or(|height| other.height.is_some_and(|it| (it - height).abs() < 1.0))
    };
    let rows: BTreeSet<&u32> = sheets.iter().flat_map(|sheet| sheet.row_layouts.keys()).collect();
    let is_own = |row: &u32| {
        let layouts = sheets.map(|sheet| sheet.row_layouts.get(row).copied().unwrap_or_default());
        is_only_in_first(layouts.each_ref(), is_like)
    };
    is_only_in_first(sheets, |one, other| tab_colour(one) == tab_colour(other))
        || rows.into_iter().any(is_own)
        || has_own_panes(sheets)
        || has_own_width(sheets)
}

/// Whether the first sheet has frozen panes that neither of the others has. A sheet with no frozen panes is not
/// counted, since LibreOffice drops them when it runs with no window.
fn has_own_panes(sheets: [&Sheet; 3]) -> bool {
    let corner = |sheet: &Sheet| {
        frozen_corner(sheet.original.as_ref()?.outline.child("sheetViews")?.child("sheetView")?)
    };
    corner(sheets[0]).is_some() && is_only_in_first(sheets, |one, other| corner(one) == corner(other))
}

/// Whether the first sheet has a column width that neither of the others has. Only the columns that had a width when
/// the month was written are compared, since LibreOffice gives one to every column.
fn has_own_width(sheets @ [_, written, _]: [&Sheet; 3]) -> bool {
    written.widths.keys().filter(|column| sheets[0].widths.contains_key(column)).any(|column| {
        let widths = |one: &Sheet, other: &Sheet| {
            one.widths.get(column).copied().zip(other.widths.get(column).copied())
        };
        is_only_in_first(sheets, |one, other| {
            widths(one, other).is_some_and(|(one, other)| (one - other).abs() < 1.0)
        })
    })
}
