//! Tells the rows that were sent on a player's form from the rows that the referee has typed for that player since.
//!
//! The player may change or delete a row that was sent. A row that the player never saw is kept beside the return.

use std::collections::HashMap;

use super::tables::FORMS;
use super::typed::{self, NOTE, TypedRow};
use crate::base::Word;
use crate::formats::grid::Grid;
use crate::game::turn::OrderKind;
use crate::tables::headers;
use crate::tables::reapply_edits::Renames;
use crate::tables::schema::column;
use crate::tables::schema::tables::{PURCHASES, schema_of};

/// The number of times that each row occurs, keyed by the row's [`identity`].
type RowCounts = HashMap<Vec<String>, usize>;

/// The rows of the campaign that were sent on a player's form or collected from it, and not typed by the referee.
pub enum SentRows {
    /// Every row was sent, because the workbook has not changed since the form was made.
    All,
    Only {
        rows: RowCounts,
        /// The identities of the rows that `collect` brought in from a return.
        collected: Vec<Vec<String>>,
        renames: Renames,
    },
    /// The rows are unknown, because the archive has no copy of the workbook that the form was made from.
    Unknown,
}

/// A copy of the month's workbook whose rows are known not to have been typed by the referee after the form was made.
pub struct BaselineCopy<'a> {
    pub grid: &'a Grid,
    pub renames: Renames,
    /// If `collect` wrote this copy, the workbook that it read. Only the rows that `collect` added then count.
    pub collect_input: Option<&'a Grid>,
}

/// Returns the cells that identify a row. A price or a Note that the referee adds doesn't make a different row.
pub(super) fn identity(row: &TypedRow) -> Vec<String> {
    if row.schema.sheet == PURCHASES.sheet {
        return row.key(&[column::VOYAGE, column::TYPE, column::ITEM, column::QUANTITY]);
    }
    let mut cells =
        row.key(&[column::REALM, column::ORDER, column::HEX, column::UNIT, column::DETAIL, column::AMOUNT]);
    if OrderKind::parse(&cells[1]) == Some(OrderKind::Message) {
        cells.extend(row.key(&[NOTE]));
    }
    cells
}

fn count_rows(grid: &Grid, renames: &Renames) -> RowCounts {
    let mut counts = RowCounts::new();
    for schema in FORMS.map(schema_of) {
        let Some(sheet) = grid.sheet(schema.sheet) else { continue };
        let Some(headers) = headers::find(sheet, schema).0 else { continue };
        for row in typed::rows(grid, sheet, schema, &headers).into_iter().filter(|row| !row.is_struck_out()) {
            *counts.entry(identity(&row.renamed(renames))).or_default() += 1;
        }
    }
    counts
}

impl SentRows {
    /// Gathers the rows of all `copies`. `renames` are the renames made since the form was made.
    pub fn in_copies(copies: &[BaselineCopy], renames: Renames) -> Self {
        let mut rows = RowCounts::new();
        let mut collected = Vec::new();
        for BaselineCopy { grid, renames, collect_input } in copies {
            let before = collect_input.map(|input| count_rows(input, renames)).unwrap_or_default();
            for (row, count) in count_rows(grid, renames) {
                let is_as_before = before.get(&row).is_some_and(|&before| before >= count);
                if collect_input.is_some() && !is_as_before {
                    collected.push(row.clone());
                }
                let known = rows.entry(row).or_default();
                *known = if is_as_before { *known } else { count.max(*known) };
            }
        }
        Self::Only { rows, collected, renames }
    }

    /// Returns whether `row` may be the referee's correction of a collected row that is no longer among `all`.
    pub(super) fn may_be_mended(&self, row: &TypedRow, all: &[&TypedRow]) -> bool {
        let Self::Only { collected, .. } = self else { return false };
        let own = identity(row);
        let all: Vec<_> = all.iter().map(|row| identity(row)).collect();
        // The first cell names a row's owner, and is blank if the player left the program to fill it in.
        collected.iter().any(|old| (old[0] == own[0] || old[0].is_empty()) && !all.contains(old))
    }

    /// Returns the numbers of those `rows` that the referee has typed since the form was made.
    pub(super) fn typed_since<'a>(&self, rows: impl Iterator<Item = &'a TypedRow>) -> Vec<u32> {
        let Self::Only { rows: known, renames, .. } = self else { return Vec::new() };
        let mut seen = RowCounts::new();
        let mut typed = Vec::new();
        for row in rows {
            // A row that already has current names is not renamed again, as one thing's new name may be another's old.
            let as_it_stands = Some(identity(row)).filter(|identity| known.contains_key(identity));
            let identity = as_it_stands.unwrap_or_else(|| identity(&row.clone().renamed(renames)));
            let known = known.get(&identity).copied().unwrap_or(0);
            let seen = seen.entry(identity).or_default();
            *seen += 1;
            if *seen > known {
                typed.push(row.row);
            }
        }
        typed
    }
}
