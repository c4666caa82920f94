//! Reads the Orders and Purchases sheets of a workbook that a player has returned.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::as_sent::AsSent;
use super::lines::FormLines;
use super::other_sheets::StrayWords;
use super::tables::{FORMS, is_worked_out};
use super::typed::{NOTE, TypedRow, rows};
use super::{margins, other_sheets, stamp};
use crate::base::{Address, Awaits, Code, Fault, Format, Place, Problem, Span, Text, Word, tidy};
use crate::formats::grid::{Cell, Grid, Row, Sheet, Value};
use crate::game::campaign::{CampaignData, Player};
use crate::game::lines::LineReader;
use crate::game::turn::{Order, OrderKind};
use crate::tables::headers::{self, Headers};
use crate::tables::reapply_edits::Renames;
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{self, ORDERS, PURCHASES};
use crate::tables::schema::{Need, TableSchema, column};
use crate::tables::{misreadings, read_orders};

/// Everything that is read back from a player's workbook.
#[derive(Clone)]
pub struct Form {
    /// The name of the returned file, for use in messages.
    pub file: String,
    pub(super) orders: Vec<TypedRow>,
    pub(super) purchases: Vec<TypedRow>,
    /// The rows of Orders and Purchases in which only the first cell is filled.
    pub(super) begun: Vec<TypedRow>,
    /// The rows of Purchases that have only a Note and a first cell, less the Note, which has become a remark.
    noted: Vec<TypedRow>,
    /// The rows of Orders and Purchases that the player has struck out.
    pub(super) struck: Vec<TypedRow>,
    pub(super) format: Format,
    /// Warnings about text that the player has typed where no orders are read.
    pub unread: Vec<Problem>,
    /// Whether the player has written since they were told of all that is unread, which then holds the month no longer.
    pub is_answered_for: bool,
    /// The warnings about text beside the orders or in comments. They are moved to `unread`, with those of `stray`, once
    /// the form's lines have been read. Only then is it known whether they hold the month.
    aside: Vec<Problem>,
    stray: Vec<StrayWords>,
    /// The text typed outside any order, as pairs of a cell's address and its words, to go to the referee (L2).
    pub remarks: Vec<(String, String)>,
    /// The digests of the form as it was sent. Forms from older releases have none.
    pub(super) as_sent: Option<AsSent>,
    pub edition: Option<String>,
    /// The columns that the form no longer has, each as its sheet's name, its own name and the place to report.
    lacking: Vec<(&'static str, &'static str, Place)>,
    digest: String,
}

/// Which of a form's lists a row came from.
enum RowKind {
    Counted,
    Begun,
    Noted,
}

/// Everything that is found on a form's sheets besides their rows.
#[derive(Default)]
struct SheetFindings {
    unread: Vec<Problem>,
    remarks: Vec<(String, String)>,
    lacking: Vec<(&'static str, &'static str, Place)>,
    aside: Vec<Problem>,
}

impl Form {
    /// Reads a returned form. `needed` says whether the player has a use for Orders, and for Purchases. A needed sheet
    /// that is missing is an error, because reading it as empty would cancel the player's standing orders.
    pub fn read(grid: &Grid, needed: [bool; 2]) -> Result<Self, Vec<Problem>> {
        Self::read_in(stamp::format_of(grid), grid, needed)
    }

    /// Digests the form in a player's workbook that is still being made, for the Stamp sheet to record.
    pub(super) fn going_out(grid: &Grid) -> Option<AsSent> {
        let Self { orders, purchases, digest, .. } = Self::read_in(Format::NEWEST, grid, [false; 2]).ok()?;
        Some(AsSent::new(digest, orders.iter().chain(&purchases).map(|row| row.value(NOTE))))
    }

