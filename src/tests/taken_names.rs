//! Tests a format 1 workbook whose own sheets, columns and rows bear every name that a later format takes.

use std::fs;
use std::process::Command;

use calamine::{Reader, open_workbook_auto};

use super::repository::in_repository;
use crate::base::{Address, Code, Format};
use crate::formats::Output;
use crate::formats::grid::{Formula, Grid, Sheet, Value};
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::tables::differences::{CellChange, Difference, differences};
use crate::tables::schema::tables::{self, SETTINGS};
use crate::tables::schema::{Column, Need, Shape, TableSchema};
use crate::tables::upgrade::upgrade_to;
use crate::tables::{Strictness, headers};

/// Returns the newest schema with one more table, column and setting, so that every kind of new name is tried.
fn schema() -> [Vec<TableSchema>; 2] {
    let new =
        |name| Column { since: Format::NEWEST, ..Column::new(name, Need::Optional, Shape::Text.into(), "") };
    let [mut tables, mut settings] = [tables::ALL.clone(), SETTINGS.to_vec()];
    tables.iter_mut().find(|schema| schema.sheet == "Units").unwrap().columns.push(new("Banner"));
    tables.push(TableSchema { sheet: "Omens", since: Format::NEWEST, ..tables::schema_of("Stores").clone() });
    settings[1].columns.push(new("Tithe"));
    [tables, settings]
}

/// The format 1 fixture, with the sheets, columns and settings that its referee has added.
struct Referee {
    grid: Grid,
    /// The referee's formulas. Each points at a number that the referee typed, which is 100 plus its index here.
    formulas: Vec<String>,
    /// The sheet, cell and text of each name that the referee has taken.
    names: Vec<(String, Option<Address>, String)>,
}

impl Referee {
    fn sheet(&mut self, name: &str) -> &mut Sheet {
        let place = self.grid.position(name).unwrap_or_else(|| {
            self.grid.sheets.push(Sheet::new(name));
            self.grid.sheets.len() - 1
        });
        &mut self.grid.sheets[place]
    }

    fn put(&mut self, sheet: &str, at: Address, formula: String) {
        self.sheet(sheet).cell_mut(at).value = Value::Number(100.0 + self.formulas.len() as f64);
        self.formulas.push(formula);
    }

    fn add_sheet(&mut self, name: &str) {
        let range = format!("Mine{}_", self.formulas.len());
        self.grid.names.push((range.clone(), format!("'{name}'!$A$2")));
        for (row, formula) in (0..).zip([format!("'{name}'!A1"), range, format!("INDIRECT(\"'{name}'!A3\")")])
        {
            self.put(name, Address::new(row, 0), formula);
        }
    }

    /// Adds a column. Its number goes far below the table, so that no month removes the number along with a row.
    fn add_column(&mut self, schema: &TableSchema, name: &str) -> Address {
        let sheet = self.sheet(schema.sheet);
        let found = headers::find(sheet, &schema.narrowed(|column| column.since == Format::One)).0.unwrap();
        let free =
            sheet.cells().filter(|(_, cell)| cell.is_filled()).map(|(at, _)| at.column + 1).max().unwrap();
        let at = Address::new(sheet.rows[found.row].number, free);
        sheet.cell_mut(at).value = Value::text(name);
        let on = schema.sheet;
        let header = at.row + 1;
        let formula = format!("INDEX('{on}'!900:900,MATCH(\"{name}\",'{on}'!{header}:{header},0))");
        self.put(on, Address::new(899, free), formula);
        at
    }

    fn add_setting(&mut self, on: &str, name: &str) -> Address {
        let sheet = self.sheet(on);
        let at = Address::new(sheet.rows.last().unwrap().number + 1, 0);
        sheet.cell_mut(at).value = Value::text(name);
        self.put(on, Address { column: 1, ..at }, format!("VLOOKUP(\"{name}\",'{on}'!A:B,2,0)"));
        at
    }

    /// Makes a referee who has used every name that a later format takes, with `ending` after each name.
    fn taking_every_name(ending: &str) -> Self {
        let grid = crate::tables::open(&in_repository("tests/fixtures/format-1.xlsx")).unwrap();
        let mut referee = Self { grid, formulas: Vec::new(), names: Vec::new() };
        let [tables, settings] = schema();
        let new_in = |schema: &TableSchema| {
            let new = schema.columns.iter().filter(|column| column.since > Format::One);
            new.map(|column| format!("{}{ending}", column.name)).collect::<Vec<_>>()
        };
        for schema in &tables {
            if schema.since > Format::One {
                let name = format!("{}{ending}", schema.sheet);
                referee.add_sheet(&name);
                referee.names.push((name.clone(), None, name));
                continue;
            }
            for name in new_in(schema) {
                let at = referee.add_column(schema, &name);
                referee.names.push((schema.sheet.into(), Some(at), name));
            }
        }
        for (schema, name) in
            settings.iter().flat_map(|schema| new_in(schema).into_iter().map(move |name| (schema, name)))
        {
            let at = referee.add_setting(schema.sheet, &name);
            referee.names.push((schema.sheet.into(), Some(at), name));
        }
        for (row, text) in (0..).zip(referee.formulas.clone()) {
            let cell = referee.sheet("Sums").cell_mut(Address::new(row, 0));
            cell.value = Value::Uncalculated;
            cell.formula = Some(Box::new(Formula { text, filling: crate::formats::grid::Filling::Itself }));
        }
        referee
    }

