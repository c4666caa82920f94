//! Replaces each player's rows on the campaign's Orders and Purchases with the rows of that player's return.
//!
//! The merge changes the grid before it is read, so players' rows are checked exactly as the referee's are.

use std::collections::{BTreeSet, HashMap};

use super::notes;
use super::returned::Form;
use super::splice::Splice;
use super::subject::subject;
use super::typed::{NOTE, TypedRow};
use super::vetting::{Rewording, Vetting};
use super::went_out::{SentRows, identity};
use crate::base::{Address, Awaits, Code, Format, Place, Problem, joined, normalise};
use crate::formats::grid::{Grid, Value};
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::KnownNames;
use crate::tables::REFUSED_CLAUSE;
use crate::tables::pairing::{RowKey, pair};
use crate::tables::schema::codecs::{LooseLexicon, OrderLexicon};
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{self, ORDERS, PURCHASES};
use crate::tables::schema::{TableSchema, column};
use crate::tables::upgrade::ignored_cells::move_in_row;

/// The result of a merge, which records where each row of the merged tables was typed.
#[derive(Default)]
pub struct MergedReturns {
    tables: Vec<MergedTable>,
    pub warnings: Vec<Problem>,
    /// For each return, the number of rows that the referee typed for its player and that were kept as well.
    pub kept: Vec<usize>,
}

/// A player's returned form, with all that is needed to merge it.
pub struct PlayerReturn<'a> {
    pub player: &'a Player,
    pub form: &'a Form,
    /// The names that the player knows.
    pub names: &'a KnownNames,
    pub went_out: &'a SentRows,
}

struct MergedTable {
    schema: &'static TableSchema,
    columns: Vec<Option<u16>>,
    rows: HashMap<u32, MergedRow>,
}

struct MergedRow {
    typed: TypedRow,
    is_returned: bool,
    /// The number of the row in the referee's workbook whose extra cells and notes this row takes over.
    replaces: Option<u32>,
    rewordings: Vec<Rewording>,
}

