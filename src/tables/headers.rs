//! Finds a table on its sheet: the header row, and which column is which.

use super::schema::{Need, TableSchema};
use crate::base::{Address, Code, Cure, Fault, joined, normalise, quoted, with_article};
use crate::formats::grid::{MOST_TITLE_ROWS, Row, Sheet};

pub struct Headers {
    /// The index of the header row in the sheet's list of rows.
    pub row: usize,
    /// The sheet's column for each declared column, or `None` if the sheet lacks it.
    pub columns: Vec<Option<u16>>,
}

/// Reduces a header to its lower-case letters and digits, so that "Resource_Workers" matches "Resource workers".
pub fn key(header: &str) -> String {
    normalise(header).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Returns whether `typed` is more likely a misspelling of `known` than a name of the referee's own.
pub fn is_slip(typed: &str, known: &str) -> bool {
    let [typed_words, known_words] = [typed, known].map(normalise);
    let [typed, known] = [typed, known].map(key);
    let allowed = match known.len() {
        0..=2 => 0,
        3 => usize::from(typed.len() > 3),
        4..=7 => 1,
        _ => 2,
    };
    let is_close =
        typed.len().abs_diff(known.len()) <= allowed + 1 && strsim::osa_distance(&typed, &known) <= allowed;
    let has_unit =
        typed_words.strip_prefix(&known_words).is_some_and(|rest| rest.trim_start().starts_with(['(', '[']));
    is_close || has_unit || known_words.starts_with(&format!("{typed_words} "))
}

/// Returns the index of the header row, which is the first row with the most known headers.
fn header_row(sheet: &Sheet, keys: &[String]) -> Option<usize> {
    let known = |row: &Row| {
        let typed: Vec<String> = row.cells.iter().map(|cell| key(&cell.value.shown())).collect();
        keys.iter().filter(|key| typed.contains(key)).count()
    };
    let filled = sheet.rows.iter().enumerate().filter(|(_, row)| row.is_filled());
    let mut best = (0, None);
    for (place, row) in filled.take(MOST_TITLE_ROWS) {
        let known = known(row);
        if known > best.0 {
            best = (known, Some(place));
        }
        if best.0 == keys.len() {
            break;
        }
    }
    best.1
}

/// Finds a table's headers, and lists each fault with its cell. The headers are `None` if a required column is missing.
pub fn find(sheet: &Sheet, schema: &TableSchema) -> (Option<Headers>, Vec<(Option<Address>, Fault)>) {
    let keys: Vec<String> = schema.columns.iter().map(|column| key(column.name)).collect();
    let is_required = |place: &usize| matches!(schema.columns[*place].need, Need::Required | Need::Header);
    let Some(place) = header_row(sheet, &keys) else {
        let mut wanted: Vec<_> =
            (0..keys.len()).filter(is_required).map(|place| schema.columns[place].name).collect();
        if wanted.is_empty() {
            wanted.push(schema.columns[0].name);
        }
        let cure = format!(
            "add a row of headers, with {}; if the sheet is your own, give it another name",
            joined(wanted, "and")
        );
        let cell = sheet.cells().find(|(_, cell)| cell.is_filled()).map(|(address, _)| address);
        let cause = format!("{} has no header row", schema.sheet);
        return (None, vec![(cell, Fault::new(Code::MissingColumn, cause, cure))]);
    };

    let row = &sheet.rows[place];
    let at = |column| Some(Address::new(row.number, column));
    let mut columns = vec![None; keys.len()];
    let mut faults = Vec::new();
    let mut others = Vec::new();
    for cell in row.cells.iter().filter(|cell| !cell.value.is_blank()) {
        let typed = key(&cell.value.shown());
        match keys.iter().position(|key| *key == typed).map(|known| &mut columns[known]) {
            None => others.push(cell),
            Some(Some(first)) => {
                let letters = Address::letters(*first);
                let cause = format!("{} is already the header of column {letters}", quoted(&cell.value));
                let cure = "rename or delete one of the two columns";
                faults.push((at(cell.column), Fault::new(Code::Duplicate, cause, cure)));
            }
            Some(column) => *column = Some(cell.column),
        }
    }
    for cell in others {
        let typed = cell.value.shown();
        let is_meant = |known: &usize| {
            let column = &schema.columns[*known];
            columns[*known].is_none() && column.need != Need::Derived && is_slip(&typed, column.name)
        };
        if let Some(known) = (0..keys.len()).find(is_meant) {
            let name = schema.columns[known].name;
            let advice =
                format!("If the column is your own, rename it or add {} column too", with_article(name));
            let cure = Cure::did_you_mean(name).then(advice);
            let fault =
                Fault::about_value(Code::MisspeltColumn, &cell.value, "is not a column of this sheet", cure);
            faults.push((at(cell.column), fault));
            // The misspelt column is read anyway, so that the faults in its cells are listed in this run.
            columns[known] = Some(cell.column);
        }
    }
    let missing: Vec<usize> =
        (0..keys.len()).filter(is_required).filter(|&known| columns[known].is_none()).collect();
    for &known in &missing {
        let name = schema.columns[known].name;
        let cure = format!("add a column headed \"{name}\" in row {}", row.number + 1);
        let first = row.cells.first().and_then(|cell| at(cell.column));
        let cause = format!("{} has no {name} column", schema.sheet);
        faults.push((first, Fault::new(Code::MissingColumn, cause, cure)));
    }
    (missing.is_empty().then_some(Headers { row: place, columns }), faults)
}