    fn read_in(format: Format, grid: &Grid, needed: [bool; 2]) -> Result<Self, Vec<Problem>> {
        let [orders, purchases] = FORMS.map(tables::schema_of);
        let mut findings = SheetFindings::default();
        let mut table = |schema, is_needed| read_table(format, grid, schema, is_needed, &mut findings);
        let mut tables = match [table(orders, needed[0]), table(purchases, needed[1])] {
            [Ok(orders), Ok(purchases)] => [orders, purchases],
            tables => return Err(tables.into_iter().filter_map(Result::err).flatten().collect()),
        };
        let struck = tables.iter_mut().flat_map(take_struck).collect();
        let begun =
            tables.iter_mut().flat_map(|rows| rows.extract_if(.., |row| row.is_only_begun())).collect();
        let SheetFindings { mut unread, mut remarks, lacking, aside } = findings;
        let (copies, stray) = other_sheets::unread(grid, tables.each_ref().map(Vec::as_slice));
        unread.extend(copies);
        remarks.extend(stray.iter().flat_map(|words| words.texts.iter().cloned()));
        let digest = digest(tables.iter().flatten());
        for rows in &mut tables {
            let Some(sheet) = rows.first().and_then(|row| grid.sheet(row.schema.sheet)) else { continue };
            rows.iter_mut().for_each(|row| row.keep_note_as_text(sheet));
        }
        let [orders, mut purchases] = tables;
        let as_sent = stamp::as_sent(grid);
        // A Purchases row with only a Note becomes a remark. On Orders, such a row is a Message.
        let mut noted: Vec<TypedRow> = purchases.extract_if(.., |row| row.is_only_a_note()).collect();
        remarks.extend(noted.iter().map(|row| (row.place(NOTE).reference(), row.value(NOTE).shown())));
        noted.iter_mut().for_each(|row| row.set(NOTE, Value::Empty));
        Ok(Self {
            file: grid.file.clone(),
            orders,
            purchases,
            begun,
            noted,
            struck,
            format,
            unread,
            is_answered_for: false,
            aside,
            stray,
            remarks,
            as_sent,
            edition: stamp::edition_of(grid),
            lacking,
            digest,
        })
    }

    /// Puts ordinary rows in place of each whole line that `player` has typed in one cell.
    pub fn with_lines_read(mut self, campaign: &CampaignData, player: &Player) -> Self {
        let context = Context::new(&campaign.state, &campaign.rules);
        let mut lines = FormLines::new(campaign, &context, player);
        // A first cell alone is not in the digest, so on an older form it stays unread, and the digest stays as stored.
        let begun = if self.format < Format::Three { Vec::new() } else { std::mem::take(&mut self.begun) };
        let counted = [&mut self.orders, &mut self.purchases].map(std::mem::take).into_iter().flatten();
        let mut rows: Vec<_> = counted.map(|row| (row, RowKind::Counted)).collect();
        rows.extend(begun.into_iter().map(|row| (row, RowKind::Begun)));
        rows.extend(self.noted.drain(..).map(|row| (row, RowKind::Noted)));
        rows.sort_by_key(|(row, _)| (row.schema.sheet != ORDERS.sheet, row.row));
        for (row, kind) in rows {
            let made = match (lines.rows_of(&row), kind) {
                (Some(made), RowKind::Begun) => {
                    self.digest = with_line(&self.digest, &row);
                    made
                }
                (Some(made), _) => made,
                (None, RowKind::Counted) => vec![row],
                (None, RowKind::Begun) => {
                    self.begun.push(row);
                    continue;
                }
                (None, RowKind::Noted) => continue,
            };
            for made in made {
                let table =
                    if made.schema.sheet == ORDERS.sheet { &mut self.orders } else { &mut self.purchases };
                table.push(made);
            }
        }
        self.warn_of_stray_words(campaign, player);
        self
    }

