//! Adds a player's lines to their rows of Orders and Purchases (O8).
//!
//! A line takes the place of any row that is for the same thing, and otherwise goes last.

use std::collections::{HashMap, HashSet};

use super::merged::{MergedRow, OpenTable, PlayerReturn, loss};
use super::notes::both_notes;
use super::sent_lines::{SentInstruction, SentLine, SentLines};
use super::subject::{RowMeaning, meanings};
use super::typed::{NOTE, TypedRow};
use super::vetting::Vetting;
use super::went_out::identity;
use crate::base::{Awaits, Code, Name, Place, Problem, VoyageId};
use crate::formats::grid::{Grid, Value};
use crate::game::lines::{Cancellation, OrderSubject};
use crate::tables::schema::column;

/// The columns of Purchases that only the referee sets, and that a line takes over from the row that it replaces.
const REFEREES_COLUMNS: [&str; 4] = [column::RARITY, column::PRICE, column::WEIGHT, column::ROLL];

/// A row of either table. Only the player's own rows have a meaning, so no line can touch any other.
struct HeldRow {
    entry: MergedRow,
    meaning: Option<RowMeaning>,
    /// Whether the referee has typed the row since the player's report was made.
    is_unseen: bool,
    /// Whether the row is a standing order that a line has put off for this month.
    is_displaced: bool,
    /// For one of the player's purchases, its voyage and the label by which an "If failed" cell names it.
    label: Option<(VoyageId, Name)>,
}

/// The rows of both tables. Each slot is one place in their order, and holds whatever rows now stand in that place.
struct LineAdder<'a> {
    vetting: &'a Vetting<'a>,
    slots: Vec<Vec<HeldRow>>,
    slots_by_subject: HashMap<OrderSubject, Vec<usize>>,
    /// How many lines each voyage has had so far, since a purchase with no label is known by its place among them.
    lines_of_voyage: HashMap<VoyageId, usize>,
    cancelled: Vec<&'a Cancellation>,
    dropped: Vec<HeldRow>,
    warnings: &'a mut Vec<Problem>,
}

/// Adds the lines to the tables, and returns each mail's slips.
pub(super) fn add_lines(
    tables: &mut [OpenTable; 2],
    grid: &Grid,
    vetting: &Vetting,
    returning: &PlayerReturn,
    warnings: &mut Vec<Problem>,
) -> Vec<Vec<SentLine>> {
    if returning.lines.is_empty() {
        return Vec::new();
    }
    let (known, _) = vetting.campaign.as_known_to(vetting.player);
    let vetted = |row: TypedRow| {
        MergedRow::vetted(row, |row| {
            if row.is_an_order() {
                vetting.order(row, &known, returning.names)
            } else {
                vetting.purchase(row)
            }
        })
    };
    let held: Vec<_> = tables.iter_mut().flat_map(|table| take_rows(table, vetting, returning)).collect();
    let given: Vec<MergedRow> = returning.lines.iter().flat_map(rows_given).map(vetted).collect();
    let own = held.iter().filter(|(_, is_theirs)| *is_theirs).map(|(row, _)| &row.entry);
    let own: Vec<&TypedRow> = own.chain(&given).map(|entry| &entry.typed).collect();
    let mut meanings = meanings(&own, vetting, returning.names).into_iter();

    let mut adder = LineAdder::new(vetting, warnings);
    for (mut row, is_theirs) in held {
        if is_theirs {
            let meaning = meanings.next().flatten();
            row.meaning = if row.entry.typed.is_struck_out() { None } else { meaning };
            row.label = adder.next_label(&row.entry.typed);
        }
        adder.push(row);
    }
    let mut given = given.into_iter().zip(meanings);
    let mut slips = Vec::new();
    for mail in returning.lines {
        let own: Vec<_> = mail.lines.iter().filter_map(|line| adder.carry_out(line, &mut given)).collect();
        if let Some(giver) = vetting.player.holdings().next()
            && mail.keeps_slips
        {
            let giver = vetting.campaign.state.name_of(giver);
            let rows = own.iter().map(|slip| slip.slip_row(giver, Place::line(mail.file, slip.number)));
            rows.for_each(|row| adder.push(HeldRow::new(vetted(row))));
        }
        slips.push(own);
    }
    adder.put_back(tables, grid);
    slips
}

fn rows_given<'a>(mail: &SentLines<'a>) -> impl Iterator<Item = TypedRow> + use<'a> {
    let file = mail.file;
    mail.lines.iter().flat_map(move |line| {
        line.instructions.iter().filter_map(move |it| it.row(Place::line(file, line.number)))
    })
}

