//! The `TableReader` reads tables' rows and gathers their problems, with one message for each cause.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::missing_columns::MissingColumnSearch;
use super::provenance::{Provenance, RenamedNames};
use super::repeated_errors;
use crate::base::{
    Address, Awaits, Code, Fault, Format, Id, List, Name, Problem, RowId, Severity, normalise,
};
use crate::formats::grid::{Grid, Row, Sheet, Value};
use crate::game::state::Listing;
use crate::tables::layout::{FoundTable, Layout};
use crate::tables::schema::codecs::{Codec, Label};
use crate::tables::schema::context::{BrokenEntries, Context};
use crate::tables::schema::declaration::{self, Table};
use crate::tables::schema::{Need, RowOrder, TableSchema, column, defaults, tables};
use crate::tables::{headers, misreadings};

/// The clause that ends the warning about a refused row. Even a standing order is cleared, because a turn never writes
/// what it would refuse to read.
pub const REFUSED_CLAUSE: &str = ", so the row is refused and cleared";
pub type CellFault = (RowId, &'static str, Fault);

const ROWS_WORTH_A_THREAD: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    Absent,
    /// The table can't be read, and an error has already said why.
    Broken,
    /// The table was found, and has this index in the layout's tables.
    Found(usize),
}

/// The state of one reading of a workbook: where its tables are, the names found so far, and the problems.
#[derive(Default)]
pub struct TableReader {
    pub layout: Layout,
    pub context: Context,
    /// The format that the workbook was in before the upgrade.
    pub format: Format,
    pub provenance: Provenance,
    pub renamed: Vec<RenamedNames>,
    /// The orders and purchases that are struck out, which are neither carried out nor checked.
    struck_out: HashSet<RowId>,
    looked_up: HashMap<String, Lookup>,
    problems: Vec<(RowId, Problem)>,
    /// The columns that have a fault, for each row that has any.
    faulty: HashMap<RowId, Vec<&'static str>>,
}

pub fn is_blank(sheet: &Sheet) -> bool {
    !sheet.cells().any(|(_, cell)| cell.is_filled())
}

impl TableReader {
    pub fn new(grid: Grid) -> Self {
        let mut context = Context::default();
        context.hides_percent_cells = grid.hides_percent_cells;
        let layout = Layout { own_sheets: grid.sheets.len(), grid, ..Layout::default() };
        Self { layout, context, ..Self::default() }
    }

    /// Puts a format's default rule sheet in place of each one that is missing or blank.
    pub fn add_default_sheets(&mut self, format: Format) {
        let grid = &mut self.layout.grid;
        for (name, template) in defaults::sheets(format) {
            match grid.position(name) {
                Some(place) if is_blank(&grid.sheets[place]) => grid.sheets[place] = template(),
                Some(_) => {}
                None => grid.sheets.push(template()),
            }
        }
    }