    /// Warns of the text beside the orders and on other sheets. It is never carried out, so it holds the month if it looks
    /// like an order, or if the form's rows are unchanged and the orders may have been typed there instead.
    fn warn_of_stray_words(&mut self, campaign: &CampaignData, player: &Player) {
        let is_untouched = self.is_untouched();
        let beside = self.aside.drain(..).map(|warning| (warning, false));
        let elsewhere = self.stray.drain(..).map(|words| {
            let is_like_orders = words.may_have_orders(&LineReader::for_player(campaign, player));
            (words.warning, is_like_orders)
        });
        for (mut warning, is_like_orders) in beside.chain(elsewhere) {
            if is_like_orders {
                warning.append("; some of it looks like an order");
            } else if is_untouched {
                warning.append("; the form itself is unchanged, so this may be meant as orders");
            }
            warning.awaits = (is_like_orders || is_untouched).then_some(Awaits::UnknownSender);
            self.unread.push(warning);
        }
    }

    /// Returns a copy of the form with current names in place of any that have been changed since it was sent.
    pub fn renamed(&self, renames: &Renames) -> Self {
        let mut form = self.clone();
        for rows in [&mut form.orders, &mut form.purchases, &mut form.begun] {
            *rows = std::mem::take(rows).into_iter().map(|row| row.renamed(renames)).collect();
        }
        form
    }

    /// Returns an error for each column or sheet that was sent with values and is now gone, since a standing order
    /// would change if its Amount or Repeat were read as blank. `as_sent` makes the sheets as they were sent.
    pub fn missing_columns(&self, as_sent: impl FnOnce() -> Grid) -> Vec<Problem> {
        if self.lacking.is_empty() {
            return Vec::new();
        }
        let Ok(sent) = Self::read_in(Format::NEWEST, &as_sent(), [false; 2]) else { return Vec::new() };
        let was_filled = |(sheet, column, _): &&(&str, &str, Place)| {
            let mut rows = sent.orders.iter().chain(&sent.purchases);
            rows.any(|row| row.schema.sheet == *sheet && !row.value(column).is_blank())
        };
        let mut problems: Vec<Problem> = self.lacking.iter().filter(was_filled).map(missing_column).collect();
        problems.dedup();
        problems
    }

    /// Returns the lines of `note` that are in a Note on this form. The others are the referee's or an earlier month's.
    pub fn own_lines(&self, note: &str) -> String {
        let notes = self.orders.iter().chain(&self.purchases).map(|row| row.value(NOTE).shown());
        let own: Vec<String> = notes.flat_map(|note| note.lines().map(tidy).collect::<Vec<_>>()).collect();
        note.lines().filter(|line| own.contains(&tidy(line))).collect::<Vec<_>>().join("\n")
    }

    /// Returns whether the form's rows are known to be exactly as they were sent.
    pub fn is_untouched(&self) -> bool {
        self.as_sent.as_ref().is_some_and(|sent| sent.form == self.digest)
    }

    /// Returns whether the form's rows are known to have changed since they were sent.
    pub fn is_filled_in(&self) -> bool {
        self.as_sent.as_ref().is_some_and(|sent| sent.form != self.digest)
    }

    /// Returns whether the form was sent with this Note already on it, in which case the Note is not new.
    pub fn had_note(&self, note: &Text) -> bool {
        self.as_sent.as_ref().is_some_and(|sent| sent.had_note(&Value::text(note.clone())))
    }

    /// Returns the address and text of the first cell of each row that has no other cell filled.
    pub fn first_cells(&self) -> impl Iterator<Item = (String, String)> {
        let address = |row: &TypedRow| row.place(row.schema.columns[0].name).reference();
        self.begun.iter().map(move |row| (address(row), row.values[0].shown()))
    }

    /// Returns the form's orders that can be read, so that a line can name a unit which one of them makes.
    pub fn orders(&self, campaign: &CampaignData, player: &Player) -> Vec<Order> {
        let giver = player.realms.first().map(|&realm| Value::text(campaign.state.realms[realm].name.text()));
        let mut rows = self.orders.clone();
        for row in rows.iter_mut().filter(|row| row.value(column::REALM).is_blank()) {
            row.set(column::REALM, giver.clone().unwrap_or_default());
        }
        let cells: Vec<_> = rows.iter().map(|row| &row.values[..]).collect();
        let orders = read_orders(&cells, campaign, &campaign.names_known_to(player)).into_iter().flatten();
        orders.filter(|order| player.holds(order.form.giver)).collect()
    }

