//! Where each table and row was found, for messages and for writing them back in place.

use std::ops::Range;

use super::schema::tables::{CAMPAIGN, RollRow, SettingRow};
use super::schema::{Need, TableSchema, column};
use crate::base::{Address, Name, Place, Problem, RowId, normalise};
use crate::formats::grid::{Grid, Row, Sheet, Value};

/// A table on its sheet.
#[derive(Clone, Debug)]
pub struct FoundTable {
    pub heading: &'static TableSchema,
    /// A place in the grid's sheets.
    pub sheet: usize,
    /// A place in the sheet's rows.
    pub header: usize,
    /// For each declared column.
    pub columns: Vec<Option<u16>>,
    /// The indexes of its rows' ids, top to bottom.
    pub ids: Range<usize>,
}

impl FoundTable {
    pub fn ids(&self) -> impl Iterator<Item = RowId> + use<> {
        self.ids.clone().map(RowId::at)
    }

    pub fn column(&self, name: &str) -> Option<u16> {
        self.columns[self.heading.position(name)?]
    }

    /// Whether the sheet's column at `place` is a declared one, and not the referee's own.
    pub fn has_column_at(&self, place: u16) -> bool {
        self.columns.contains(&Some(place))
    }

    fn first_column(&self) -> Option<u16> {
        self.columns.iter().flatten().copied().next()
    }

    pub fn is_derived(&self, place: u16) -> bool {
        self.columns
            .iter()
            .zip(&self.heading.columns)
            .any(|(at, column)| *at == Some(place) && column.need == Need::Derived)
    }

    pub fn values<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r Value> {
        self.heading.values(&self.columns, row)
    }
}

/// The workbook that a campaign was read from. The default is no workbook at all.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub(super) grid: Grid,
    /// The sheets after this many are default rules, standing in for missing ones.
    pub(super) own_sheets: usize,
    pub(super) tables: Vec<FoundTable>,
    /// For each row id, a place in its sheet's rows.
    pub(super) rows: Vec<u32>,
    /// The referee's formulas, each with its sheet's place.
    pub(super) own_formulas: Vec<(usize, String)>,
    /// Rows that the referee has typed on a sheet which every turn writes afresh.
    pub(super) typed_records: Vec<RowId>,
    pub(super) campaign_settings: Vec<SettingRow>,
    pub(super) rule_settings: Vec<SettingRow>,
    pub(super) roll_rows: Vec<RollRow>,
    pub(super) order_names: Vec<(RowId, Name)>,
}

impl Layout {
    pub fn file(&self) -> &str {
        &self.grid.file
    }

    pub(super) fn table(&self, sheet: &str) -> Option<&FoundTable> {
        self.table_on(self.grid.position(sheet)?)
    }

    /// `place` is one among the grid's sheets.
    pub(super) fn table_on(&self, place: usize) -> Option<&FoundTable> {
        self.tables.iter().find(|found| found.sheet == place)
    }

    pub(super) fn row(&self, id: RowId) -> Option<(&FoundTable, &Row)> {
        let index = id.index()?;
        let found = self.tables.get(self.tables.partition_point(|found| found.ids.end <= index))?;
        Some((found, &self.grid.sheets[found.sheet].rows[self.rows[index] as usize]))
    }

    pub(super) fn place_on(&self, sheet: &Sheet, cell: Option<Address>) -> Place {
        let file = sheet.file.as_ref().unwrap_or(&self.grid.file).clone();
        Place { file: Some(file), sheet: Some(sheet.name.clone()), cell }
    }

    /// A row's cell in the first of `columns` that the sheet has, or else its first cell.
    pub fn place(&self, id: RowId, columns: &[&str]) -> Place {
        let Some((found, row)) = self.row(id) else { return Place::file(self.file()) };
        let named = columns.iter().find_map(|name| found.column(name));
        let column = named.or(found.first_column()).unwrap_or(0);
        self.place_on(&self.grid.sheets[found.sheet], Some(Address::new(row.number, column)))
    }

    /// A setting's Value on Campaign, or the sheet if it has no such row.
    pub fn place_of_setting(&self, setting: &str) -> Place {
        let row = self.campaign_settings.iter().find(|row| row.name.is(setting));
        let sheet = || Place { sheet: Some(CAMPAIGN.sheet.into()), ..Place::file(self.file()) };
        row.map_or_else(sheet, |row| self.place(row.row, &[column::VALUE]))
    }

    /// The header of a table with rows, and which of `columns` it lacks, if it lacks any.
    pub fn lacks<'c>(&self, sheet: &str, columns: &[&'c str]) -> Option<(Place, Vec<&'c str>)> {
        let found = self.table(sheet).filter(|found| !found.ids.is_empty())?;
        let missing: Vec<&str> =
            columns.iter().copied().filter(|name| found.column(name).is_none()).collect();
        (!missing.is_empty()).then(|| (self.header_of(found), missing))
    }

    pub fn last_row_on(&self, sheet: &str) -> Option<u32> {
        self.table(sheet).map(|found| self.last_row(found))
    }

    /// The number of a table's last row, or of its header if it has none.
    pub(super) fn last_row(&self, found: &FoundTable) -> u32 {
        let sheet = &self.grid.sheets[found.sheet];
        let last = self.rows[found.ids.clone()].last().map_or(found.header, |&place| place as usize);
        // Returns, or a month that is redone, may have added rows since the file was read.
        let in_the_file = sheet.carried.as_ref().map_or(u32::MAX, |carried| carried.last_row);
        sheet.rows[last].number.min(in_the_file)
    }

    /// A table's first header.
    pub(super) fn header_of(&self, found: &FoundTable) -> Place {
        let sheet = &self.grid.sheets[found.sheet];
        let row = sheet.rows[found.header].number;
        self.place_on(sheet, found.first_column().map(|column| Address::new(row, column)))
    }

    /// An order's or purchase's cell, as the Log's Source gives it.
    pub(super) fn cite(&self, id: RowId) -> String {
        self.place(id, &[column::ORDER, column::TYPE]).reference()
    }

    /// Puts problems in the order of the sheets and then of their cells.
    pub fn sort(&self, problems: &mut [Problem]) {
        let sheets: Vec<String> = self.grid.sheets.iter().map(|sheet| normalise(&sheet.name)).collect();
        problems.sort_by_cached_key(|problem| {
            let sheet = problem.place.sheet.as_deref().map(normalise);
            (
                sheet.map(|sheet| sheets.iter().position(|name| *name == sheet).unwrap_or(usize::MAX)),
                problem.place.cell,
            )
        });
    }
}
