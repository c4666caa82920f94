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
    for heading in tables::ALL.iter() {
        let blank = reader.layout.grid.sheet(heading.sheet).filter(|sheet| is_blank(sheet));
        let Some(place) = blank.and_then(|sheet| sheet.file.as_ref()).map(Place::file) else { continue };
        let cause = "this file is empty, without even headers";
        if heading.is_rewritten {
            reader.report(Problem::warning(
                Code::EmptyFile,
                place,
                cause,
                "delete it; the next turn writes it afresh",
            ));
            continue;
        }
        let otherwise = match heading.group {
            TabGroup::Rules => "to have the default rules, delete it".into(),
            _ => format!("if it is to have no rows, give it just the headers {}", required_headers(heading)),
        };
        let cure = format!("save it again, or copy it back from an earlier month; {otherwise}");
        reader.report(Problem::error(Code::EmptyFile, place, cause, cure));
        reader.give_up_on(heading.sheet);
    }
}

pub fn check(reader: &mut TableReader) {
    if !reader.provenance.is_typed() && reader.layout.grid.sheet(HISTORY.sheet).is_none() {
        take_back_history(reader);
    }
    for heading in tables::ALL.iter() {
        if heading.since > reader.format || !reader.is_absent(heading.sheet) {
            continue;
        }
        let Some(problem) = under_another_name(reader, heading).or_else(|| deleted(reader, heading)) else {
            continue;
        };
        if problem.is_error() {
            reader.give_up_on(heading.sheet);
        }
        reader.report(problem);
    }
}

/// Finds a renamed History sheet by its columns and restores its name, since Excel lets nobody type that name.
fn take_back_history(reader: &mut TableReader) {
    let Some(place) = lookalikes(reader, tables::heading(HISTORY.sheet)).next() else { return };
    let sheet = &reader.layout.grid.sheets[place];
    let (old, new) = (sheet.name.clone(), String::from(HISTORY.sheet));
    let cause = format!(
        "\"{old}\" has the columns of History, so it is read as that, and has that name in the new copy"
    );
    let cure = "nothing needs mending, unless it is a sheet of your own: then change one of its headers Year, Month and Realm";
    reader.report(Problem::warning(Code::FreshHistory, reader.layout.place_on(sheet, None), cause, cure));
    reader.layout.grid.sheets[place].name.clone_from(&new);
    reader.layout.grid.follow(&[Renaming { sheet: new.clone(), what: Renamed::Sheet, old, new }]);
}

fn under_another_name(reader: &TableReader, heading: &TableSchema) -> Option<Problem> {
    if heading.is_rewritten || heading.sheet == HISTORY.sheet {
        return None;
    }
    let has_rows = |sheet: &&Sheet| {
        let header = headers::find(sheet, heading).0;
        header.is_some_and(|header| sheet.rows[header.row + 1..].iter().any(|row| row.is_filled()))
    };
    let (sheets, name) = (&reader.layout.grid.sheets, heading.sheet);
    // Campaign has the same columns as Rules, and a misspelt sheet name already has an error of its own.
    let is_misspelt = |sheet: &Sheet| {
        tables::ALL.iter().any(|other| other.sheet != name && headers::is_slip(&sheet.name, other.sheet))
    };
    let candidates = lookalikes(reader, heading).map(|place| &sheets[place]);
    let sheet = candidates.filter(|sheet| !is_misspelt(sheet)).find(has_rows)?;
    let cause = format!(
        "\"{}\" has the columns of {name}, but no sheet of that name is filled, so its rows would not be read",
        sheet.name
    );
    let otherwise = match heading.group {
        TabGroup::Rules => {
            "to have the default rules, keep it in another workbook until this month is resolved".into()
        }
        _ => format!("if it is your own, {}", how_to_have_none(heading)),
    };
    let cure = format!("call it {name} again; {otherwise}");
    Some(Problem::error(Code::MisspeltSheet, reader.layout.place_on(sheet, None), cause, cure))
}

/// Returns an error if a missing sheet once had rows. Rule sheets are exempt, as deleting one restores its defaults.
fn deleted(reader: &TableReader, heading: &TableSchema) -> Option<Problem> {
    let had_rows = match &reader.provenance {
        Provenance::Typed => false,
        Provenance::Listed(columns) => columns.iter().any(|written| written.sheet.is(heading.sheet)),
        // The turn that wrote a Log also wrote History, if the campaign has realms.
        Provenance::Unlisted => {
            let has_rows = |sheet: &Sheet| sheet.rows.iter().filter(|row| row.is_filled()).count() > 1;
            let is_filled = |name: &&str| reader.layout.grid.sheet(name).is_some_and(has_rows);
            heading.sheet == HISTORY.sheet && [LOG.sheet, LEDGER.sheet].iter().all(is_filled)
        }
    };
    if !had_rows || heading.group == TabGroup::Rules {
        return None;
    }
    let cause =
        format!("the {} sheet is gone, and it had rows when the program wrote this workbook", heading.sheet);
    let cure = format!(
        "undo that, or copy it back from an earlier copy; if you mean to be rid of its rows, {}",
        how_to_have_none(heading)
    );
    Some(Problem::error(Code::MissingSheet, Place::file(reader.layout.file()), cause, cure))
}

fn how_to_have_none(heading: &TableSchema) -> String {
    let called = if heading.sheet == HISTORY.sheet {
        "of any name".into()
    } else {
        format!("called {}", heading.sheet)
    };
    format!("add a sheet {called} with just the headers {}", required_headers(heading))
}

fn required_headers(heading: &TableSchema) -> String {
    let required =
        heading.columns.iter().filter(|column| matches!(column.need, Need::Required | Need::Header));
    let names: Vec<&str> = required.map(|column| column.name).collect();
    if names.is_empty() { heading.columns[0].name.into() } else { joined(names, "and") }
}

/// Returns the indexes of the referee's own sheets whose headers fit this table at least as well as any other table.
fn lookalikes<'a>(reader: &'a TableReader, heading: &'a TableSchema) -> impl Iterator<Item = usize> {
    let sheets = &reader.layout.grid.sheets[..reader.layout.own_sheets];
    (0..sheets.len()).filter(move |&place| {
        let (sheet, name) = (&sheets[place], normalise(&sheets[place].name));
        if tables::ALL.iter().any(|other| name.eq_ignore_ascii_case(other.sheet)) {
            return false;
        }
        let fit = likeness(sheet, heading);
        fit.is_some() && tables::ALL.iter().all(|other| likeness(sheet, other) <= fit)
    })
}

/// Returns how many of the table's headers a sheet has, or `None` if they are few enough to be a coincidence.
fn likeness(sheet: &Sheet, heading: &TableSchema) -> Option<usize> {
    let found = headers::find(sheet, heading).0?;
    let shared = found.columns.iter().flatten().count();
    let declared = heading.columns.iter().filter(|column| column.need != Need::Derived).count();
    let typed = sheet.rows[found.row].cells.iter().filter(|cell| !cell.value.is_blank()).count();
    (shared >= 2 && shared * 2 > declared || shared >= 3 && shared == typed).then_some(shared)
}
