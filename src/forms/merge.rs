//! Puts players' choices in place of the campaign's rows for them.
//!
//! It is done to the grid, so that their rows are read and checked exactly as the referee's are.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::form::Form;
use super::notes;
use super::splice::Splice;
use super::typed::{NOTE, Typed};
use super::vetting::{Rewording, Vetting};
use crate::base::{joined, normalise};
use crate::campaign::{Campaign, Player};
use crate::fault::{Code, quoted};
use crate::grid::{Address, Grid};
use crate::knowledge::Acquaintance;
use crate::problem::{Place, Problem};
use crate::schema::context::Context;
use crate::schema::tables::{ORDERS, PURCHASES};
use crate::schema::{Heading, tables};
use crate::sheets::EXCUSED;

/// Where each row of the merged tables was typed.
#[derive(Default)]
pub struct Merged {
    tables: Vec<MergedTable>,
    pub warnings: Vec<Problem>,
}

struct MergedTable {
    heading: &'static Heading,
    columns: Vec<Option<u16>>,
    rows: HashMap<u32, Entry>,
}

struct Entry {
    typed: Typed,
    is_returned: bool,
    /// The referee's row whose additions it keeps.
    heir_of: Option<u32>,
    rewordings: Vec<Rewording>,
}

/// `campaign` is what `grid` reads as. Each form comes with the names that its player knows.
pub fn merge(grid: &mut Grid, campaign: &Campaign, returns: &[(&Player, &Form, &Acquaintance)]) -> Merged {
    let context = Context::of(&campaign.state, &campaign.rules);
    let mut merged = Merged::default();
    for &(player, form, _) in returns {
        let vetting = Vetting { campaign, context: &context, player };
        merged.warnings.extend(form.begun.iter().filter_map(|row| vetting.unread(row)));
        merged.warnings.extend(form.unread.iter().cloned());
    }
    for heading in [ORDERS.sheet, PURCHASES.sheet].map(tables::heading) {
        let splice = Splice::open(grid, heading);
        let kept = |typed: &Typed| Entry {
            typed: typed.clone(),
            is_returned: false,
            heir_of: Some(typed.row),
            rewordings: Vec::new(),
        };
        let mut entries: Vec<Entry> = splice.rows.iter().map(kept).collect();
        for &(player, form, names) in returns {
            let vetting = Vetting { campaign, context: &context, player };
            let is_orders = heading.sheet == ORDERS.sheet;
            let replaces = if is_orders { Vetting::replaces_order } else { Vetting::replaces_purchase };
            let is_replaced = |entry: &Entry| !entry.is_returned && replaces(&vetting, &entry.typed);
            let place = entries.iter().position(is_replaced).unwrap_or(entries.len());
            let old: Vec<Typed> =
                entries.extract_if(.., |entry| is_replaced(entry)).map(|entry| entry.typed).collect();
            let mut new = match is_orders {
                true => orders(&vetting, form, &old, names),
                false => purchases(&vetting, form, &old, &mut merged.warnings),
            };
            keep_referees_cells(&mut new, &old, form);
            let additions = |row: &Typed| {
                let mut cells = splice.additions(grid, row.row);
                cells.extend(row.place(NOTE).cell.filter(|_| notes::is_referees(row, form)));
                cells
            };
            merged.warnings.extend(losses(&vetting, &old, &new, additions));
            entries.splice(place..place, new);
        }
        let numbers = splice.rewrite(grid, entries.iter().map(|entry| (&entry.typed, entry.heir_of)));
        let rows = numbers.into_iter().zip(entries).collect();
        merged.tables.push(MergedTable { heading, columns: splice.columns, rows });
    }
    merged
}

/// Some cells of a row, in the form in which they are compared. 304 is the hex 0304.
fn key(row: &Typed, columns: &[&str]) -> Vec<String> {
    columns
        .iter()
        .map(|column| normalise(&row.value(column).shown()).trim_start_matches('0').into())
        .collect()
}

/// Pairs each new row with an old one that is the same in one of `keys`, the closest match first.
fn find_heirs(new: &mut [Entry], old: &[Typed], keys: &[&[&str]]) {
    let mut left: Vec<&Typed> = old.iter().collect();
    for columns in keys {
        let mut waiting: HashMap<_, VecDeque<&Typed>> = HashMap::new();
        for row in left {
            waiting.entry(key(row, columns)).or_default().push_back(row);
        }
        for entry in new.iter_mut().filter(|entry| entry.heir_of.is_none()) {
            let same = waiting.get_mut(&key(&entry.typed, columns));
            entry.heir_of = same.and_then(VecDeque::pop_front).map(|row| row.row);
        }
        left = waiting.into_values().flatten().collect();
        left.sort_by_key(|row| row.row);
    }
}

const AN_ORDER: [&str; 6] = ["Realm", "Order", "Hex", "Unit", "Detail", "Amount"];
const A_PURCHASE: [&str; 6] = ["Voyage", "Type", "Item", "Quality", "Quantity", "Specifications"];

fn vetted(rows: &[Typed], vet: impl Fn(&mut Typed) -> Vec<Rewording>) -> Vec<Entry> {
    let entry = |mut typed| Entry { rewordings: vet(&mut typed), typed, is_returned: true, heir_of: None };
    rows.iter().cloned().map(entry).collect()
}

