//! The rows of Orders and Purchases as they were typed, each with the place that it came from.

use sha2::{Digest, Sha256};

use super::stamp;
use super::tables::HELP;
use crate::base::{normalise, tidy};
use crate::fault::{Code, Fault};
use crate::grid::{Address, Cell, Grid, Row, Sheet, Span, Value};
use crate::problem::{Place, Problem};
use crate::schema::tables::{ORDERS, PURCHASES};
use crate::schema::{Heading, Need, tables};
use crate::sheets::headers::Headers;
use crate::sheets::{headers, misreadings};

/// All that is read back from a player's workbook.
pub struct Form {
    pub(super) orders: Vec<Typed>,
    pub(super) purchases: Vec<Typed>,
}

/// One row.
#[derive(Clone)]
pub(super) struct Typed {
    pub heading: &'static Heading,
    /// In the declared order.
    pub values: Vec<Value>,
    /// Its file and sheet.
    sheet: Place,
    pub row: u32,
    columns: Vec<Option<u16>>,
}

impl Typed {
    fn position(&self, column: &str) -> usize {
        self.heading.position(column).expect("the column is one that the table declares")
    }

    pub fn value(&self, column: &str) -> &Value {
        &self.values[self.position(column)]
    }

    pub fn set(&mut self, column: &str, value: Value) {
        let position = self.position(column);
        self.values[position] = value;
    }

    /// A column that its sheet lacks is shown at the row's first cell.
    pub fn place(&self, column: &str) -> Place {
        let column = self.columns[self.position(column)].or(self.columns.iter().flatten().copied().next());
        Place { cell: column.map(|column| Address::new(self.row, column)), ..self.sheet.clone() }
    }

    pub fn in_words(&self) -> String {
        self.heading.in_words(&self.values)
    }
}

/// A table's filled rows.
pub(super) fn rows(grid: &Grid, sheet: &Sheet, heading: &'static Heading, headers: &Headers) -> Vec<Typed> {
    let place =
        Place { sheet: Some(sheet.name.clone()), ..Place::file(sheet.file.as_ref().unwrap_or(&grid.file)) };
    let typed = sheet.rows[headers.row + 1..].iter().map(|row| {
        let values = heading.values(&headers.columns, row).cloned();
        let (sheet, columns) = (place.clone(), headers.columns.clone());
        Typed { heading, values: values.collect(), sheet, row: row.number, columns }
    });
    typed.filter(|row| !row.values.iter().all(Value::is_blank)).collect()
}

impl Form {
    /// `needed` says whether the player has a use for Orders, and for Purchases. A missing sheet
    /// must not pass for an empty one, which would cancel their standing orders.
    pub fn read(grid: &Grid, needed: [bool; 2]) -> Result<Self, Vec<Problem>> {
        let [orders, purchases] = [ORDERS.sheet, PURCHASES.sheet].map(tables::heading);
        match (table(grid, orders, needed[0]), table(grid, purchases, needed[1])) {
            (Ok(orders), Ok(purchases)) => Ok(Self { orders, purchases }),
            (orders, purchases) => {
                Err([orders, purchases].into_iter().filter_map(Result::err).flatten().collect())
            }
        }
    }

    /// How many orders, and how many purchases.
    pub fn counts(&self) -> [usize; 2] {
        [self.orders.len(), self.purchases.len()]
    }

    /// What the player wrote for the referee, each with the order or type of purchase that it is on.
    pub fn notes(&self) -> Vec<[String; 2]> {
        let orders = self.orders.iter().map(|row| [row.value("Order"), row.value("Note")]);
        let rows = orders.chain(self.purchases.iter().map(|row| [row.value("Type"), row.value("Note")]));
        rows.filter(|[_, note]| !note.is_blank()).map(|cells| cells.map(|cell| tidy(&cell.shown()))).collect()
    }

