//! What a player has typed on Orders or Purchases outside the cells that are read.

use std::collections::{BTreeMap, HashSet};

use super::tables::HELP;
use crate::base::{first_few, joined, tidy};
use crate::fault::{Code, quoted};
use crate::grid::{Address, Cell, Sheet};
use crate::problem::{Place, Problem};
use crate::schema::{Heading, Need};
use crate::sheets::headers::Headers;

/// One warning for the sheet, which quotes the first few.
pub(super) fn unread(file: &str, sheet: &Sheet, heading: &Heading, headers: &Headers) -> Option<Problem> {
    const MOST_QUOTED: usize = 5;
    let header = sheet.rows[headers.row].number;
    let typed = in_title(sheet, headers).chain(beside_table(sheet, heading, headers));
    let mut all: BTreeMap<Address, String> = typed.map(|(at, cell)| (at, cell.value.shown())).collect();
    for (&at, note) in sheet.notes.range(Address::new(header + 1, 0)..) {
        all.entry(at).or_insert_with(|| note.clone());
    }
    let (&first, _) = all.first_key_value()?;
    let shown = all.iter().map(|(at, words)| format!("{} at {at}", quoted(tidy(words))));
    let shown = joined(first_few(shown, MOST_QUOTED), "or");
    let cause = format!("only the form's own cells are read, and not {shown}");
    let cure = "if it is an order, have it typed in the form's columns; words for you go under Note";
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
fn beside_table<'a>(sheet: &'a Sheet, heading: &Heading, headers: &Headers) -> Vec<(Address, &'a Cell)> {
    let header = &sheet.rows[headers.row];
    let formulas: HashSet<&Address> = sheet.unread_formulas.iter().collect();
    // An xls file gives only values, and those of the help are words.
    let gives_formulas = !formulas.is_empty() || sheet.cells().any(|(_, cell)| cell.formula.is_some());
    let is_theirs = |(at, cell): &(Address, &Cell)| {
        let declared = headers.columns.iter().position(|&column| column == Some(at.column));
        match declared.map(|place| heading.columns[place].need) {
            Some(Need::Derived) => !cell.is_figure(),
            Some(_) => false,
            None => gives_formulas || header.value(at.column).as_text() != HELP,
        }
    };
    let typed = sheet.cells().filter(|(at, cell)| at.row > header.number && cell.is_typed());
    typed.filter(|(at, _)| !formulas.contains(at)).filter(is_theirs).collect()
}