/// Merges `returns` into the Orders and Purchases of `grid`. `campaign` must have been read from that grid.
pub fn merge(grid: &mut Grid, campaign: &CampaignData, returns: &[PlayerReturn]) -> MergedReturns {
    let context = Context::new(&campaign.state, &campaign.rules);
    let mut merged = MergedReturns { kept: vec![0; returns.len()], ..MergedReturns::default() };
    for &PlayerReturn { player, form, .. } in returns {
        let vetting = Vetting { campaign, context: &context, player };
        for mut unread in form.begun.iter().filter_map(|row| vetting.unread(row)).chain(form.unread.clone()) {
            unread.awaits = unread.awaits.map(|_| Awaits::Player(player.name.clone()));
            merged.warnings.push(unread);
        }
        merged.warnings.extend(form.struck.iter().map(|row| {
            let cause = format!("this row is struck out, so it is not carried out: {}", row.in_words());
            let cure = format!("nothing need be done, and {}'s receipt says so", player.name);
            Problem::warning(Code::StruckOut, row.place(row.kind_column()), cause, cure)
        }));
    }
    for schema in [ORDERS.sheet, PURCHASES.sheet].map(tables::schema_of) {
        let splice = Splice::open(grid, schema);
        let kept = |typed: &TypedRow| MergedRow {
            typed: typed.clone(),
            is_returned: false,
            replaces: Some(typed.row),
            rewordings: Vec::new(),
        };
        let mut entries: Vec<MergedRow> = splice.rows.iter().map(kept).collect();
        for (returning, kept) in returns.iter().zip(&mut merged.kept) {
            let &PlayerReturn { player, form, names, .. } = returning;
            let vetting = Vetting { campaign, context: &context, player };
            let is_orders = schema.sheet == ORDERS.sheet;
            let is_replaceable = if is_orders { Vetting::replaces_order } else { Vetting::replaces_purchase };
            let is_theirs = |entry: &MergedRow| !entry.is_returned && is_replaceable(&vetting, &entry.typed);
            // A row that the referee has struck out counts as deleted.
            entries.retain(|entry| !(entry.typed.is_struck_out() && is_theirs(entry)));
            let theirs: Vec<&TypedRow> =
                entries.iter().filter(|it| is_theirs(it)).map(|it| &it.typed).collect();
            let mut rows = if is_orders { form.orders.clone() } else { form.purchases.clone() };
            if form.format < Format::Three {
                rows.iter_mut().for_each(|row| clear_ignored_cells(row, &theirs, campaign));
            }
            let mut new = if is_orders {
                let (known, _) = campaign.as_known_to(player);
                vetted(rows, |row| vetting.order(row, &known, names))
            } else {
                vetted(rows, |row| vetting.purchase(row))
            };
            let staying = staying(&vetting, returning, &theirs, &new, &mut merged.warnings);
            *kept += staying.len();
            let is_replaced = |entry: &MergedRow| is_theirs(entry) && !staying.contains(&entry.typed.row);
            let place = entries.iter().position(is_theirs).unwrap_or(entries.len());
            let old: Vec<TypedRow> =
                entries.extract_if(.., |entry| is_replaced(entry)).map(|entry| entry.typed).collect();
            if is_orders {
                pair_with_old(&mut new, &old, &[&ORDER_COLUMNS, &ORDER_COLUMNS[..5]]);
            } else {
                inherit_purchases(&vetting, &mut new, &old, &mut merged.warnings);
            }
            keep_referees_cells(&mut new, &old, form);
            let additions = |row: &TypedRow| {
                let mut cells = splice.additions(grid, row.row);
                if notes::is_referees(row, form) {
                    cells.extend(row.place(NOTE).cell);
                }
                cells
            };
            merged.warnings.extend(losses(&vetting, &old, &new, additions));
            entries.splice(place..place, new);
        }
        let numbers = splice.rewrite(grid, entries.iter().map(|entry| (&entry.typed, entry.replaces)));
        let rows = numbers.into_iter().zip(entries).collect();
        merged.tables.push(MergedTable { schema, columns: splice.columns, rows });
    }
    merged
}

/// Returns the numbers of the rows that the referee typed for the player and that are kept beside the player's return.
/// A row that the return also has is dropped. So is a row that the return contradicts, and that holds the month.
fn staying(
    vetting: &Vetting,
    &PlayerReturn { player, form, names, went_out }: &PlayerReturn,
    theirs: &[&TypedRow],
    new: &[MergedRow],
    warnings: &mut Vec<Problem>,
) -> Vec<u32> {
    let is_unknown = matches!(went_out, SentRows::Unknown);
    let typed = went_out.typed_since(theirs.iter().copied());
    // A turn leaves only standing rows, so any other row may have been typed since the form was made.
    let may_be_typed =
        |row: &TypedRow| if is_unknown { !vetting.repeats(row) } else { typed.contains(&row.row) };
    let (mut doubtful, others): (Vec<&TypedRow>, Vec<&TypedRow>) =
        theirs.iter().partition(|row| may_be_typed(row));
    let mut returned: Vec<&TypedRow> = new.iter().map(|entry| &entry.typed).collect();
    let mut is_returned = |row: &TypedRow| {
        let twin = returned.iter().position(|own| identity(own) == identity(row));
        twin.map(|twin| returned.remove(twin)).is_some()
    };
    // A standing order that came back unchanged, and is still on the referee's sheet, contradicts nothing.
    others.iter().for_each(|row| _ = is_returned(row));
    doubtful.retain(|row| !is_returned(row));
    // A whole line of the referee's is compared by the rows that it gives.
    doubtful.retain(|row| {
        let meant = vetting.rows_meant_by(row);
        !meant.iter().all(|meant| returned.iter().any(|own| identity(own) == identity(meant)))
    });

    let names = || names;
    let lexicon =
        LooseLexicon::new(OrderLexicon::new(vetting.context, &vetting.campaign.rules, &names), None);
    let mut staying = Vec::new();
    for row in doubtful {
        let own: Vec<_> =
            vetting.rows_meant_by(row).iter().filter_map(|it| subject(it, vetting, &lexicon)).collect();
        let rival = returned
            .iter()
            .find(|other| subject(other, vetting, &lexicon).is_some_and(|it| own.contains(&it)));
        let name = &player.name;
        let cells = row.in_words();
        let (cause, cure) = match rival {
            Some(rival) => (
                format!(
                    "you typed {cells} for {name}, whose return has {} for the same thing",
                    rival.in_words()
                ),
                "if theirs is to count, delete your row or add --anyway; if yours is, run `hexreeve collect --anyway` and type it over theirs",
            ),
            None if is_unknown && !form.is_untouched() || went_out.may_be_mended(row, theirs) => (
                format!(
                    "{name}'s return lacks this row, and there is no telling whether they have withdrawn it: {cells}"
                ),
                "if they have, delete it or add --anyway; if it is to count, run `hexreeve collect --anyway` and type it in again",
            ),
            None => {
                staying.push(row.row);
                continue;
            }
        };
        let place = row.place(row.schema.columns[1].name);
        warnings.push(Problem::warning(Code::RowReplaced, place, cause, cure).holding(Awaits::Referee));
    }
    staying
}