    /// Resolves a month, and returns the next month and the places that were warned of as renamed.
    fn turn(&self) -> (CampaignFile, Vec<(String, Option<Address>)>) {
        let [tables, settings] = schema();
        let mut opened =
            CampaignFile::read(upgrade_to(self.grid.clone(), &tables, &settings), Strictness::Strict)
                .unwrap();
        let renamed = opened.problems().into_iter().filter(|problem| problem.code == Code::Renamed);
        let mut places: Vec<_> =
            renamed.map(|problem| (problem.place.sheet.unwrap(), problem.place.cell)).collect();
        places.sort();
        opened.resolve().unwrap();
        (opened, places)
    }

    fn assert_formulas_compute(&self, workbook: &[u8]) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("may.xlsx"), workbook).unwrap();
        let profile = format!("-env:UserInstallation=file:///{}", folder.path().join("profile").display());
        let arguments = [&profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", "may.xlsx"];
        assert!(
            Command::new("soffice").args(arguments).current_dir(&folder).output().unwrap().status.success()
        );
        let sums = open_workbook_auto(folder.path().join("saved/may.xlsx"))
            .unwrap()
            .worksheet_range("Sums")
            .unwrap();
        let results: Vec<String> = sums.rows().map(|row| row[0].to_string()).collect();
        let typed: Vec<String> =
            (100..).take(self.formulas.len()).map(|number: u32| number.to_string()).collect();
        assert_eq!(results, typed, "{:#?}", self.formulas);
    }
}

/// Asserts that the month comes out as it does when the referee has used none of the new names.
fn assert_plays_as_without(opened: &mut CampaignFile) {
    let mut plain =
        CampaignFile::open(&in_repository("tests/fixtures/format-1.xlsx"), Strictness::Strict).unwrap();
    plain.resolve().unwrap();
    let found = differences(&plain.book().unwrap(), &opened.book().unwrap(), Format::NEWEST);
    let is_own_row = |found: &Difference| {
        matches!(found.change, CellChange::Added) && SETTINGS.iter().any(|it| it.sheet == found.sheet)
    };
    let others: Vec<_> =
        found.iter().filter(|found| !is_own_row(found)).map(|found| (&found.sheet, &found.row)).collect();
    assert!(others.is_empty(), "{others:?}");
}

#[test]
fn each_is_renamed_with_a_warning_and_never_read_and_its_formulas_still_compute_at_length() {
    let referee = Referee::taking_every_name("");
    let (mut opened, warned_of) = referee.turn();
    let mut taken: Vec<_> = referee.names.iter().map(|(sheet, cell, _)| (sheet.clone(), *cell)).collect();
    taken.sort();
    assert_eq!(warned_of, taken);
    assert_plays_as_without(&mut opened);

    // A second month is played from the new workbook, which has nothing more to rename.
    let made = Output { path: "may.xlsx".into(), bytes: opened.workbook().unwrap() };
    let mut may = WorkbookSource::Made(&made).open(Strictness::Strict).unwrap();
    may.resolve().unwrap();
    let book = may.book().unwrap();
    assert!(may.problems().iter().all(|problem| ![Code::Renamed, Code::NotCarried].contains(&problem.code)));
    for (sheet, cell, name) in &referee.names {
        let new = format!("Your {name}");
        let kept =
            cell.map(|at| book.grid.sheet(sheet).unwrap().row(at.row).unwrap().value(at.column).shown());
        assert_eq!(kept.or_else(|| Some(book.grid.sheet(&new)?.name.clone())), Some(new));
    }
    referee.assert_formulas_compute(&may.styled(&book).unwrap());
}

#[test]
fn one_that_is_only_like_a_new_name_keeps_its_own_and_is_taken_for_no_slip_at_length() {
    let referee = Referee::taking_every_name(" (old)");
    let (mut opened, warned_of) = referee.turn();
    assert_eq!(warned_of, []);
    assert_plays_as_without(&mut opened);
    referee.assert_formulas_compute(&opened.workbook().unwrap());
}
