//! Has a formula in one of the program's columns worked out again, if it reads figures that a month changes.
//!
//! The next command needs the formula's saved result, so that can't be cleared as any other stale result is. LibreOffice
//! trusts a saved result unless it is an array formula's, so the formula is made an array formula of one cell.

use std::collections::HashSet;
use std::io::Cursor;

use super::additions::table_cells;
use crate::base::{Awaits, Code, Place, Problem, Span};
use crate::formats::grid::formulas::ranges_read;

use crate::formats::grid::{Cell, Filling, Sheet};
use crate::formats::zip_writer::has_the_programs_dates;
use crate::tables::book::OutputBook;
use crate::tables::layout::Layout;
use crate::tables::schema::TabGroup;

impl OutputBook {
    pub(super) fn mark_live_formulas(&mut self) {
        let mut live = Vec::new();
        for (place, sheet) in self.grid.sheets.iter().enumerate() {
            let Some(area) = self.area_on(sheet) else { continue };
            let formulas = sheet.cells().filter_map(|(at, cell)| Some((at, cell.formula.as_deref()?)));
            let plain =
                formulas.filter(|(at, formula)| formula.filling == Filling::Itself && area.holds(*at));
            live.extend(
                plain.filter(|(_, it)| self.follows_the_game(&it.text, sheet)).map(|(at, _)| (place, at)),
            );
        }
        for (place, at) in live {
            if let Some(formula) = &mut self.grid.sheets[place].cell_mut(at).formula {
                formula.filling = Filling::Block { cells: Span { first: at, last: at }, spill: None };
            }
        }
    }

    /// Whether a formula may read a table that months change, itself or by way of other formulas and defined names.
    fn follows_the_game<'a>(&'a self, formula: &'a str, on: &'a Sheet) -> bool {
        let mut seen = HashSet::new();
        let mut waiting = vec![(formula, on)];
        while let Some((formula, on)) = waiting.pop() {
            if !seen.insert((formula, &on.name)) {
                continue;
            }
            let lower = formula.to_lowercase();
            // There is no telling which cells a formula reads if it has one of these.
            if ["[", "indirect(", "offset(", "getpivotdata("].iter().any(|it| lower.contains(it)) {
                return true;
            }
            let is_used =
                |name: &str| lower.contains(&name.rsplit('!').next().unwrap_or(name).to_lowercase());
            waiting.extend(
                self.grid.names.iter().filter(|(name, _)| is_used(name)).map(|(_, it)| (it.as_str(), on)),
            );
            for (name, span) in ranges_read(formula, &on.name) {
                let Some(sheet) = self.grid.sheet(&name) else { continue };
                if self.area_on(sheet).is_some_and(|area| area.schema.group != TabGroup::Rules) {
                    return true;
                }
                let rows = &sheet.rows[sheet.rows.partition_point(|row| row.number < span.first.row)..];
                let cells =
                    rows.iter().take_while(|row| row.number <= span.last.row).flat_map(|row| &row.cells);
                let within =
                    cells.filter(|cell| (span.first.column..=span.last.column).contains(&cell.column));
                waiting.extend(within.filter_map(|cell| Some((cell.formula.as_ref()?.text.as_str(), sheet))));
            }
        }
        false
    }
}

impl Layout {
    /// Returns a hold if the workbook has a formula that must be worked out again, and no spreadsheet has saved the
    /// workbook since the program wrote it.
    pub fn hold_for_live_formulas(&self) -> Option<Problem> {
        let mut tables =
            self.tables.iter().filter(|found| self.own_formulas.iter().any(|it| it.0 == found.sheet));
        let (sheet, at) = tables.find_map(|found| {
            let sheet = &self.grid.sheets[found.sheet];
            let is_ours = table_cells(Some(found), sheet);
            let is_live = |cell: &Cell| {
                cell.formula.as_ref().is_some_and(|it| it.block().is_some() && it.stands_alone())
            };
            sheet.cells().find(|&(at, cell)| is_live(cell) && is_ours(at)).map(|(at, _)| (sheet, at))
        })?;
        if !has_the_programs_dates(Cursor::new(&self.grid.original.as_ref()?.bytes[..])) {
            return None;
        }
        let place = Place { sheet: Some(sheet.name.clone()), cell: Some(at), ..Place::file(self.file()) };
        let cause = "this formula reads figures that may have changed since it was last worked out";
        let cure = "open the workbook and save it; or add --anyway to play on with its old result";
        Some(Problem::warning(Code::Uncalculated, place, cause, cure).holding(Awaits::Referee))
    }
}
