//! Reads a player's Orders and Purchases.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::as_sent::AsSent;
use super::tables::is_worked_out;
use super::typed::{NOTE, TypedRow, rows};
use super::{margins, other_sheets, stamp};
use crate::base::{Address, Awaits, Code, Fault, Format, Place, Problem, Span, Text, Word, tidy};
use crate::formats::grid::{Cell, Grid, Row, Sheet, Value};
use crate::game::turn::OrderKind;
use crate::tables::headers::{self, Headers};
use crate::tables::misreadings;
use crate::tables::reapply_edits::Renames;
use crate::tables::schema::tables::{self, ORDERS, PURCHASES};
use crate::tables::schema::{Need, TableSchema, column};

/// All that is read back from a player's workbook.
#[derive(Clone)]
pub struct Form {
    /// For messages.
    pub file: String,
    pub(super) orders: Vec<TypedRow>,
    pub(super) purchases: Vec<TypedRow>,
    /// The rows of either that have only their first cell.
    pub(super) begun: Vec<TypedRow>,
    /// The rows of either that its player has struck out.
    pub(super) struck: Vec<TypedRow>,
    pub(super) format: Format,
    /// Warnings of what its player has typed where nothing is read.
    pub unread: Vec<Problem>,
    /// Those words, each with where it was typed (L2).
    pub remarks: Vec<(String, String)>,
    /// The forms of older releases don't say.
    pub(super) as_sent: Option<AsSent>,
    pub edition: Option<String>,
    /// The columns that it went out with and no longer has, each with its sheet and the place of the headers.
    lacking: Vec<(&'static str, &'static str, Place)>,
    digest: String,
}

/// What is found in a form's sheets besides their rows.
#[derive(Default)]
struct Findings {
    unread: Vec<Problem>,
    remarks: Vec<(String, String)>,
    lacking: Vec<(&'static str, &'static str, Place)>,
    /// The warnings that matter only if the player has typed nothing on the form itself.
    aside: Vec<Problem>,
}

impl Form {
    /// `needed` says whether the player has a use for Orders, and for Purchases. A missing sheet
    /// must not pass for an empty one, which would cancel their standing orders.
    pub fn read(grid: &Grid, needed: [bool; 2]) -> Result<Self, Vec<Problem>> {
        Self::read_in(stamp::format_of(grid), grid, needed)
    }

    /// Of a workbook that is being made, and has no Stamp yet.
    pub(super) fn going_out(grid: &Grid) -> Option<AsSent> {
        let Self { orders, purchases, digest, .. } = Self::read_in(Format::NEWEST, grid, [false; 2]).ok()?;
        Some(AsSent::new(digest, orders.iter().chain(&purchases).map(|row| row.value(NOTE))))
    }

    fn read_in(format: Format, grid: &Grid, needed: [bool; 2]) -> Result<Self, Vec<Problem>> {
        let [orders, purchases] = [ORDERS.sheet, PURCHASES.sheet].map(tables::heading);
        let mut findings = Findings::default();
        let mut table = |heading, is_needed| table(format, grid, heading, is_needed, &mut findings);
        let mut tables = match [table(orders, needed[0]), table(purchases, needed[1])] {
            [Ok(orders), Ok(purchases)] => [orders, purchases],
            tables => return Err(tables.into_iter().filter_map(Result::err).flatten().collect()),
        };
        let struck = tables.iter_mut().flat_map(take_struck).collect();
        let begun =
            tables.iter_mut().flat_map(|rows| rows.extract_if(.., |row| row.is_only_begun())).collect();
        let Findings { mut unread, mut remarks, lacking, mut aside } = findings;
        let (copies, added) = other_sheets::unread(grid, tables.each_ref().map(Vec::as_slice));
        unread.extend(copies);
        aside.extend(added);
        let digest = digest(tables.iter().flatten());
        for rows in &mut tables {
            let Some(sheet) = rows.first().and_then(|row| grid.sheet(row.heading.sheet)) else { continue };
            rows.iter_mut().for_each(|row| row.keep_note_as_text(sheet));
        }
        let ([orders, mut purchases], as_sent) = (tables, stamp::as_sent(grid));
        // On Orders such a row is a Message.
        let notes = purchases.extract_if(.., |row| row.is_only_a_note());
        remarks.extend(notes.map(|row| (row.place(NOTE).reference(), row.value(NOTE).shown())));
        let is_untouched = as_sent.as_ref().is_some_and(|sent| sent.form == digest);
        unread.extend(
            aside.into_iter().map(|it| if is_untouched { it.holding(Awaits::UnknownSender) } else { it }),
        );
        let (file, edition) = (grid.file.clone(), stamp::edition_of(grid));
        Ok(Self {
            file,
            orders,
            purchases,
            begun,
            struck,
            format,
            unread,
            remarks,
            as_sent,
            edition,
            lacking,
            digest,
        })
    }