    /// Describes each row of Purchases in a few words, such as "Buy 100 Settlers".
    pub fn purchases_in_words(&self) -> impl Iterator<Item = String> {
        let cells = [column::QUANTITY, column::QUALITY, column::TYPE, column::ITEM];
        self.purchases
            .iter()
            .map(move |row| tidy(&format!("Buy {}", cells.map(|it| row.value(it).shown()).join(" "))))
    }

    /// Returns the number of orders and the number of purchases.
    pub fn counts(&self) -> [usize; 2] {
        [self.orders.len(), self.purchases.len()]
    }

    /// Returns each Note that the player wrote, after the name of the order or type of purchase that it is on.
    pub fn notes(&self) -> Vec<[String; 2]> {
        let orders = self.orders.iter().map(|row| [row.value(column::ORDER), row.value(NOTE)]);
        let rows = orders.chain(self.purchases.iter().map(|row| [row.value(column::TYPE), row.value(NOTE)]));
        let in_words = |[on, note]: [&Value; 2]| {
            let kind = if on.is_blank() { OrderKind::Message.word().into() } else { tidy(&on.shown()) };
            [kind, tidy(&note.shown())]
        };
        rows.filter(|[_, note]| !note.is_blank()).map(in_words).collect()
    }

    /// Returns a digest of the form's rows and of all else typed on the form, since a receipt must mention both.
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

    /// Returns a digest of the form's rows that doesn't depend on which program saved them. Stored workbooks hold it.
    pub fn digest(&self) -> &str {
        &self.digest
    }
}

