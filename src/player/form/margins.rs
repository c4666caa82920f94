//! What a player has typed on Orders or Purchases outside the form's cells. It goes to the referee (L2).

use std::collections::{BTreeMap, HashSet};

use super::tables::is_worked_out;
use crate::base::{Address, Code, Place, Problem, first_few, joined, quoted, tidy};
use crate::formats::grid::{Cell, Sheet};
use crate::tables::headers::Headers;
use crate::tables::schema::{Need, TableSchema};

pub(super) type Margins = BTreeMap<Address, String>;

pub(super) fn find(sheet: &Sheet, heading: &TableSchema, headers: &Headers) -> Margins {
    let header = sheet.rows[headers.row].number;
    let typed = in_title(sheet, headers).chain(beside_table(sheet, heading, headers));
    let mut all: Margins = typed.map(|(at, cell)| (at, cell.value.shown())).collect();
    // The notes on the headers are the form's own.
    for (&at, note) in sheet.notes.iter().filter(|(at, _)| at.row != header) {
        all.entry(at).and_modify(|typed| *typed = format!("{typed}\n{note}")).or_insert_with(|| note.clone());
    }
    all
}

/// Each with what it is about. Past the first few they are one, as someone may have pasted a table there.
pub(super) fn remarks(sheet: &str, all: &Margins) -> Vec<(String, String)> {
    const MOST_APART: usize = 20;
    let mut all = all.iter().map(|(at, words)| (format!("{sheet}!{at}"), words.clone()));
    let mut remarks: Vec<_> = all.by_ref().take(MOST_APART).collect();
    let rest: Vec<String> = all.map(|(at, words)| format!("{at}: {words}")).collect();
    remarks.extend((!rest.is_empty()).then(|| (format!("More on {sheet}"), rest.join("\n"))));
    remarks
}

/// One warning for the sheet, which quotes the first few.
pub(super) fn unread(file: &str, sheet: &Sheet, all: &Margins) -> Option<Problem> {
    const MOST_QUOTED: usize = 5;
    let (&first, _) = all.first_key_value()?;
    let shown = all.iter().map(|(at, words)| format!("{} at {at}", quoted(tidy(words))));
    let shown = joined(first_few(shown, MOST_QUOTED), "or");
    let cause = format!(
        "only the form's own cells are read as orders, and not {shown}; such words go to the referee as a letter"
    );
    let cure = "if it is an order, have it typed in the form's columns";
    let place = Place { sheet: Some(sheet.name.clone()), cell: Some(first), ..Place::file(file) };
    Some(Problem::warning(Code::Unread, place, cause, cure))
}

/// The form's own title has one cell to a line, and then an empty row.
fn in_title<'a>(sheet: &'a Sheet, headers: &Headers) -> impl Iterator<Item = (Address, &'a Cell)> {
    let header = sheet.rows[headers.row].number;
    sheet.rows[..headers.row].iter().flat_map(move |row| {
        let typed = row.cells.iter().filter(|cell| cell.is_typed());
        let theirs = typed.skip(usize::from(row.number + 1 < header));
        theirs.map(|cell| (Address::new(row.number, cell.column), cell))
    })
}

/// In a column of the player's own, or over one that the form works out.
fn beside_table<'a>(sheet: &'a Sheet, heading: &TableSchema, headers: &Headers) -> Vec<(Address, &'a Cell)> {
    let header = &sheet.rows[headers.row];
    let formulas: HashSet<&Address> = sheet.unread_formulas.iter().collect();
    // An xls file gives only values, and those of the help and the costs are words.
    let gives_formulas = !formulas.is_empty() || sheet.cells().any(|(_, cell)| cell.formula.is_some());
    let is_theirs = |(at, cell): &(Address, &Cell)| {
        let declared = headers.columns.iter().position(|&column| column == Some(at.column));
        match declared.map(|place| heading.columns[place].need) {
            Some(Need::Derived) => !cell.is_figure(),
            Some(_) => false,
            None => gives_formulas || !is_worked_out(&header.value(at.column).as_text()),
        }
    };
    let typed = sheet.cells().filter(|(at, cell)| at.row > header.number && cell.is_typed());
    typed.filter(|(at, _)| !formulas.contains(at)).filter(is_theirs).collect()
}
