//! Brings a workbook of an older format up to the newest as soon as it is opened, so later code knows only one format.

mod format_3;
pub mod ignored_cells;
pub mod lost_units;
mod old_row;
mod old_table;
pub(super) mod renaming;

use super::headers::{self, Headers};
use super::schema::codecs::Whole;
use super::schema::context::Context;
use super::schema::tables::{self, CAMPAIGN, SETTINGS};
use super::schema::{Column, Need, TabGroup, TableSchema, declaration, setting};
use super::upgrade_result::Upgraded;
use crate::base::{Format, Name};
use crate::formats::grid::formulas::{Renamed, Renaming};
use crate::formats::grid::{Grid, Sheet, Value};
use old_table::OldTable;

pub fn upgrade(grid: Grid) -> Upgraded {
    upgrade_to(grid, &tables::ALL, &*SETTINGS)
}

/// Upgrades a grid to the given schemas. A new table, column or setting needs code here only if old rows must fill it.
pub fn upgrade_to(mut grid: Grid, tables: &[TableSchema], settings: &[TableSchema]) -> Upgraded {
    let Some(was) = format_of(&grid).filter(|&was| was < Format::NEWEST) else {
        return Upgraded { grid, was: Format::NEWEST, warnings: Vec::new() };
    };
    let mut renamings = Vec::new();
    for schema in tables {
        if schema.since > was {
            renamings.extend(free_sheet(&mut grid, schema));
            continue;
        }
        let pages = if schema.group == TabGroup::Record { usize::MAX } else { 1 };
        let places = (1..=pages).map_while(|page| grid.position(&tables::page_name(schema.sheet, page)));
        for place in places.collect::<Vec<_>>() {
            let Some(mut table) = OldTable::find(&mut grid.sheets[place], schema, was) else { continue };
            table.forget_notes();
            renamings.extend(table.free_columns());
            if was < Format::Three {
                format_3::fill_new_columns(&mut table, schema);
            }
            for settings in settings.iter().filter(|settings| settings.sheet == schema.sheet) {
                renamings.extend(table.free_settings(settings));
            }
            if schema.sheet == CAMPAIGN.sheet {
                table.set(setting::FORMAT, Value::Number(Format::NEWEST.number() as f64));
                // The campaign keeps the rules that it had, and a blank Defaults meant those of its own format.
                if table.is_unset(setting::DEFAULTS) {
                    table.set(setting::DEFAULTS, Value::Number(was.number() as f64));
                }
            }
        }
    }
    grid.follow(&renamings);
    let mut warnings: Vec<_> = renamings.iter().map(|it| renaming::warning(it, &grid)).collect();
    if was < Format::Three {
        warnings.extend(ignored_cells::move_all(&mut grid));
        warnings.extend(lost_units::end_all(&mut grid));
    }
    Upgraded { grid, was, warnings }
}

/// Returns a workbook's format, or `None` if it is unknown, which reading will report. Format 1 could leave it blank.
fn format_of(grid: &Grid) -> Option<Format> {
    let sheet = grid.sheet(CAMPAIGN.sheet)?;
    let Headers { row: header, columns } = headers::find(sheet, tables::schema_of(CAMPAIGN.sheet)).0?;
    let [names, values] = [columns[0]?, columns[1]?];
    let row = |setting| {
        sheet.rows[header + 1..].iter().find(|row| Name::new(&row.value(names).as_text()).is(setting))
    };
    let cell = row(setting::FORMAT).map_or(&Value::Empty, |row| row.value(values));
    let number =
        declaration::read_cell(cell, "", Need::Optional, &Whole::COUNT, "", &Context::default()).ok()?;
    // A blank Format is inferred from the settings' notes, or a newer workbook's columns would pass for the referee's.
    let is_ours = |setting: &&Column| {
        row(setting.name).is_some_and(|row| row.cells.iter().any(|cell| cell.value.as_text() == setting.note))
    };
    let newest_written = SETTINGS[0].columns.iter().filter(is_ours).map(|setting| setting.since).max();
    number.map_or(newest_written.or(Some(Format::One)), Format::numbered)
}

/// Renames any sheet of the referee's that has the name of a new table.
fn free_sheet(grid: &mut Grid, schema: &TableSchema) -> Vec<Renaming> {
    let mut renamings = Vec::new();
    while let Some(place) = grid.position(schema.sheet) {
        let new = renaming::free_name(schema.sheet, |name| grid.position(name).is_some());
        let old = std::mem::replace(&mut grid.sheets[place].name, new.clone());
        let lost_from = grid.left_behind.iter_mut().filter_map(|(sheet, _)| sheet.as_mut());
        lost_from.filter(|sheet| **sheet == old).for_each(|sheet| sheet.clone_from(&new));
        renamings.push(Renaming { sheet: new.clone(), what: Renamed::Sheet, old, new });
    }
    // Adding the new table's sheet keeps a similarly named sheet from being taken for a misspelling of it.
    if grid.sheets.iter().any(|sheet| headers::is_slip(&sheet.name, schema.sheet)) {
        grid.sheets.push(Sheet::new(schema.sheet));
    }
    renamings
}