/// Pairs each new row with an old row that matches it in one of the column lists in `keys`, which are tried in order.
fn pair_with_old(new: &mut [MergedRow], old: &[TypedRow], keys: &[&[&str]]) {
    let keys = keys.iter().map(|&columns| -> RowKey<&TypedRow> { Box::new(move |row| row.key(columns)) });
    let typed: Vec<&TypedRow> = new.iter().map(|entry| &entry.typed).collect();
    let pairs = pair(&Vec::from_iter(old), &typed, keys);
    for (entry, place) in new.iter_mut().zip(pairs) {
        entry.replaces = place.map(|place| old[place].row);
    }
}

const ORDER_COLUMNS: [&str; 6] =
    [column::REALM, column::ORDER, column::HEX, column::UNIT, column::DETAIL, column::AMOUNT];
const PURCHASE_COLUMNS: [&str; 6] =
    [column::VOYAGE, column::TYPE, column::ITEM, column::QUALITY, column::QUANTITY, column::SPECIFICATIONS];

/// Clears the ignored cells of a standing row on an older form, if the row then matches one that the upgrade cleared.
fn clear_ignored_cells(row: &mut TypedRow, theirs: &[&TypedRow], campaign: &CampaignData) {
    let mut cleared = row.clone();
    move_in_row(row.schema, &mut cleared.values, &campaign.rules, campaign.state.voyages.iter().as_slice());
    cleared.set(NOTE, row.value(NOTE).clone());
    if theirs.iter().any(|own| identity(own) == identity(&cleared)) {
        *row = cleared;
    }
}

fn vetted(rows: Vec<TypedRow>, vet: impl Fn(&mut TypedRow) -> Vec<Rewording>) -> Vec<MergedRow> {
    let entry = |mut typed: TypedRow| {
        let column = typed.kind_column();
        let struck =
            typed.is_struck.clone().err().map(|fault| Rewording { column, found: Code::UnknownWord, fault });
        let rewordings = struck.into_iter().chain(vet(&mut typed)).collect();
        MergedRow { rewordings, typed, is_returned: true, replaces: None }
    };
    rows.into_iter().map(entry).collect()
}

/// Gives each returned purchase the Rarity, Price and other cells that the referee set on the line that it replaces.
fn inherit_purchases(
    vetting: &Vetting,
    new: &mut [MergedRow],
    old: &[TypedRow],
    warnings: &mut Vec<Problem>,
) {
    pair_with_old(new, old, &[&PURCHASE_COLUMNS, &PURCHASE_COLUMNS[..4], &PURCHASE_COLUMNS[..3]]);
    // Goods are compared as the reader understands them, so that a new spelling can't lose the referee's cells.
    let goods = |row: &TypedRow| {
        let (voyage, line) = vetting.line(row);
        (voyage, line.goods, line.item)
    };
    let first_of_its_goods: HashMap<_, &TypedRow> = old.iter().rev().map(|row| (goods(row), row)).collect();
    for MergedRow { typed, replaces, .. } in new {
        let same_line = same_row(old, *replaces);
        let theirs = same_line.or_else(|| first_of_its_goods.get(&goods(typed)).copied());
        warnings.extend(vetting.restore(typed, theirs, same_line.is_some()));
    }
}