    /// The same for the same choices, whichever program saved them. Stored workbooks hold it.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for row in self.orders.iter().chain(&self.purchases) {
            for (column, value) in
                row.heading.columns.iter().zip(&row.values).filter(|(_, value)| !value.is_blank())
            {
                hash.update(format!("{}={}\t", column.name, normalise(&value.shown())));
            }
            hash.update("\n");
        }
        hash.finalize()[..8].iter().fold("sha-".into(), |digest, byte| format!("{digest}{byte:02x}"))
    }
}

fn table(grid: &Grid, heading: &'static Heading, is_needed: bool) -> Result<Vec<Typed>, Vec<Problem>> {
    let Some(sheet) = grid.sheet(heading.sheet) else {
        let cause = format!("the {} sheet is gone", heading.sheet);
        let cure = "give the sheet its name back, or ask for the form again";
        let problem = Problem::error(Code::MissingSheet, Place::file(&grid.file), cause, cure);
        return if is_needed { Err(vec![problem]) } else { Ok(Vec::new()) };
    };
    let problem = |(cell, Fault { code, cause, cure, .. })| {
        Problem::error(
            code,
            Place { sheet: Some(sheet.name.clone()), cell, ..Place::file(&grid.file) },
            cause,
            cure,
        )
    };
    // Under any other header, even one that the referee's table has, is the player's own scribbling.
    let format = stamp::format_of(grid);
    let as_sent = heading.narrowed(|column| column.is_for_players() && column.since <= format);
    match headers::find(sheet, &as_sent) {
        (Some(headers), faults) if faults.is_empty() => {
            let places =
                heading.columns.iter().map(|column| headers.columns[as_sent.position(column.name)?]);
            let mut rows =
                rows(grid, sheet, heading, &Headers { row: headers.row, columns: places.collect() });
            // People fill their realm's name down the column before they begin.
            rows.retain(|row| !row.values[1..].iter().all(Value::is_blank));
            let faults = misreadings(sheet, &as_sent, &headers, &rows);
            if faults.is_empty() { Ok(rows) } else { Err(faults.into_iter().map(problem).collect()) }
        }
        (None, _) if !is_needed => Ok(Vec::new()),
        (_, faults) => Err(faults.into_iter().map(problem).collect()),
    }
}

/// What a player has done to the form that would lose some of their choices.
fn misreadings(
    sheet: &Sheet,
    heading: &Heading,
    headers: &Headers,
    rows: &[Typed],
) -> Vec<(Option<Address>, Fault)> {
    let (header, columns) = (&sheet.rows[headers.row], &headers.columns);
    let mut faults = Vec::new();
    // The form's own title has one cell to a line.
    let is_stray = |row: &&Row| columns.iter().flatten().filter(|&&at| !row.value(at).is_blank()).count() > 1;
    if let Some(row) = sheet.rows[..headers.row].iter().find(is_stray) {
        faults.push((
            columns[0].map(|at| Address::new(row.number, at)),
            misreadings::above_header(header.number),
        ));
    }
    for (Span { first, last }, _, fault) in misreadings::merged_down(sheet, heading, headers.row, columns) {
        let covered = rows.iter().find(|row| (first.row + 1..=last.row).contains(&row.row));
        faults.extend(covered.map(|row| (Some(Address { row: row.row, ..first }), fault)));
    }
    // A column may be deleted. But one that is filled in under another name has lost its header.
    let lacking = columns
        .iter()
        .zip(&heading.columns)
        .find(|(at, column)| at.is_none() && column.need != Need::Derived);
    let is_unread = |cell: &&Cell| {
        cell.is_typed()
            && !columns.contains(&Some(cell.column))
            && header.value(cell.column).as_text() != HELP
    };
    let unread = || sheet.rows[headers.row + 1..].iter().flat_map(|row| &row.cells).find(is_unread);
    if let Some(((_, column), cell)) = lacking.and_then(|lacking| Some((lacking, unread()?))) {
        let cause =
            format!("this column is filled in and would not be read, and there is no {} column", column.name);
        let cure = format!("head it \"{}\" again, or clear it", column.name);
        faults.push((
            Some(Address::new(header.number, cell.column)),
            Fault::new(Code::MissingColumn, cause, cure),
        ));
    }
    faults
}
