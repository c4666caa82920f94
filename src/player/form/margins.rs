//! Finds what a player has typed on Orders or Purchases outside the form's cells. The referee is sent that text (L2).
//! The warning and the remarks that are made here also serve for words on the other sheets.

use std::collections::{BTreeMap, HashSet};

use super::tables::is_worked_out;
use crate::base::{Address, Code, Place, Problem, first_few, joined, quoted, tidy};
use crate::formats::grid::{Cell, Sheet};
use crate::tables::headers::Headers;
use crate::tables::schema::{Need, TableSchema};

pub(super) type Margins = BTreeMap<Address, String>;

pub(super) fn find(sheet: &Sheet, schema: &TableSchema, headers: &Headers) -> Margins {
    let header = sheet.rows[headers.row].number;
    let typed = in_title(sheet, headers).chain(beside_table(sheet, schema, headers));
    let mut all: Margins = typed.map(|(at, cell)| (at, cell.value.shown())).collect();
    // The notes on the header row came with the form, so they are skipped.
    add_comments(&mut all, sheet.notes.iter().filter(|(at, _)| at.row != header));
    all
}

pub(super) fn add_comments<'a>(all: &mut Margins, comments: impl Iterator<Item = (&'a Address, &'a String)>) {
    for (&at, note) in comments {
        all.entry(at).and_modify(|typed| *typed = format!("{typed}\n{note}")).or_insert_with(|| note.clone());
    }
}

/// Lists each stray text after its cell's address and whatever `surroundings` says of that cell. All but the first 20
/// texts are joined, since a table may have been pasted.
pub(super) fn remarks(
    sheet: &str,
    all: &Margins,
    surroundings: impl Fn(Address) -> String,
) -> Vec<(String, String)> {
    const MOST_APART: usize = 20;
    let mut all = all.iter().map(|(&at, words)| (format!("{sheet}!{at}{}", surroundings(at)), words.clone()));
    let mut remarks: Vec<_> = all.by_ref().take(MOST_APART).collect();
    let rest: Vec<String> = all.map(|(at, words)| format!("{at}: {words}")).collect();
    if !rest.is_empty() {
        remarks.push((format!("More on {sheet}"), rest.join("\n")));
    }
    remarks
}

/// Makes one warning for all of a sheet's stray texts, which quotes the first few.
pub(super) fn unread(file: &str, sheet: &Sheet, all: &Margins) -> Option<Problem> {
    const MOST_QUOTED: usize = 5;
    let (&first, _) = all.first_key_value()?;
    let shown = all.iter().map(|(at, words)| format!("{} at {at}", quoted(tidy(words))));
    let shown = joined(first_few(shown, MOST_QUOTED), "or");
    let cause = format!(
        "only the columns of Orders and Purchases are read as orders, and not {shown}, which the referee gets as a letter"
    );
    let cure = "if it is an order, have it typed in the form's columns";
    let place = Place { sheet: Some(sheet.name.clone()), cell: Some(first), ..Place::file(file) };
    Some(Problem::warning(Code::Unread, place, cause, cure))
}

/// Returns the cells that the player typed above the header. The form's title has one cell a line, then an empty row.
fn in_title<'a>(sheet: &'a Sheet, headers: &Headers) -> impl Iterator<Item = (Address, &'a Cell)> {
    let header = sheet.rows[headers.row].number;
    sheet.rows[..headers.row].iter().flat_map(move |row| {
        let typed = row.cells.iter().filter(|cell| cell.is_typed());
        let theirs = typed.skip(usize::from(row.number + 1 < header));
        theirs.map(|cell| (Address::new(row.number, cell.column), cell))
    })
}

/// Returns the cells typed below the header, in a column that the player added or over one that the form computes.
fn beside_table<'a>(sheet: &'a Sheet, schema: &TableSchema, headers: &Headers) -> Vec<(Address, &'a Cell)> {
    let header = &sheet.rows[headers.row];
    let formulas: HashSet<&Address> = sheet.unread_formulas.iter().collect();
    // An xls file has no formulas, so there the computed help and costs look like typed words and must be skipped.
    let gives_formulas = !formulas.is_empty() || sheet.cells().any(|(_, cell)| cell.formula.is_some());
    let is_theirs = |(at, cell): &(Address, &Cell)| {
        let declared = headers.columns.iter().position(|&column| column == Some(at.column));
        match declared.map(|place| schema.columns[place].need) {
            Some(Need::Derived) => !cell.is_figure(),
            Some(_) => false,
            None => gives_formulas || !is_worked_out(&header.value(at.column).as_text()),
        }
    };
    let typed = sheet.cells().filter(|(at, cell)| at.row > header.number && cell.is_typed());
    typed.filter(|(at, _)| !formulas.contains(at)).filter(is_theirs).collect()
}
