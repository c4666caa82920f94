//! Replaces each player's rows on the campaign's Orders and Purchases with the rows of that player's form, and then
//! has their lines added.
//!
//! The merge changes the grid before it is read, so players' rows are checked exactly as the referee's are.

use std::collections::{BTreeSet, HashMap};

use super::adding_lines::add_lines;
use super::merged::{MergeOutcome, MergedReturns, MergedRow, MergedTable, OpenTable, PlayerReturn, loss};
use super::notes;
use super::returned::Form;
use super::splice::Splice;
use super::subject::meanings;
use super::tables::FORMS;
use super::typed::{NOTE, TypedRow};
use super::vetting::Vetting;
use super::went_out::{SentRows, identity};
use crate::base::{Awaits, Code, Format, Problem};
use crate::formats::grid::{Grid, Value};
use crate::game::campaign::CampaignData;
use crate::tables::pairing::{RowKey, pair};
use crate::tables::schema::column;
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{ORDERS, schema_of};
use crate::tables::upgrade::ignored_cells::move_in_row;
use crate::tables::upgrade::lost_units::end_in_row;

/// Merges `returns` into the Orders and Purchases of `grid`. `campaign` must have been read from that grid.
pub fn merge(grid: &mut Grid, campaign: &CampaignData, returns: &[PlayerReturn]) -> MergedReturns {
    let context = Context::new(&campaign.state, &campaign.rules);
    let mut merged = MergedReturns::default();
    let mut tables = FORMS.map(|sheet| {
        let splice = Splice::open(grid, schema_of(sheet));
        OpenTable { entries: splice.rows.iter().cloned().map(MergedRow::kept).collect(), splice }
    });
    for returning in returns {
        let vetting = Vetting { campaign, context: &context, player: returning.player };
        let warnings = &mut merged.warnings;
        let mut rows_kept = 0;
        if let Some(form) = returning.form {
            warn_of_unread_rows(form, &vetting, warnings);
            for table in &mut tables {
                rows_kept += replace_rows(table, grid, form, &vetting, returning, warnings);
            }
        }
        let slips = add_lines(&mut tables, grid, &vetting, returning, warnings);
        merged.outcomes.push(MergeOutcome { rows_kept, slips });
    }
    for OpenTable { splice, entries } in tables {
        let numbers = splice.rewrite(grid, entries.iter().map(|entry| (&entry.typed, entry.replaces)));
        let rows = numbers.into_iter().zip(entries).collect();
        merged.tables.push(MergedTable { schema: splice.schema, columns: splice.columns, rows });
    }
    merged
}

fn warn_of_unread_rows(form: &Form, vetting: &Vetting, warnings: &mut Vec<Problem>) {
    let name = &vetting.player.name;
    for mut unread in form.begun.iter().filter_map(|row| vetting.unread(row)).chain(form.unread.clone()) {
        if form.is_answered_for {
            let cure =
                format!("{name} has written since, so do nothing unless an order of theirs is still missing");
            unread = unread.with_cure(cure);
            unread.awaits = None;
        }
        unread.awaits = unread.awaits.map(|_| Awaits::Player(name.clone()));
        warnings.push(unread);
    }
    warnings.extend(form.struck.iter().map(|row| {
        let cause = format!("this row is struck out, so it is not carried out: {}", row.in_words());
        let cure = format!("nothing need be done, and {name}'s receipt says so");
        Problem::warning(Code::StruckOut, row.place(row.kind_column()), cause, cure)
    }));
}