/// Copies the referee's Note, and every column that is on no form, from each old row to the row that replaces it.
fn keep_referees_cells(new: &mut [MergedRow], old: &[TypedRow], form: &Form) {
    for MergedRow { typed, replaces, .. } in new {
        let Some(theirs) = same_row(old, *replaces) else { continue };
        for column in typed.schema.columns.iter().filter(|column| !column.is_for_players()) {
            typed.set(column.name, theirs.value(column.name).clone());
        }
        if notes::is_referees(theirs, form) {
            let both = notes::both_notes(&theirs.value(NOTE).shown(), &typed.value(NOTE).shown());
            typed.set(NOTE, Value::text(both));
        }
    }
}

fn same_row(old: &[TypedRow], number: Option<u32>) -> Option<&TypedRow> {
    old.binary_search_by_key(&number?, |row| row.row).ok().map(|place| &old[place])
}

/// Returns a warning for each row that the player has deleted and that the referee had added something to.
fn losses(
    vetting: &Vetting,
    old: &[TypedRow],
    new: &[MergedRow],
    additions: impl Fn(&TypedRow) -> BTreeSet<Address>,
) -> Vec<Problem> {
    let replaced: BTreeSet<u32> = new.iter().filter_map(|entry| entry.replaces).collect();
    let loss = |row: &TypedRow| {
        let lost = additions(row);
        (!lost.is_empty()).then(|| {
            let name = &vetting.player.name;
            let lost = joined(lost, "and");
            let cause = format!(
                "{name}'s return drops this row, with what you had added to it in {lost}: {}",
                row.in_words()
            );
            let cure = "this workbook still has it, so copy across what you need";
            Problem::warning(Code::RowReplaced, row.place(row.schema.columns[1].name), cause, cure)
        })
    };
    old.iter().filter(|row| !replaced.contains(&row.row)).filter_map(loss).collect()
}

impl MergedReturns {
    fn cell(&self, place: &Place) -> Option<(&MergedRow, &'static str)> {
        let sheet = normalise(place.sheet.as_ref()?);
        let cell = place.cell?;
        let table = self.tables.iter().find(|table| table.schema.sheet.eq_ignore_ascii_case(&sheet))?;
        let column = table.columns.iter().position(|&column| column == Some(cell.column))?;
        Some((table.rows.get(&cell.row)?, table.schema.columns[column].name))
    }

    /// Returns the place where a cell of the merged campaign was typed, and whether that place is in a return.
    pub fn origin(&self, place: &Place) -> Option<(Place, bool)> {
        self.cell(place).map(|(entry, column)| (entry.typed.place(column), entry.is_returned))
    }

    /// Moves a problem of the merged campaign to the cell where it was typed, and rewords it so a player may see it.
    pub fn trace(&self, mut problem: Problem) -> Problem {
        let Some((entry, column)) = self.cell(&problem.place) else { return problem };
        *problem.place = entry.typed.place(column);
        let is_match = |rewording: &&Rewording| (rewording.column, rewording.found) == (column, problem.code);
        if let Some(Rewording { fault, .. }) = entry.rewordings.iter().find(is_match) {
            problem = Problem { code: fault.code, ..problem.with_cure(fault.cure.clone()) };
            if !fault.cause.is_empty() {
                let refusal = if problem.is_error() { "" } else { REFUSED_CLAUSE };
                problem = problem.with_cause(fault.cause.clone());
                problem.append(refusal);
            }
        }
        problem
    }
}