/// Takes all the rows out of a table, each with whether it is the player's. A whole line that the referee has typed for
/// the player becomes the rows that it gives.
fn take_rows(table: &mut OpenTable, vetting: &Vetting, returning: &PlayerReturn) -> Vec<(HeldRow, bool)> {
    let on_sheet = table.splice.rows.iter().filter(|row| vetting.is_theirs(row));
    let unseen = returning.went_out.typed_since(on_sheet);
    let mut rows = Vec::new();
    for entry in std::mem::take(&mut table.entries) {
        let is_theirs = vetting.is_theirs(&entry.typed);
        if !is_theirs || entry.is_returned || entry.typed.is_struck_out() {
            rows.push((HeldRow::new(entry), is_theirs));
            continue;
        }
        let is_unseen = unseen.contains(&entry.typed.row);
        let mut meant = vetting.rows_meant_by(&entry.typed);
        if meant.iter().any(|row| row.slip.is_some()) {
            meant = vec![entry.typed];
        }
        let mut replaces = entry.replaces;
        for row in meant {
            let mut entry = MergedRow::kept(row);
            let is_of_the_table = entry.typed.schema.sheet == table.splice.schema.sheet;
            entry.replaces = if is_of_the_table { replaces.take() } else { None };
            rows.push((HeldRow { is_unseen, ..HeldRow::new(entry) }, true));
        }
    }
    rows
}

impl HeldRow {
    fn new(entry: MergedRow) -> Self {
        Self { entry, meaning: None, is_unseen: false, is_displaced: false, label: None }
    }

    fn subject(&self) -> Option<&OrderSubject> {
        self.meaning.as_ref().map(|meaning| &meaning.subject)
    }
}

impl<'a> LineAdder<'a> {
    fn new(vetting: &'a Vetting<'a>, warnings: &'a mut Vec<Problem>) -> Self {
        Self {
            vetting,
            slots: Vec::new(),
            slots_by_subject: HashMap::new(),
            lines_of_voyage: HashMap::new(),
            cancelled: Vec::new(),
            dropped: Vec::new(),
            warnings,
        }
    }

    fn push(&mut self, row: HeldRow) {
        if let Some(subject) = row.subject() {
            self.slots_by_subject.entry(subject.clone()).or_default().push(self.slots.len());
        }
        self.slots.push(vec![row]);
    }

    fn next_label(&mut self, row: &TypedRow) -> Option<(VoyageId, Name)> {
        if row.is_an_order() {
            return None;
        }
        let (voyage, line) = self.vetting.line(row);
        let lines = self.lines_of_voyage.entry(voyage).or_default();
        *lines += 1;
        Some((voyage, line.line.unwrap_or_else(|| Name::new(&lines.to_string()))))
    }

    /// Does what a line asks, and returns the line if it is a slip. `given` yields the rows of the lines in turn.
    fn carry_out(
        &mut self,
        line: &'a SentLine,
        given: &mut impl Iterator<Item = (MergedRow, Option<RowMeaning>)>,
    ) -> Option<SentLine> {
        let mut slip = line.slip.is_some().then(|| line.clone());
        for instruction in &line.instructions {
            match instruction {
                SentInstruction::Order(_) | SentInstruction::Purchase(_) => {
                    let (entry, meaning) = given.next()?;
                    self.add(HeldRow { meaning, ..HeldRow::new(entry) });
                }
                SentInstruction::Cancel(cancellation) => {
                    slip = self.cancel(cancellation).err().map(|cause| line.as_slip(cause)).or(slip);
                }
                _ => {}
            }
        }
        slip
    }

    fn add(&mut self, mut new: HeldRow) {
        let vetting = self.vetting;
        let places = new.subject().and_then(|it| self.slots_by_subject.get(it)).cloned().unwrap_or_default();
        let place = places.iter().copied().find(|&place| !self.slots[place].is_empty());
        let is_for_once = new.entry.typed.is_an_order() && !vetting.repeats(&new.entry.typed);
        let mut replaced = Vec::new();
        for place in places {
            for mut old in std::mem::take(&mut self.slots[place]) {
                self.hold_if_unseen(&old, Some(&new.entry.typed));
                if is_for_once && vetting.repeats(&old.entry.typed) {
                    old.is_displaced |= old.entry.typed.value(column::SKIP).is_blank();
                    old.entry.typed.set(column::SKIP, Value::text("yes"));
                    self.slots[place].push(old);
                } else {
                    replaced.push(old);
                }
            }
        }
        let mut replaced = replaced.into_iter();
        let old = replaced.next();
        self.dropped.extend(replaced);
        if let Some(old) = &old {
            take_over(&mut new, old, vetting);
        } else {
            new.label = self.next_label(&new.entry.typed);
        }
        if !new.entry.typed.is_an_order() {
            let old = old.as_ref().map(|old| &old.entry.typed);
            self.warnings.extend(vetting.restore(&mut new.entry.typed, old, old.is_some()));
        }
        match place {
            Some(place) => self.slots[place].insert(0, new),
            None => self.push(new),
        }
    }