/// Removes and returns the rows that are struck out. A row that is only partly struck out stays, with its Order or Type
/// made unreadable, so that the row is still an error wherever it is copied to.
fn take_struck(rows: &mut Vec<TypedRow>) -> Vec<TypedRow> {
    // The map holds each voyage's number of lines so far, and whether any of those lines is struck out.
    let mut voyages: HashMap<Vec<String>, (u32, bool)> = HashMap::new();
    for row in rows.iter_mut().filter(|row| !row.is_only_begun()) {
        if row.is_struck.is_err() {
            let kind = row.kind_column();
            row.set(kind, Value::text(format!("{}? (partly struck out)", row.value(kind).shown())));
        }
        // A purchase keeps the line number that it has on the form, since an "If failed" cell may refer to that.
        if row.schema.sheet == PURCHASES.sheet {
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

fn with_line(digest: &str, row: &TypedRow) -> String {
    finished(Sha256::new().chain_update(digest).chain_update(row.choices()))
}

fn digest<'a>(rows: impl Iterator<Item = &'a TypedRow>) -> String {
    finished(rows.fold(Sha256::new(), |hash, row| hash.chain_update(row.choices() + "\n")))
}

fn finished(hash: Sha256) -> String {
    hash.finalize()[..8].iter().fold("sha-".into(), |digest, byte| format!("{digest}{byte:02x}"))
}

fn read_table(
    format: Format,
    grid: &Grid,
    schema: &'static TableSchema,
    is_needed: bool,
    findings: &mut SheetFindings,
) -> Result<Vec<TypedRow>, Vec<Problem>> {
    let whole_sheet = (schema.sheet, schema.columns[0].name, Place::file(&grid.file));
    let Some(sheet) = grid.sheet(schema.sheet) else {
        findings.lacking.push(whole_sheet);
        if is_needed {
            return Err(vec![missing_sheet(schema.sheet, Place::file(&grid.file))]);
        }
        return Ok(Vec::new());
    };
    let place_of = |cell| Place { sheet: Some(sheet.name.clone()), cell, ..Place::file(&grid.file) };
    let problem = |(cell, fault)| Problem::at(place_of(cell), fault);
    // Only the columns that were sent are read. Any other is the player's own, even if the referee's table has it.
    let as_sent = schema.narrowed(|column| column.is_for_players() && column.since <= format);
    match headers::find(sheet, &as_sent) {
        (Some(headers), faults) if faults.is_empty() => {
            let places =
                schema.columns.iter().map(|column| headers.columns[as_sent.position(column.name)?]);
            let rows = rows(grid, sheet, schema, &Headers { row: headers.row, columns: places.collect() });
            let faults = misreadings(sheet, &as_sent, &headers, &rows);
            let margins = margins::find(sheet, &as_sent, &headers);
            let header = sheet.rows[headers.row].number;
            // Text on a row of its own may be an order. Text beside an order, or in a comment, is only a remark.
            let is_row_of_words = |at: &Address| {
                at.row > header && !sheet.notes.contains_key(at) && rows.iter().all(|row| row.row != at.row)
            };
            let unread = margins::unread(&grid.file, sheet, &margins);
            if margins.keys().any(is_row_of_words) {
                findings.unread.extend(unread.map(|unread| unread.holding(Awaits::UnknownSender)));
            } else {
                findings.aside.extend(unread);
            }
            findings.remarks.extend(margins::remarks(schema.sheet, &margins, |_| String::new()));
            let place = place_of(Some(Address::new(header, 0)));
            let lacking = lacking_columns(&as_sent, &headers);
            findings.lacking.extend(lacking.map(|column| (schema.sheet, column, place.clone())));
            if faults.is_empty() { Ok(rows) } else { Err(faults.into_iter().map(problem).collect()) }
        }
        (None, _) if !is_needed => {
            findings.lacking.push(whole_sheet);
            Ok(Vec::new())
        }
        (_, faults) => Err(faults.into_iter().map(problem).collect()),
    }
}

fn lacking_columns(schema: &TableSchema, headers: &Headers) -> impl Iterator<Item = &'static str> {
    let columns = schema.columns.iter().zip(&headers.columns);
    columns.filter(|(column, at)| at.is_none() && column.need != Need::Derived).map(|(column, _)| column.name)
}

/// Finds the player's changes to a sheet's layout that would leave some orders or purchases unread.
fn misreadings(
    sheet: &Sheet,
    schema: &TableSchema,
    headers: &Headers,
    rows: &[TypedRow],
) -> Vec<(Option<Address>, Fault)> {
    let header = &sheet.rows[headers.row];
    let columns = &headers.columns;
    let mut faults = Vec::new();
    // The form's title has one cell to a line, so a row with more than that above the header is out of place.
    let is_stray = |row: &&Row| columns.iter().flatten().filter(|&&at| !row.value(at).is_blank()).count() > 1;
    if let Some(row) = sheet.rows[..headers.row].iter().find(is_stray) {
        let cell = columns[0].map(|at| Address::new(row.number, at));
        faults.push((cell, misreadings::above_header(header.number)));
    }
    for (Span { first, last }, _, fault) in misreadings::merged_down(sheet, schema, headers.row, columns) {
        let covered =
            rows.iter().find(|row| (first.row + 1..=last.row).contains(&row.row) && !row.is_only_begun());
        faults.extend(covered.map(|row| (Some(Address { row: row.row, ..first }), fault)));
    }
    // A player may delete a column. But if an unknown column is filled in too, the missing one was probably renamed.
    let is_unread = |cell: &&Cell| {
        cell.is_typed()
            && !columns.contains(&Some(cell.column))
            && !is_worked_out(&header.value(cell.column).as_text())
    };
    if let Some(column) = lacking_columns(schema, headers).next()
        && let Some(cell) = sheet.rows[headers.row + 1..].iter().flat_map(|row| &row.cells).find(is_unread)
    {
        let cause =
            format!("this column is filled in and would not be read, and there is no {column} column");
        let cure = format!("head it \"{column}\" again, or clear it");
        let at = Address::new(header.number, cell.column);
        faults.push((Some(at), Fault::new(Code::MissingColumn, cause, cure)));
    }
    faults
}
