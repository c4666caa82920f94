//! Tells the rows that went out on a player's form from those that the referee has typed for them since.
//!
//! A row that went out is the player's to change or delete. One that they never saw stays beside their return.

use std::collections::HashMap;

use super::typed::{self, NOTE, TypedRow};
use crate::base::Word;
use crate::formats::grid::Grid;
use crate::game::turn::OrderKind;
use crate::tables::headers;
use crate::tables::reapply_edits::Renames;
use crate::tables::schema::column;
use crate::tables::schema::tables::{ORDERS, PURCHASES, heading};

/// How many times each row is there, by the cells that make it what it is.
type RowCounts = HashMap<Vec<String>, usize>;

/// Which of the campaign's rows for a player are not the referee's own typing.
pub enum WentOut {
    /// The workbook has not been changed since the form was made.
    All,
    Only {
        rows: RowCounts,
        /// Those of them that `collect` brought in.
        collected: Vec<Vec<String>>,
        renames: Renames,
    },
    /// The archive has no copy of the workbook that the form was made from.
    Unknown,
}

/// A copy of the month whose rows the referee didn't type after the form was made.
pub struct Untyped<'a> {
    pub grid: &'a Grid,
    pub renames: Renames,
    /// For a copy that `collect` wrote, the workbook that it read. Only the rows that it brought in count.
    pub collected_into: Option<&'a Grid>,
}

/// The cells that a player chooses. A price or a Note that the referee adds doesn't make it another row.
pub(super) fn identity(row: &TypedRow) -> Vec<String> {
    if row.heading.sheet == PURCHASES.sheet {
        return row.key(&[column::VOYAGE, column::TYPE, column::ITEM, column::QUANTITY]);
    }
    let mut cells =
        row.key(&[column::REALM, column::ORDER, column::HEX, column::UNIT, column::DETAIL, column::AMOUNT]);
    if OrderKind::parse(&cells[1]) == Some(OrderKind::Message) {
        cells.extend(row.key(&[NOTE]));
    }
    cells
}

fn counted(grid: &Grid, renames: &Renames) -> RowCounts {
    let mut counts = RowCounts::new();
    for heading in [ORDERS.sheet, PURCHASES.sheet].map(heading) {
        let Some(sheet) = grid.sheet(heading.sheet) else { continue };
        let Some(headers) = headers::find(sheet, heading).0 else { continue };
        for row in typed::rows(grid, sheet, heading, &headers).into_iter().filter(|row| !row.is_struck_out())
        {
            *counts.entry(identity(&row.renamed(renames))).or_default() += 1;
        }
    }
    counts
}

impl WentOut {
    /// `renames` are those since the form was made.
    pub fn in_copies(copies: &[Untyped], renames: Renames) -> Self {
        let (mut rows, mut collected) = (RowCounts::new(), Vec::new());
        for Untyped { grid, renames, collected_into } in copies {
            let before = collected_into.map(|input| counted(input, renames)).unwrap_or_default();
            for (row, count) in counted(grid, renames) {
                let is_as_before = before.get(&row).is_some_and(|&before| before >= count);
                collected.extend((collected_into.is_some() && !is_as_before).then(|| row.clone()));
                let known = rows.entry(row).or_default();
                *known = if is_as_before { *known } else { count.max(*known) };
            }
        }
        Self::Only { rows, collected, renames }
    }

    /// Whether that row may be the referee's mending of one that was collected, and that is no longer among `all`.
    pub(super) fn may_be_mended(&self, row: &TypedRow, all: &[&TypedRow]) -> bool {
        let Self::Only { collected, .. } = self else { return false };
        let (own, all): (_, Vec<_>) = (identity(row), all.iter().map(|row| identity(row)).collect());
        // The first cell says whose a row is, and is blank if the player left it to be filled in.
        collected.iter().any(|old| (old[0] == own[0] || old[0].is_empty()) && !all.contains(old))
    }

    /// The numbers of the rows among those that the referee has typed since the form was made.
    pub(super) fn typed_since<'a>(&self, rows: impl Iterator<Item = &'a TypedRow>) -> Vec<u32> {
        let Self::Only { rows: known, renames, .. } = self else { return Vec::new() };
        let (mut seen, mut typed) = (RowCounts::new(), Vec::new());
        for row in rows {
            // A row that has today's names must not be renamed again, since one of them may be another's old name.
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
