//! The rows of Orders and Purchases while returns are merged into them, and where each row was typed.

use std::collections::{BTreeSet, HashMap};

use super::returned::Form;
use super::sent_lines::{SentLine, SentLines};
use super::splice::Splice;
use super::typed::TypedRow;
use super::vetting::{Rewording, Vetting};
use super::went_out::SentRows;
use crate::base::{Address, Awaits, Code, Place, Problem, joined, normalise};
use crate::game::campaign::Player;
use crate::game::knowledge::KnownNames;
use crate::tables::REFUSED_CLAUSE;
use crate::tables::schema::TableSchema;

/// All that one player has sent, with what is needed to merge it.
pub struct PlayerReturn<'a> {
    pub player: &'a Player,
    pub form: Option<&'a Form>,
    /// The mails whose lines are added on top of the form, in order.
    pub lines: &'a [SentLines<'a>],
    /// The names that the player knows.
    pub names: &'a KnownNames,
    pub went_out: &'a SentRows,
}

/// The result of a merge, which records where each row of the merged tables was typed.
#[derive(Default)]
pub struct MergedReturns {
    pub(super) tables: Vec<MergedTable>,
    pub warnings: Vec<Problem>,
    /// What came of each return, in the order in which they were given.
    pub outcomes: Vec<MergeOutcome>,
}

pub struct MergeOutcome {
    /// The number of rows that the referee typed for the player, and that were kept beside the player's form.
    pub rows_kept: usize,
    /// For each mail, its slips. They include each line that cancels no order, or that could mean several.
    pub slips: Vec<Vec<SentLine>>,
}

/// Orders or Purchases, with the rows that are to be written in place of those that it has.
pub(super) struct OpenTable {
    pub splice: Splice,
    pub entries: Vec<MergedRow>,
}

pub(super) struct MergedTable {
    pub schema: &'static TableSchema,
    pub columns: Vec<Option<u16>>,
    pub rows: HashMap<u32, MergedRow>,
}

pub(super) struct MergedRow {
    pub typed: TypedRow,
    pub is_returned: bool,
    /// The number of the row in the referee's workbook whose extra cells and notes this row takes over.
    pub replaces: Option<u32>,
    rewordings: Vec<Rewording>,
}

impl MergedRow {
    /// Makes the entry for a row of the referee's workbook.
    pub fn kept(typed: TypedRow) -> Self {
        Self { replaces: Some(typed.row), typed, is_returned: false, rewordings: Vec::new() }
    }

    /// Makes the entry for a player's row, which `vet` checks and may change.
    pub fn vetted(mut typed: TypedRow, vet: impl FnOnce(&mut TypedRow) -> Vec<Rewording>) -> Self {
        let column = typed.kind_column();
        let struck =
            typed.is_struck.clone().err().map(|fault| Rewording { column, found: Code::UnknownWord, fault });
        let rewordings = struck.into_iter().chain(vet(&mut typed)).collect();
        Self { rewordings, typed, is_returned: true, replaces: None }
    }
}

/// Returns a warning if a row that the player has dropped had any of the referee's `additions`.
pub(super) fn loss(vetting: &Vetting, row: &TypedRow, additions: BTreeSet<Address>) -> Option<Problem> {
    if additions.is_empty() {
        return None;
    }
    let name = &vetting.player.name;
    let lost = joined(additions, "and");
    let cause = format!(
        "{name}'s return drops this row, with what you had added to it in {lost}: {}",
        row.in_words()
    );
    let cure = "this workbook still has it, so copy across what you need";
    Some(Problem::warning(Code::RowReplaced, row.place(row.schema.columns[1].name), cause, cure))
}

impl MergedReturns {
    fn cell(&self, place: &Place) -> Option<(&MergedRow, &'static str)> {
        let sheet = normalise(place.sheet.as_ref()?);
        let cell = place.cell?;
        let table = self.tables.iter().find(|table| table.schema.sheet.eq_ignore_ascii_case(&sheet))?;
        let column = table.columns.iter().position(|&column| column == Some(cell.column))?;
        Some((table.rows.get(&cell.row)?, table.schema.columns[column].name))
    }

    /// Returns the place where a cell of the merged campaign was typed, and whether that place is in a return.
    pub fn origin(&self, place: &Place) -> Option<(Place, bool)> {
        self.cell(place).map(|(entry, column)| (entry.typed.place(column), entry.is_returned))
    }

    /// Moves a problem of the merged campaign to the cell where it was typed, and rewords it so a player may see it.
    pub fn trace(&self, mut problem: Problem) -> Problem {
        let Some((entry, column)) = self.cell(&problem.place) else { return problem };
        *problem.place = entry.typed.place(column);
        // A mistake in a player's own row is told in their receipt, and doesn't hold the month.
        problem.awaits.take_if(|awaits| entry.is_returned && *awaits == Awaits::Correction);
        let is_match = |rewording: &&Rewording| (rewording.column, rewording.found) == (column, problem.code);
        if let Some(Rewording { fault, .. }) = entry.rewordings.iter().find(is_match) {
            problem = Problem { code: fault.code, ..problem.with_cure(fault.cure.clone()) };
            if !fault.cause.is_empty() {
                let refusal = if problem.is_error() { "" } else { REFUSED_CLAUSE };
                problem = problem.with_cause(fault.cause.clone());
                problem.append(refusal);
            }
        }
        problem
    }
}