    /// The form with today's names in place of any that have been changed since it went out.
    pub fn renamed(&self, renames: &Renames) -> Self {
        let mut form = self.clone();
        for rows in [&mut form.orders, &mut form.purchases, &mut form.begun] {
            *rows = std::mem::take(rows).into_iter().map(|row| row.renamed(renames)).collect();
        }
        form
    }

    /// An error for each column or sheet that went out with something in it, and is gone. A standing order whose
    /// Amount or Repeat is read as blank would be another order. `as_sent` gives the form's sheets as they went out.
    pub fn missing_columns(&self, as_sent: impl FnOnce() -> Grid) -> Vec<Problem> {
        if self.lacking.is_empty() {
            return Vec::new();
        }
        let Ok(sent) = Self::read_in(Format::NEWEST, &as_sent(), [false; 2]) else { return Vec::new() };
        let was_filled = |(sheet, column, _): &&(&str, &str, Place)| {
            let mut rows = sent.orders.iter().chain(&sent.purchases);
            rows.any(|row| row.heading.sheet == *sheet && !row.value(column).is_blank())
        };
        let mut problems: Vec<Problem> = self.lacking.iter().filter(was_filled).map(missing_column).collect();
        problems.dedup();
        problems
    }

    /// Those lines of a Note that are on this form. The rest is the referee's, or an earlier month's.
    pub fn own_lines(&self, note: &str) -> String {
        let notes = self.orders.iter().chain(&self.purchases).map(|row| row.value(NOTE).shown());
        let own: Vec<String> = notes.flat_map(|note| note.lines().map(tidy).collect::<Vec<_>>()).collect();
        note.lines().filter(|line| own.contains(&tidy(line))).collect::<Vec<_>>().join("\n")
    }

    /// Whether its rows are just as they went out.
    pub fn is_untouched(&self) -> bool {
        self.as_sent.as_ref().is_some_and(|sent| sent.form == self.digest)
    }

    /// Whether they are known not to be.
    pub fn is_filled_in(&self) -> bool {
        self.as_sent.as_ref().is_some_and(|sent| sent.form != self.digest)
    }

    /// Whether it went out with that Note on it, which is then no news.
    pub fn had_note(&self, note: &Text) -> bool {
        self.as_sent.as_ref().is_some_and(|sent| sent.had_note(&Value::text(note.clone())))
    }

    /// What is typed in the first cell of a row that has nothing else, with where that is.
    pub fn first_cells(&self) -> impl Iterator<Item = (String, String)> {
        self.begun
            .iter()
            .map(|row| (row.place(row.heading.columns[0].name).reference(), row.values[0].shown()))
    }

    /// How many orders, and how many purchases.
    pub fn counts(&self) -> [usize; 2] {
        [self.orders.len(), self.purchases.len()]
    }

    /// What the player wrote for the referee, each with the order or type of purchase that it is on.
    pub fn notes(&self) -> Vec<[String; 2]> {
        let orders = self.orders.iter().map(|row| [row.value(column::ORDER), row.value(NOTE)]);
        let rows = orders.chain(self.purchases.iter().map(|row| [row.value(column::TYPE), row.value(NOTE)]));
        let in_words = |[on, note]: [&Value; 2]| {
            [
                if on.is_blank() { OrderKind::Message.word().into() } else { tidy(&on.shown()) },
                tidy(&note.shown()),
            ]
        };
        rows.filter(|[_, note]| !note.is_blank()).map(in_words).collect()
    }

    /// The digest of its rows and of all else that was typed on it, of which a receipt must tell.
    pub fn digest_with_words(&self) -> String {
        let words = self.remarks.iter().cloned().chain(self.first_cells()).map(|(_, words)| words);
        let words = words.chain(self.struck.iter().map(TypedRow::choices));
        let words: String = words.chain(self.unread.iter().map(|it| it.place.reference())).collect();
        if words.is_empty() {
            self.digest.clone()
        } else {
            crate::base::digest(&[self.digest.as_bytes(), words.as_bytes()])
        }
    }

    /// The same for the same choices, whichever program saved them. Stored workbooks hold it.
    pub fn digest(&self) -> &str {
        &self.digest
    }
}

