//! These checks report the game's sheets that have been deleted, emptied or renamed, whose rows would be lost silently.

use super::provenance::Provenance;
use super::reader::{Lookup, TableReader, is_blank};
use crate::base::{Code, Place, Problem, joined, normalise};
use crate::formats::grid::Sheet;
use crate::formats::grid::formulas::{Renamed, Renaming};
use crate::tables::headers;
use crate::tables::schema::tables::{self, AS_WRITTEN, CAMPAIGN, HISTORY, LEDGER, LOG, ROLLS, TOLD};
use crate::tables::schema::{Need, TabGroup, TableSchema, setting};

pub fn provenance(reader: &mut TableReader) -> Provenance {
    if let Lookup::Found(_) = reader.look_up(AS_WRITTEN.sheet) {
        // Faults on this hidden sheet are not reported, since one costs at most a check for something missing.
        return Provenance::Listed(
            reader.rows_and_faults(&AS_WRITTEN).0.into_iter().map(|(_, row)| row).collect(),
        );
    }
    let grid = &reader.layout.grid;
    let is_signature =
        |sheet: &Sheet| sheet.cells().any(|(_, cell)| cell.value.as_text() == setting::WRITTEN_BY);
    // Only the program makes these sheets, whereas a Campaign sheet may have been copied into a typed workbook.
    let has_our_lists = [ROLLS.sheet, TOLD.sheet].iter().any(|sheet| !reader.is_absent(sheet));
    if has_our_lists && grid.sheet(CAMPAIGN.sheet).is_some_and(is_signature) {
        Provenance::Unlisted
    } else {
        Provenance::Typed
    }
}

/// Reports each table's CSV file that is completely empty, which is what a failed save leaves behind.
pub fn check_files(reader: &mut TableReader) {
    for schema in tables::ALL.iter() {
        let blank = reader.layout.grid.sheet(schema.sheet).filter(|sheet| is_blank(sheet));
        let Some(place) = blank.and_then(|sheet| sheet.file.as_ref()).map(Place::file) else { continue };
        let cause = "this file is empty, without even headers";
        if schema.is_rewritten {
            let cure = "delete it; the next turn writes it afresh";
            reader.report(Problem::warning(Code::EmptyFile, place, cause, cure));
            continue;
        }
        let otherwise = match schema.group {
            TabGroup::Rules => "to have the default rules, delete it".into(),
            _ => format!("if it is to have no rows, give it just the headers {}", required_headers(schema)),
        };
        let cure = format!("save it again, or copy it back from an earlier month; {otherwise}");
        reader.report(Problem::error(Code::EmptyFile, place, cause, cure));
        reader.mark_broken(schema.sheet);
    }
}

pub fn check(reader: &mut TableReader) {
    if !reader.provenance.is_typed() && reader.layout.grid.sheet(HISTORY.sheet).is_none() {
        restore_history_name(reader);
    }
    for schema in tables::ALL.iter() {
        if schema.since > reader.format || !reader.is_absent(schema.sheet) {
            continue;
        }
        let Some(problem) = under_another_name(reader, schema).or_else(|| deleted(reader, schema)) else {
            continue;
        };
        if problem.is_error() {
            reader.mark_broken(schema.sheet);
        }
        reader.report(problem);
    }
}

/// Finds a renamed History sheet by its columns and restores its name, since Excel lets nobody type that name.
fn restore_history_name(reader: &mut TableReader) {
    let Some(place) = lookalikes(reader, tables::schema_of(HISTORY.sheet)).next() else { return };
    let sheet = &reader.layout.grid.sheets[place];
    let old = sheet.name.clone();
    let new = String::from(HISTORY.sheet);
    let cause = format!(
        "\"{old}\" has the columns of History, so it is read as that, and has that name in the new copy"
    );
    let cure = "nothing needs mending, unless it is a sheet of your own: then change one of its headers Year, Month and Realm";
    reader.report(Problem::warning(Code::FreshHistory, reader.layout.place_on(sheet, None), cause, cure));
    reader.layout.grid.sheets[place].name.clone_from(&new);
    reader.layout.grid.follow(&[Renaming { sheet: new.clone(), what: Renamed::Sheet, old, new }]);
}