    /// Returns whether a row is on a default rule sheet that was added for a missing one, where nobody can correct it.
    pub fn is_on_a_default_sheet(&self, id: RowId) -> bool {
        self.layout.row(id).is_some_and(|(found, _)| found.sheet >= self.layout.own_sheets)
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|(_, problem)| problem.is_error())
    }

    /// Returns every problem so far. Unlike `finish`, it neither sorts them nor folds repeated errors into one.
    pub fn into_problems(self) -> Vec<Problem> {
        self.problems.into_iter().map(|(_, problem)| problem).collect()
    }

    pub fn finish(mut self) -> Result<(Layout, Vec<Problem>), Vec<Problem>> {
        self.layout.find_own_formulas();
        let mut problems: Vec<Problem> = self.problems.into_iter().map(|(_, problem)| problem).collect();
        self.layout.sort(&mut problems);
        repeated_errors::fold(&mut problems);
        self.layout.point_out_hidden_tabs(&mut problems);
        if problems.iter().any(Problem::is_error) { Err(problems) } else { Ok((self.layout, problems)) }
    }

    /// Marks a sheet whose absence has been reported, so that rows which refer to it get no errors of their own.
    pub fn mark_broken(&mut self, sheet: &str) {
        self.looked_up.insert(sheet.into(), Lookup::Broken);
    }

    /// Returns whether a sheet is missing or blank, and has not already been marked as broken.
    pub fn is_absent(&self, sheet: &str) -> bool {
        self.looked_up.get(sheet) != Some(&Lookup::Broken)
            && self.layout.grid.sheet(sheet).is_none_or(is_blank)
    }

    pub fn look_up(&mut self, sheet: &str) -> Lookup {
        self.look_up_as(sheet, tables::schema_of(sheet))
    }

    pub fn look_up_as(&mut self, name: &str, schema: &'static TableSchema) -> Lookup {
        if let Some(&known) = self.looked_up.get(name) {
            return known;
        }
        let lookup = self.layout.grid.position(name).map_or(Lookup::Absent, |sheet| self.find(sheet, schema));
        self.looked_up.insert(name.into(), lookup);
        lookup
    }

    fn find(&mut self, place: usize, schema: &'static TableSchema) -> Lookup {
        let sheet = &self.layout.grid.sheets[place];
        if is_blank(sheet) {
            return Lookup::Absent;
        }
        let (headers, faults) = headers::find(sheet, schema);
        for (cell, fault) in faults {
            self.problems.push((RowId::NEW, Problem::at(self.layout.place_on(sheet, cell), fault)));
        }
        let Some(headers) = headers else { return Lookup::Broken };
        let start = self.layout.rows.len();
        let mut found = FoundTable {
            schema,
            sheet: place,
            header: headers.row,
            columns: headers.columns,
            ids: start..start,
        };
        let is_filled = |(_, row): &(u32, &Row)| found.values(row).any(|value| !value.is_blank());
        for (place, row) in (0..).zip(&sheet.rows).skip(headers.row + 1).filter(is_filled) {
            let Some(cell) = misreadings::total(&found, row) else {
                self.layout.rows.push(place);
                continue;
            };
            let cause = "this looks like a row of totals, which would be read as one of the table's";
            let cure = "move it above the header or to a sheet of your own";
            let problem =
                Problem::error(Code::TotalRow, self.layout.place_on(sheet, Some(cell)), cause, cure);
            self.problems.push((RowId::NEW, problem));
        }
        found.ids.end = self.layout.rows.len();
        let places = &self.layout.rows[found.ids.clone()];
        let down_to =
            |number| start + places.partition_point(|&place| sheet.rows[place as usize].number <= number);
        let mut merged = Vec::new();
        for (span, column, fault) in misreadings::merged_down(sheet, schema, found.header, &found.columns) {
            let covered = (down_to(span.first.row)..down_to(span.last.row)).map(RowId::at).enumerate();
            merged.extend(
                covered.map(|(order, id)| (id, column, Fault { is_echo: order > 0, ..fault.clone() })),
            );
        }
        let rows = found.ids();
        self.layout.tables.push(found);
        if schema.order == RowOrder::ByOwner {
            rows.for_each(|id| self.check_struck_out(id));
        }
        merged.into_iter().for_each(|(id, column, fault)| self.error(id, column, fault));
        Lookup::Found(self.layout.tables.len() - 1)
    }

    fn check_struck_out(&mut self, id: RowId) {
        let Some((found, row)) = self.layout.row(id) else { return };
        match misreadings::is_struck_out(&self.layout.grid, found.schema, &found.columns, row) {
            Ok(false) => {}
            Ok(true) => {
                let cause = format!(
                    "this row is struck out, so it is not carried out, and is left out of the new copy: {}",
                    found.schema.describe_row(found.values(row))
                );
                let cure = "to have it count, take the striking out off it";
                self.report(Problem::warning(Code::StruckOut, self.layout.place(id, &[]), cause, cure));
                self.struck_out.insert(id);
            }
            Err((column, fault)) => self.error(id, column, fault),
        }
    }

    pub fn is_struck_out(&self, id: RowId) -> bool {
        self.struck_out.contains(&id)
    }

    /// Reads every row of a table and reports its faults. A cell that has a fault leaves its field at the default.
    pub fn rows<R: Default + Send>(&mut self, table: &Table<R>) -> Vec<(RowId, R)> {
        let (rows, faults) = self.rows_and_faults(table);
        faults.into_iter().for_each(|(id, column, fault)| self.error(id, column, fault));
        rows
    }

    /// Reads every row of a table, and returns the cells' faults for the caller to report or ignore.
    pub fn rows_and_faults<R: Default + Send>(
        &mut self,
        table: &Table<R>,
    ) -> (Vec<(RowId, R)>, Vec<CellFault>) {
        let lookup = self.look_up(table.sheet);
        let mut faults = Vec::new();
        let rows = self.rows_of(lookup, table, |id, column, fault| faults.push((id, column, fault)));
        if let Lookup::Found(place) = lookup {
            self.check_rows_above_header(place, table);
            self.check_columns(place, table);
        }
        (rows, faults)
    }

    /// Reports each column that has gone missing, and marks it as faulty in every row to prevent follow-on errors.
    fn check_columns<R: Default>(&mut self, place: usize, table: &Table<R>) {
        let found = &self.layout.tables[place];
        let search =
            MissingColumnSearch { layout: &self.layout, found, context: &self.context, format: self.format };
        for (column, error) in search.run(table, &self.provenance) {
            self.problems.push((RowId::NEW, error));
            found.ids().for_each(|id| self.faulty.entry(id).or_default().push(column));
        }
    }

    fn check_rows_above_header<R: Default>(&mut self, place: usize, table: &Table<R>) {
        let found = &self.layout.tables[place];
        let sheet = &self.layout.grid.sheets[found.sheet];
        let is_stray = |row: &&Row| {
            let cells: Vec<&Value> = found.values(row).collect();
            misreadings::is_like_a_row(found.schema, &cells)
                && table.read_into(&mut R::default(), RowId::NEW, &cells, &self.context).is_empty()
        };
        if let Some(row) = sheet.rows[..found.header].iter().find(is_stray) {
            let fault = misreadings::above_header(sheet.rows[found.header].number);
            let cell = found.columns[0].map(|column| Address::new(row.number, column));
            self.report(Problem::at(self.layout.place_on(sheet, cell), fault));
        }
    }

    pub fn rows_of<R: Default + Send>(
        &mut self,
        lookup: Lookup,
        table: &Table<R>,
        mut on_fault: impl FnMut(RowId, &'static str, Fault),
    ) -> Vec<(RowId, R)> {
        let Lookup::Found(place) = lookup else { return Vec::new() };
        let found = &self.layout.tables[place];
        let sheet = &self.layout.grid.sheets[found.sheet];
        self.context.may_have_decimal_commas = sheet.may_have_decimal_commas;
        let mut rows: Vec<(RowId, R)> = found.ids().map(|id| (id, R::default())).collect();
        let places = self.layout.rows[found.ids.clone()].par_iter().with_min_len(ROWS_WORTH_A_THREAD);
        let read = |cells: &mut Vec<_>, ((id, item), &row): (&mut (RowId, R), &u32)| {
            cells.clear();
            cells.extend(found.values(&sheet.rows[row as usize]));
            let faults = table.read_into(item, *id, cells, &self.context);
            (!faults.is_empty()).then_some((*id, faults))
        };
        let faulty: Vec<_> =
            rows.par_iter_mut().zip(places).map_init(Vec::new, read).flatten_iter().collect();
        for (id, faults) in faulty {
            for (column, fault) in faults {
                on_fault(id, found.schema.columns[column].name, fault);
            }
        }
        rows
    }

    /// Reads a table and reports its faults, and returns only the rows that have no fault in any of `columns`.
    pub fn rows_valid_in<R: Default + Send>(
        &mut self,
        table: &Table<R>,
        columns: &[&str],
    ) -> Vec<(RowId, R)> {
        let mut rows = self.rows(table);
        rows.retain(|&(id, _)| self.is_valid_in(id, columns));
        rows
    }

    /// Reads the rows that are valid in every column of the table's key, and passes them through [`Self::unique`].
    pub fn unique_rows<R: Default + Send, K: Ord>(
        &mut self,
        table: &Table<R>,
        column: &'static str,
        key: impl Fn(&R) -> K,
    ) -> Vec<R> {
        let rows = self.rows_valid_in(table, tables::schema_of(table.sheet).key);
        self.unique(rows, column, key)
    }

    /// Reads one column, for the rows that refer to it. Its faults are not reported until its whole table is read.
    pub fn read_column<C: Codec>(
        &mut self,
        sheet: &str,
        column: &str,
        codec: &C,
    ) -> (Vec<C::Item>, BrokenEntries) {
        let found = match self.look_up(sheet) {
            Lookup::Found(place) => &self.layout.tables[place],
            Lookup::Absent => return (Vec::new(), BrokenEntries::default()),
            Lookup::Broken => return (Vec::new(), BrokenEntries::anything()),
        };
        let mut items = Vec::new();
        let mut broken = BrokenEntries::default();
        let rows = &self.layout.grid.sheets[found.sheet].rows;
        let place = found.column(column);
        for (id, &row) in found.ids().zip(&self.layout.rows[found.ids.clone()]) {
            let cell = place.map_or(&Value::Empty, |place| rows[row as usize].value(place));
            match (declaration::read_cell(cell, "", Need::Optional, codec, "", &self.context), cell) {
                // A merge may hide a cell that reads well. Its row is dropped, so its name must not be given an id.
                (Ok(Some(item)), _) if self.is_valid_in(id, &[column]) => items.push(item),
                (Err(_) | Ok(Some(_)), Value::Text(_) | Value::Number(_)) => {
                    broken.add(Some(normalise(&cell.shown())))
                }
                _ => broken.add(None),
            }
        }
        (items, broken)
    }

    /// Reads a listing's names and gives them ids in sorted order, so that the order of rows doesn't matter (G5).
    pub fn register(&mut self, listing: Listing) {
        let (mut names, broken) = self.read_column(listing.sheet(), listing.column(), &Label::FREE);
        names.sort();
        names.dedup();
        self.context.register(listing, names, broken);
    }

    /// Reads the rows of a registered listing, indexed by id. A faulty row is kept if its name is valid.
    pub fn listed<I: Id, R: Default + Send>(
        &mut self,
        table: &Table<R>,
        listing: Listing,
        name: fn(&R) -> &Name,
    ) -> List<I, R> {
        let rows = self.rows_valid_in(table, &[listing.column()]);
        self.unique(rows, listing.column(), |row| name(row).clone()).into_iter().collect()
    }

    /// Sorts rows by `key`. A row that repeats an earlier row's key is dropped, and is reported at its `column`.
    pub fn unique<R, K: Ord>(
        &mut self,
        mut rows: Vec<(RowId, R)>,
        column: &'static str,
        key: impl Fn(&R) -> K,
    ) -> Vec<R> {
        if !rows.is_sorted_by_key(|(_, row)| key(row)) {
            rows.sort_by_cached_key(|(_, row)| key(row));
        }
        let mut repeats = Vec::new();
        rows.dedup_by(|(id, row), (first, kept)| {
            let is_repeat = key(row) == key(kept);
            repeats.extend(is_repeat.then_some((*id, *first)));
            is_repeat
        });
        for (id, first) in repeats {
            let complaint = format!("is already in row {}", self.row_number(first));
            let cure = "change or delete one of the two rows";
            let fault = Fault::about_value(Code::Duplicate, self.value(id, column), &complaint, cure);
            self.error(id, column, fault);
        }
        rows.into_iter().map(|(_, row)| row).collect()
    }

    pub fn value(&self, id: RowId, column: &str) -> &Value {
        self.layout
            .row(id)
            .and_then(|(found, row)| Some(row.value(found.column(column)?)))
            .unwrap_or(&Value::Empty)
    }

    pub fn has_column(&self, id: RowId, column: &str) -> bool {
        self.layout.row(id).is_some_and(|(found, _)| found.column(column).is_some())
    }

    /// Returns a row's number as a spreadsheet shows it, counting from 1.
    pub fn row_number(&self, id: RowId) -> u32 {
        self.layout.row(id).map_or(0, |(_, row)| row.number + 1)
    }

    pub fn is_valid(&self, id: RowId) -> bool {
        !self.faulty.contains_key(&id)
    }

    pub fn is_valid_in(&self, id: RowId, columns: &[&str]) -> bool {
        self.faulty.get(&id).is_none_or(|faulty| !faulty.iter().any(|column| columns.contains(column)))
    }

    /// Marks a cell as faulty and reports an error, unless it has one, the fault is an echo, or the row is struck out.
    pub fn error(&mut self, id: RowId, column: &'static str, fault: Fault) {
        if self.is_valid_in(id, &[column]) && !fault.is_echo && !self.is_struck_out(id) {
            let may_be_a_stranger = fault.may_be_a_stranger && column == column::DETAIL;
            let mut problem = Problem::at(self.layout.place(id, &[column]), fault);
            problem.facts.may_be_a_stranger = may_be_a_stranger;
            self.problems.push((id, problem));
        }
        self.faulty.entry(id).or_default().push(column);
    }

    pub fn warn(&mut self, id: RowId, column: &str, fault: Fault) {
        self.report(Problem::at(self.layout.place(id, &[column]), fault).into_warning());
    }

    /// Reports a cell that can be read but is likely to be a mistake, which holds the month.
    pub fn hold(&mut self, id: RowId, column: &str, fault: Fault) {
        self.report(
            Problem::at(self.layout.place(id, &[column]), fault).into_warning().holding(Awaits::Correction),
        );
    }

    pub fn report(&mut self, problem: Problem) {
        self.problems.push((RowId::NEW, problem));
    }

    /// Reports an error about a whole table, at the table's first header.
    pub fn error_in_table(&mut self, sheet: &str, fault: Fault) {
        let Lookup::Found(place) = self.look_up(sheet) else { return };
        let header = self.layout.header_of(&self.layout.tables[place]);
        self.report(Problem::at(header, fault));
    }

    /// Turns the errors on each row for which `ending` gives a clause into warnings that end with that clause. Returns
    /// the original messages by row, each with the sheet's column that it is about.
    pub fn downgrade_errors(
        &mut self,
        ending: impl Fn(RowId) -> Option<&'static str>,
    ) -> HashMap<RowId, Vec<(Option<u16>, String)>> {
        let mut causes: HashMap<RowId, Vec<_>> = HashMap::new();
        for (id, problem) in &mut self.problems {
            let Some(ending) = ending(*id) else { continue };
            let column = problem.place.cell.map(|cell| cell.column);
            causes.entry(*id).or_default().push((column, problem.message.clone()));
            problem.severity = Severity::Warning;
            problem.append(ending);
        }
        causes
    }
}
