//! Reapplies the referee's edits to the rows of one table.

use std::collections::BTreeMap;

use super::cell_entry::CellEntry;
use super::edits::{Edit, EditOutcome};
use super::lineage;
use super::sheet_copy::{TableRow, side_by_side};
use crate::base::{Address, quoted, shortened, signed, thousands};
use crate::formats::grid::Value;
use crate::tables::book::TableArea;
use crate::tables::schema::tables::{LEDGER, LOG, REALMS};
use crate::tables::schema::{Choices, Column, column};

/// A row of the merged table, with the edits that were made to it. A row that has been removed has no `cells`.
pub struct ReappliedRow<'a> {
    pub cells: Option<BTreeMap<u16, CellEntry<'a>>>,
    /// The row's number in the edited copy.
    pub was_at: Option<u32>,
    pub edits: Vec<Edit>,
}

/// Merges the three copies of a table's rows. `faults` says why the campaign rejects an edited row, given its number.
pub fn reapply<'a>(
    copies: [&[TableRow<'a>]; 3],
    area: &TableArea,
    faults: &dyn Fn(u32) -> Option<String>,
) -> Vec<ReappliedRow<'a>> {
    let row = |places: lineage::Lineage| {
        let [written, edited, redone] =
            std::array::from_fn(|copy| places[copy].map(|place| &copies[copy][place]));
        let (mut cells, mut edits) = match (written, edited, redone) {
            (None, None, _) => (redone.map(|row| row.cells.clone()), Vec::new()),
            (Some(old), None, _) => (None, vec![removal(old, redone, area)]),
            (None, Some(typed), None) => (Some(typed.cells.clone()), vec![addition(typed, area)]),
            (None, Some(typed), Some(_)) => {
                let fate =
                    EditOutcome::Conflict("is not added again, since the mended month has the same".into());
                (Some(typed.cells.clone()), vec![Edit { outcome: fate, ..addition(typed, area) }])
            }
            (Some(old), Some(typed), None) => (None, lost_edits(old, typed, area)),
            (Some(old), Some(typed), Some(new)) => {
                let (cells, edits) = merge_row([old, typed, new], area);
                (Some(cells), edits)
            }
        };
        // The Log and the Ledger describe the redone month, so an edit that conflicts with them is dropped unreported.
        let is_told_afresh = [LOG.sheet, LEDGER.sheet].contains(&area.schema.sheet);
        let is_faulty = edited.is_some_and(|row| faults(row.number).is_some());
        if is_told_afresh && (is_faulty || edits.iter().any(|edit| edit.outcome != EditOutcome::Reapplied)) {
            let cells = redone.map(|row| row.cells.clone());
            return ReappliedRow { cells, was_at: edited.map(|row| row.number), edits: Vec::new() };
        }
        // If any edit on the row doesn't fit, its reason is given for all of the row's edits.
        edits.sort_by_key(|edit| !matches!(edit.outcome, EditOutcome::Rejected(_)));
        let misfit = edits
            .first()
            .map(|edit| edit.outcome.clone())
            .filter(|fate| matches!(fate, EditOutcome::Rejected(_)));
        // A row's edits stand or fall together: without its Realm edit, a hex's Families would go to another realm.
        if let Some(fate) = misfit.or_else(|| faults(edited?.number).map(EditOutcome::Rejected)) {
            edits.iter_mut().for_each(|edit| edit.outcome = fate.clone());
            cells = redone.map(|row| row.cells.clone());
        }
        ReappliedRow { cells, was_at: edited.map(|row| row.number), edits }
    };
    lineage::follow(copies, area).into_iter().map(row).collect()
}

fn addition(typed: &TableRow, area: &TableArea) -> Edit {
    let at = Address::new(typed.number, area.columns[0]);
    let what = format!("the new row {}", in_words(typed, &area.columns));
    Edit::new(&area.sheet, Some(at), what, EditOutcome::Reapplied)
}