/// Takes out the rows that are struck out. One that is only partly so is spoilt, so that it stays an error
/// wherever it is copied to.
fn take_struck(rows: &mut Vec<TypedRow>) -> Vec<TypedRow> {
    // For each voyage: how many lines it has had, and whether any of them is struck out.
    let mut voyages: HashMap<Vec<String>, (u32, bool)> = HashMap::new();
    for row in rows.iter_mut().filter(|row| !row.is_only_begun()) {
        if row.is_struck.is_err() {
            let kind = row.kind_column();
            row.set(kind, Value::text(format!("{}? (partly struck out)", row.value(kind).shown())));
        }
        // A line keeps the number that it has on the form, by which If failed may name it.
        if row.heading.sheet == PURCHASES.sheet {
            let (lines, has_a_gap) = voyages.entry(row.key(&[column::VOYAGE])).or_default();
            *lines += 1;
            if *has_a_gap && row.value(column::LINE).is_blank() {
                row.set(column::LINE, Value::Number((*lines).into()));
            }
            *has_a_gap |= row.is_struck_out();
        }
    }
    rows.extract_if(.., |row| row.is_struck_out()).collect()
}

fn missing_column((sheet, column, place): &(&str, &str, Place)) -> Problem {
    if place.sheet.is_none() {
        return missing_sheet(sheet, place.clone());
    }
    let cause = format!("the {column} column is gone, and it had something in it when the form went out");
    let cure =
        format!("put it back with the header \"{column}\", or begin again from the form as it was sent");
    Problem::error(Code::MissingColumn, place.clone(), cause, cure)
}

fn missing_sheet(sheet: &str, place: Place) -> Problem {
    let cure = "give the sheet its name back, or ask for the form again";
    Problem::error(Code::MissingSheet, place, format!("the {sheet} sheet is gone"), cure)
}

fn digest<'a>(rows: impl Iterator<Item = &'a TypedRow>) -> String {
    let hash = rows.fold(Sha256::new(), |hash, row| hash.chain_update(row.choices() + "\n"));
    hash.finalize()[..8].iter().fold("sha-".into(), |digest, byte| format!("{digest}{byte:02x}"))
}

fn table(
    format: Format,
    grid: &Grid,
    heading: &'static TableSchema,
    is_needed: bool,
    findings: &mut Findings,
) -> Result<Vec<TypedRow>, Vec<Problem>> {
    let whole_sheet = (heading.sheet, heading.columns[0].name, Place::file(&grid.file));
    let Some(sheet) = grid.sheet(heading.sheet) else {
        findings.lacking.push(whole_sheet);
        return if is_needed {
            Err(vec![missing_sheet(heading.sheet, Place::file(&grid.file))])
        } else {
            Ok(Vec::new())
        };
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
    let as_sent = heading.narrowed(|column| column.is_for_players() && column.since <= format);
    match headers::find(sheet, &as_sent) {
        (Some(headers), faults) if faults.is_empty() => {
            let places =
                heading.columns.iter().map(|column| headers.columns[as_sent.position(column.name)?]);
            let rows = rows(grid, sheet, heading, &Headers { row: headers.row, columns: places.collect() });
            let faults = misreadings(sheet, &as_sent, &headers, &rows);
            let margins = margins::find(sheet, &as_sent, &headers);
            let header = sheet.rows[headers.row].number;
            // Words on a row of their own may be an order. Beside an order, or in a comment, they are a remark.
            let is_row_of_words = |at: &Address| {
                at.row > header && !sheet.notes.contains_key(at) && rows.iter().all(|row| row.row != at.row)
            };
            let unread = margins::unread(&grid.file, sheet, &margins);
            if margins.keys().any(is_row_of_words) {
                findings.unread.extend(unread.map(|unread| unread.holding(Awaits::UnknownSender)));
            } else {
                findings.aside.extend(unread);
            }
            findings.remarks.extend(margins::remarks(heading.sheet, &margins));
            let place = Place {
                sheet: Some(sheet.name.clone()),
                cell: Some(Address::new(header, 0)),
                ..Place::file(&grid.file)
            };
            let lacking = as_sent.columns.iter().zip(&headers.columns).filter(|(_, at)| at.is_none());
            let lacking = lacking.filter(|(column, _)| column.need != Need::Derived);
            findings.lacking.extend(lacking.map(|(column, _)| (heading.sheet, column.name, place.clone())));
            if faults.is_empty() { Ok(rows) } else { Err(faults.into_iter().map(problem).collect()) }
        }
        (None, _) if !is_needed => {
            findings.lacking.push(whole_sheet);
            Ok(Vec::new())
        }
        (_, faults) => Err(faults.into_iter().map(problem).collect()),
    }
}

/// What a player has done to the form that would lose some of their choices.
fn misreadings(
    sheet: &Sheet,
    heading: &TableSchema,
    headers: &Headers,
    rows: &[TypedRow],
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
        let covered =
            rows.iter().find(|row| (first.row + 1..=last.row).contains(&row.row) && !row.is_only_begun());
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
            && !is_worked_out(&header.value(cell.column).as_text())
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