fn orders(vetting: &Vetting, form: &Form, old: &[Typed], names: &Acquaintance) -> Vec<Entry> {
    let (known, _) = vetting.campaign.as_known_to(vetting.player);
    let mut new = vetted(&form.orders, |row| vetting.order(row, &known, names));
    find_heirs(&mut new, old, &[&AN_ORDER, &AN_ORDER[..5]]);
    new
}

fn purchases(vetting: &Vetting, form: &Form, old: &[Typed], warnings: &mut Vec<Problem>) -> Vec<Entry> {
    let mut new = vetted(&form.purchases, |row| vetting.purchase(row));
    find_heirs(&mut new, old, &[&A_PURCHASE, &A_PURCHASE[..4], &A_PURCHASE[..3]]);
    // As the reader will understand them, so that no spelling sheds the referee's cells.
    let goods = |row: &Typed| {
        let (voyage, line) = vetting.line(row);
        (voyage, line.goods, line.item)
    };
    let first_of_its_goods: HashMap<_, &Typed> = old.iter().rev().map(|row| (goods(row), row)).collect();
    for Entry { typed, heir_of, .. } in &mut new {
        let same_line = same_row(old, *heir_of);
        let theirs = same_line.or_else(|| first_of_its_goods.get(&goods(typed)).copied());
        warnings.extend(vetting.restore(typed, theirs, same_line.is_some()));
    }
    new
}

/// A column that is on no form stays as the referee had it, and so does a Note of theirs.
fn keep_referees_cells(new: &mut [Entry], old: &[Typed], form: &Form) {
    for Entry { typed, heir_of, .. } in new {
        let Some(theirs) = same_row(old, *heir_of) else { continue };
        for column in typed.heading.columns.iter().filter(|column| !column.is_for_players()) {
            typed.set(column.name, theirs.value(column.name).clone());
        }
        notes::keep_referees(typed, theirs, form);
    }
}

fn same_row(old: &[Typed], number: Option<u32>) -> Option<&Typed> {
    old.binary_search_by_key(&number?, |row| row.row).ok().map(|place| &old[place])
}

/// A standing order is the player's to change. Any other row may have been the referee's work.
fn losses(
    vetting: &Vetting,
    old: &[Typed],
    new: &[Entry],
    additions: impl Fn(&Typed) -> BTreeSet<Address>,
) -> Vec<Problem> {
    let heirs: HashMap<u32, &Typed> =
        new.iter().filter_map(|entry| Some((entry.heir_of?, &entry.typed))).collect();
    let loss = |row: &Typed| {
        let is_order = row.heading.sheet == ORDERS.sheet;
        let columns = if is_order { &AN_ORDER } else { &A_PURCHASE };
        let heir = heirs.get(&row.row);
        let is_kept = heir.is_some_and(|heir| key(heir, columns) == key(row, columns));
        let lost = if heir.is_none() { additions(row) } else { BTreeSet::new() };
        let with = match !lost.is_empty() {
            true => format!(", with what you had added to it in {}", joined(lost, "and")),
            false if is_kept || is_order && vetting.repeats(row) => {
                return heir.filter(|heir| notes::is_lost(row, heir)).map(|_| lost_note(vetting.player, row));
            }
            false => String::new(),
        };
        let cause = format!("{}'s return replaces this row{with}: {}", vetting.player.name, row.in_words());
        let cure = "to keep it, collect the orders and type it in again";
        Some(Problem::warning(Code::RowReplaced, row.place(columns[1]), cause, cure))
    };
    old.iter().filter_map(loss).collect()
}

/// There is no telling whose it was: the referee may have typed it before the form went out.
fn lost_note(player: &Player, row: &Typed) -> Problem {
    let cause = format!("{}'s return replaces this Note: {}", player.name, quoted(row.value(NOTE)));
    let cure = "if it was yours, collect the orders and type it in again";
    Problem::warning(Code::RowReplaced, row.place(NOTE), cause, cure)
}

impl Merged {
    fn cell(&self, place: &Place) -> Option<(&Entry, &'static str)> {
        let (sheet, cell) = (normalise(place.sheet.as_ref()?), place.cell?);
        let table = self.tables.iter().find(|table| table.heading.sheet.eq_ignore_ascii_case(&sheet))?;
        let column = table.columns.iter().position(|&column| column == Some(cell.column))?;
        Some((table.rows.get(&cell.row)?, table.heading.columns[column].name))
    }

    /// Where a cell of the merged campaign was typed, and whether that is in a return.
    pub fn origin(&self, place: &Place) -> Option<(Place, bool)> {
        self.cell(place).map(|(entry, column)| (entry.typed.place(column), entry.is_returned))
    }

    /// A problem with the merged campaign, at the cell that it was typed in and in words fit to
    /// pass on to the player.
    pub fn trace(&self, mut problem: Problem) -> Problem {
        let Some((entry, column)) = self.cell(&problem.place) else { return problem };
        *problem.place = entry.typed.place(column);
        let is_it = |rewording: &&Rewording| (rewording.column, rewording.found) == (column, problem.code);
        if let Some(Rewording { fault, .. }) = entry.rewordings.iter().find(is_it) {
            (problem.code, problem.help) = (fault.code, fault.cure.clone());
            if !fault.cause.is_empty() {
                let refusal = if problem.is_error() { "" } else { EXCUSED };
                problem.message = format!("{}{refusal}", fault.cause);
            }
        }
        problem
    }
}