    /// Ends the orders that a line means. The error says why the line is a slip.
    fn cancel(&mut self, cancellation: &'a Cancellation) -> Result<(), &'static str> {
        let is_meant = cancellation.matcher();
        let meanings = self.slots.iter().flatten().filter_map(|row| row.meaning.as_ref());
        let subjects: HashSet<&OrderSubject> =
            meanings.filter(|it| is_meant(&it.target)).map(|it| &it.subject).collect();
        match subjects.len() {
            0 if cancellation.is_only_a_wish || self.cancelled.contains(&cancellation) => return Ok(()),
            0 => return Err("it fits none of your orders, so there is nothing to cancel"),
            _ if cancellation.is_only_a_wish => {
                return Err("it may be meant to end one of your orders; if it is, begin it with \"Cancel\"");
            }
            2.. if !cancellation.is_for_all => {
                return Err("it fits more than one of your orders; say which, or say \"all\"");
            }
            _ => {}
        }
        let places: Vec<usize> =
            subjects.iter().flat_map(|&it| &self.slots_by_subject[it]).copied().collect();
        let fits = |row: &HeldRow| row.meaning.as_ref().is_some_and(|it| is_meant(&it.target));
        let is_paused =
            |row: &HeldRow| cancellation.is_for_this_month && self.vetting.repeats(&row.entry.typed);
        let rows = || places.iter().flat_map(|&place| &self.slots[place]).filter(|row| fits(row));
        if rows().any(|row| is_paused(row) && !row.entry.typed.is_an_order()) {
            return Err("it is about a standing purchase, which can be ended but not left out for one month");
        }
        for place in places {
            for mut old in std::mem::take(&mut self.slots[place]) {
                if !fits(&old) {
                    // A standing order comes back when the line that displaced it is cancelled.
                    if std::mem::take(&mut old.is_displaced) {
                        old.entry.typed.set(column::SKIP, Value::Empty);
                    }
                    self.slots[place].push(old);
                    continue;
                }
                self.hold_if_unseen(&old, None);
                if cancellation.is_for_this_month && self.vetting.repeats(&old.entry.typed) {
                    old.entry.typed.set(column::SKIP, Value::text("yes"));
                    old.is_displaced = false;
                    self.slots[place].push(old);
                } else {
                    self.dropped.push(old);
                }
            }
        }
        self.cancelled.push(cancellation);
        Ok(())
    }

    /// Holds the month if a line displaces a row that the referee typed, and that its player has never been shown.
    fn hold_if_unseen(&mut self, old: &HeldRow, new: Option<&TypedRow>) {
        let typed = &old.entry.typed;
        if !old.is_unseen || new.is_some_and(|new| identity(new) == identity(typed)) {
            return;
        }
        let rival =
            new.map_or("cancel it".into(), |new| format!("have {} for the same thing", new.in_words()));
        let cause =
            format!("you typed {} for {}, whose lines {rival}", typed.in_words(), self.vetting.player.name);
        let cure = "if theirs is to count, delete your row or add --anyway; if yours is, run `hexreeve collect --anyway` \
                    and type it over theirs";
        let warning =
            Problem::warning(Code::RowReplaced, typed.place(typed.schema.columns[1].name), cause, cure);
        self.warnings.push(warning.holding(Awaits::Referee));
    }

    /// Puts the rows back in their tables. A purchase that was only to be tried if a dropped one failed is dropped too.
    fn put_back(mut self, tables: &mut [OpenTable; 2], grid: &Grid) {
        let mut gone: Vec<_> = self.dropped.iter().filter_map(|row| row.label.clone()).collect();
        let has_a_fallback =
            |row: &HeldRow| row.label.is_some() && !row.entry.typed.value(column::IF_FAILED).is_blank();
        let needs_labels = !gone.is_empty() && self.slots.iter().flatten().any(has_a_fallback);
        let table_of = |row: &HeldRow| usize::from(!row.entry.typed.is_an_order());
        for mut row in self.slots.into_iter().flatten() {
            if needs_labels && let Some((voyage, label)) = row.label.clone() {
                if gone.contains(&(voyage, Name::new(&row.entry.typed.value(column::IF_FAILED).shown()))) {
                    gone.push((voyage, label));
                    self.dropped.push(row);
                    continue;
                }
                row.entry.typed.set(column::LINE, Value::text(label.text()));
            }
            tables[table_of(&row)].entries.push(row.entry);
        }
        for row in &self.dropped {
            let Some(number) = row.entry.replaces else { continue };
            let splice = &tables[table_of(row)].splice;
            let on_sheet = splice.rows.iter().find(|it| it.row == number);
            self.warnings
                .extend(on_sheet.and_then(|it| loss(self.vetting, it, splice.additions(grid, number))));
        }
    }
}

/// Gives a line's row what the referee had added to the row that it replaces. A purchase can't be skipped, so one that
/// was standing stays so.
fn take_over(new: &mut HeldRow, old: &HeldRow, vetting: &Vetting) {
    new.entry.replaces = old.entry.replaces;
    new.label.clone_from(&old.label);
    let [own, theirs] = [&new.entry.typed, &old.entry.typed].map(|row| row.value(NOTE).shown());
    let (new, old) = (&mut new.entry.typed, &old.entry.typed);
    if !theirs.is_empty() {
        new.set(NOTE, Value::text(both_notes(&theirs, &own)));
    }
    if new.is_an_order() {
        return;
    }
    for column in REFEREES_COLUMNS.into_iter().chain([column::LINE, column::QUALITY]) {
        if new.value(column).is_blank() {
            new.set(column, old.value(column).clone());
        }
    }
    if vetting.repeats(old) {
        new.set(column::REPEAT, Value::text("yes"));
    }
}