/// Puts a form's rows in place of its player's in one table. Returns how many of the referee's rows stay beside them.
fn replace_rows(
    OpenTable { splice, entries }: &mut OpenTable,
    grid: &Grid,
    form: &Form,
    vetting: &Vetting,
    returning: &PlayerReturn,
    warnings: &mut Vec<Problem>,
) -> usize {
    let campaign = vetting.campaign;
    let is_orders = splice.schema.sheet == ORDERS.sheet;
    let is_theirs = |entry: &MergedRow| !entry.is_returned && vetting.is_theirs(&entry.typed);
    // A row that the referee has struck out counts as deleted.
    entries.retain(|entry| !(entry.typed.is_struck_out() && is_theirs(entry)));
    let theirs: Vec<&TypedRow> = entries.iter().filter(|it| is_theirs(it)).map(|it| &it.typed).collect();
    let mut rows = if is_orders { form.orders.clone() } else { form.purchases.clone() };
    if form.format < Format::Three {
        rows.iter_mut().for_each(|row| upgrade_row(row, &theirs, campaign));
    }
    let mut new: Vec<MergedRow> = if is_orders {
        let (known, _) = campaign.as_known_to(vetting.player);
        let vetted = |row| MergedRow::vetted(row, |row| vetting.order(row, &known, returning.names));
        rows.into_iter().map(vetted).collect()
    } else {
        rows.into_iter().map(|row| MergedRow::vetted(row, |row| vetting.purchase(row))).collect()
    };
    let staying = staying(vetting, form, returning, &theirs, &new, warnings);
    let is_replaced = |entry: &MergedRow| is_theirs(entry) && !staying.contains(&entry.typed.row);
    let place = entries.iter().position(is_theirs).unwrap_or(entries.len());
    let old: Vec<TypedRow> =
        entries.extract_if(.., |entry| is_replaced(entry)).map(|entry| entry.typed).collect();
    if is_orders {
        pair_with_old(&mut new, &old, &[&ORDER_COLUMNS, &ORDER_COLUMNS[..5]]);
    } else {
        inherit_purchases(vetting, &mut new, &old, warnings);
    }
    keep_referees_cells(&mut new, &old, form);
    let replaced: BTreeSet<u32> = new.iter().filter_map(|entry| entry.replaces).collect();
    for row in old.iter().filter(|row| !replaced.contains(&row.row)) {
        let mut additions = splice.additions(grid, row.row);
        if notes::is_referees(row, form) {
            additions.extend(row.place(NOTE).cell);
        }
        warnings.extend(loss(vetting, row, additions));
    }
    entries.splice(place..place, new);
    staying.len()
}

/// Returns the numbers of the rows that the referee typed for the player and that are kept beside the player's return.
/// A row that the return also has is dropped. So is a row that the return contradicts, and that holds the month.
fn staying(
    vetting: &Vetting,
    form: &Form,
    &PlayerReturn { player, names, went_out, .. }: &PlayerReturn,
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

    if doubtful.is_empty() {
        return Vec::new();
    }

    let subjects = |rows: &[&TypedRow]| -> Vec<_> {
        meanings(rows, vetting, names).into_iter().map(|meaning| Some(meaning?.subject)).collect()
    };
    let rivals: Vec<_> = returned.iter().zip(subjects(&returned)).filter(|it| it.1.is_some()).collect();
    let mut staying = Vec::new();
    for row in doubtful {
        let own = subjects(&Vec::from_iter(&vetting.rows_meant_by(row)));
        let rival = rivals.iter().find(|(_, subject)| own.contains(subject)).map(|&(rival, _)| rival);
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

/// Upgrades a standing row on an older form, if the row then matches one that the workbook's upgrade changed.
fn upgrade_row(row: &mut TypedRow, theirs: &[&TypedRow], campaign: &CampaignData) {
    let mut cleared = row.clone();
    move_in_row(row.schema, &mut cleared.values, &campaign.rules, campaign.state.voyages.iter().as_slice());
    let realms = campaign.state.realms.iter();
    let units =
        realms.flat_map(|realm| realm.units.iter().map(|unit| [realm.name.clone(), unit.name.clone()]));
    end_in_row(row.schema, &mut cleared.values, &units.collect::<Vec<_>>());
    cleared.set(NOTE, row.value(NOTE).clone());
    if theirs.iter().any(|own| identity(own) == identity(&cleared)) {
        *row = cleared;
    }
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