fn removal(written: &TableRow, redone: Option<&TableRow>, area: &TableArea) -> Edit {
    let has_changed = |new: &TableRow| area.columns.iter().any(|&at| new.shown(at) != written.shown(at));
    let fate = if redone.is_some_and(has_changed) {
        EditOutcome::Conflict("is done again, though the mended month changes that row".into())
    } else {
        EditOutcome::Reapplied
    };
    Edit::new(&area.sheet, None, format!("the removal of {}", row_name(written, area)), fate)
}

/// Returns the key cells that identify a row, such as "Avalon, Camlet Guard".
fn row_name(row: &TableRow, area: &TableArea) -> String {
    in_words(row, &area.key_columns())
}

fn in_words(row: &TableRow, columns: &[u16]) -> String {
    let filled = columns.iter().map(|&column| row.shown(column)).filter(|cell| !cell.is_empty());
    shortened(&filled.collect::<Vec<_>>().join(", "), 60)
}

fn declared(area: &TableArea, place: u16) -> Option<&'static Column> {
    area.declared().find(|&(at, _)| at == place).map(|(_, column)| column)
}

fn amount(entry: &CellEntry) -> i64 {
    if let Value::Number(number) = entry.value { number as i64 } else { 0 }
}

fn cell_edit(
    area: &TableArea,
    row: &TableRow,
    place: u16,
    [written, edited]: [&CellEntry; 2],
    fate: EditOutcome,
) -> Edit {
    let change = match declared(area, place) {
        _ if edited.has_same_value(written) => "a note or link".into(),
        Some(column) if column.is_stock => {
            format!("{} {}", column.name, signed(amount(edited) - amount(written)))
        }
        column => format!("{} {}", column.map_or("your own", |column| column.name), quoted(&edited.value)),
    };
    let what = format!("{change} for {}", row_name(row, area));
    Edit::new(&area.sheet, Some(Address::new(row.number, place)), what, fate)
}

fn lost_edits(written: &TableRow, edited: &TableRow, area: &TableArea) -> Vec<Edit> {
    let cells = side_by_side([&written.cells, &edited.cells, &BTreeMap::new()]);
    let lost = cells.iter().filter(|(_, [old, typed, _])| !typed.is_blank() && !typed.is_like(old));
    let fate = || EditOutcome::Rejected("the mended month no longer has that row".into());
    lost.map(|(&place, [old, typed, _])| cell_edit(area, edited, place, [old, typed], fate())).collect()
}

fn merge_row<'a>(rows: [&TableRow<'a>; 3], area: &TableArea) -> (BTreeMap<u16, CellEntry<'a>>, Vec<Edit>) {
    let mut cells = BTreeMap::new();
    let mut edits = Vec::new();
    for (place, [written, edited, redone]) in side_by_side(rows.map(|row| &row.cells)) {
        let mut entry = CellEntry::merged([&written, &edited, &redone]);
        if !edited.is_like(&written) {
            let are_both_changed = !edited.has_same_value(&written) && !redone.has_same_value(&written);
            let now = quoted(&redone.value);
            let fate = match declared(area, place) {
                _ if !are_both_changed => EditOutcome::Reapplied,
                Some(column) if column.is_stock => {
                    let sum = amount(&redone) + amount(&edited) - amount(&written);
                    entry.value = Value::Number(sum as f64);
                    if sum != amount(&edited) {
                        entry.formula = None;
                    }
                    let lack = format!("there is now only {} to take it from", thousands(amount(&redone)));
                    if sum < 0 { EditOutcome::Rejected(lack) } else { EditOutcome::Reapplied }
                }
                _ if edited.has_same_value(&redone) => EditOutcome::Reapplied,
                // Reapplying this edit would take from one player what the redone month has given that player.
                Some(column) if column.kind.choices == Choices::Column(REALMS.sheet, column::REALM) => {
                    EditOutcome::Rejected(format!("the mended month gives it to {now}"))
                }
                _ => EditOutcome::typed_over(&now),
            };
            edits.push(cell_edit(area, rows[1], place, [&written, &edited], fate));
        }
        cells.insert(place, entry);
    }
    (cells, edits)
}