fn under_another_name(reader: &TableReader, schema: &TableSchema) -> Option<Problem> {
    if schema.is_rewritten || schema.sheet == HISTORY.sheet {
        return None;
    }
    let has_rows = |sheet: &&Sheet| {
        let header = headers::find(sheet, schema).0;
        header.is_some_and(|header| sheet.rows[header.row + 1..].iter().any(|row| row.is_filled()))
    };
    let name = schema.sheet;
    // Campaign has the same columns as Rules, and a misspelt sheet name already has an error of its own.
    let is_misspelt = |sheet: &Sheet| {
        tables::ALL.iter().any(|other| other.sheet != name && headers::is_slip(&sheet.name, other.sheet))
    };
    let candidates = lookalikes(reader, schema).map(|place| &reader.layout.grid.sheets[place]);
    let sheet = candidates.filter(|sheet| !is_misspelt(sheet)).find(has_rows)?;
    let cause = format!(
        "\"{}\" has the columns of {name}, but no sheet of that name is filled, so its rows would not be read",
        sheet.name
    );
    let otherwise = match schema.group {
        TabGroup::Rules => {
            "to have the default rules, keep it in another workbook until this month is resolved".into()
        }
        _ => format!("if it is your own, {}", how_to_have_none(schema)),
    };
    let cure = format!("call it {name} again; {otherwise}");
    Some(Problem::error(Code::MisspeltSheet, reader.layout.place_on(sheet, None), cause, cure))
}

/// Returns an error if a missing sheet once had rows. Rule sheets are exempt, as deleting one restores its defaults.
fn deleted(reader: &TableReader, schema: &TableSchema) -> Option<Problem> {
    let had_rows = match &reader.provenance {
        Provenance::Typed => false,
        Provenance::Listed(columns) => columns.iter().any(|written| written.sheet.is(schema.sheet)),
        // The turn that wrote a Log also wrote History, if the campaign has realms.
        Provenance::Unlisted => {
            let has_rows = |sheet: &Sheet| sheet.rows.iter().filter(|row| row.is_filled()).count() > 1;
            let is_filled = |name: &&str| reader.layout.grid.sheet(name).is_some_and(has_rows);
            schema.sheet == HISTORY.sheet && [LOG.sheet, LEDGER.sheet].iter().all(is_filled)
        }
    };
    if !had_rows || schema.group == TabGroup::Rules {
        return None;
    }
    let cause =
        format!("the {} sheet is gone, and it had rows when the program wrote this workbook", schema.sheet);
    let cure = format!(
        "undo that, or copy it back from an earlier copy; if you mean to be rid of its rows, {}",
        how_to_have_none(schema)
    );
    Some(Problem::error(Code::MissingSheet, Place::file(reader.layout.file()), cause, cure))
}

fn how_to_have_none(schema: &TableSchema) -> String {
    let called =
        if schema.sheet == HISTORY.sheet { "of any name".into() } else { format!("called {}", schema.sheet) };
    format!("add a sheet {called} with just the headers {}", required_headers(schema))
}

fn required_headers(schema: &TableSchema) -> String {
    let required =
        schema.columns.iter().filter(|column| matches!(column.need, Need::Required | Need::Header));
    let names: Vec<&str> = required.map(|column| column.name).collect();
    if names.is_empty() { schema.columns[0].name.into() } else { joined(names, "and") }
}

/// Returns the indexes of the referee's own sheets whose headers fit this table at least as well as any other table.
fn lookalikes<'a>(reader: &'a TableReader, schema: &'a TableSchema) -> impl Iterator<Item = usize> {
    let sheets = &reader.layout.grid.sheets[..reader.layout.own_sheets];
    (0..sheets.len()).filter(move |&place| {
        let sheet = &sheets[place];
        let name = normalise(&sheet.name);
        if tables::ALL.iter().any(|other| name.eq_ignore_ascii_case(other.sheet)) {
            return false;
        }
        let fit = likeness(sheet, schema);
        fit.is_some() && tables::ALL.iter().all(|other| likeness(sheet, other) <= fit)
    })
}

/// Returns how many of the table's headers a sheet has, or `None` if they are few enough to be a coincidence.
fn likeness(sheet: &Sheet, schema: &TableSchema) -> Option<usize> {
    let found = headers::find(sheet, schema).0?;
    let shared = found.columns.iter().flatten().count();
    let declared = schema.columns.iter().filter(|column| column.need != Need::Derived).count();
    let typed = sheet.rows[found.row].cells.iter().filter(|cell| !cell.value.is_blank()).count();
    (shared >= 2 && shared * 2 > declared || shared >= 3 && shared == typed).then_some(shared)
}
