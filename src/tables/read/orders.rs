//! This file reads the Orders sheet. What each order needs from its row is in that order's own file.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::reader::TableReader;
use super::refused_rows::{RefusedRow, RowIntent};
use crate::base::{Code, CorporationId, Fault, Name, Owner, RealmId, RowId, Word, nearest, quoted};
use crate::game::knowledge::KnownNames;
use crate::game::rules::{Consequences, Rules};
use crate::game::state::{Readership, State};
use crate::game::turn::orders::common::OrderReader;
use crate::game::turn::{ALL_REALMS, Order, OrderKind, OrderRow, Submission};
use crate::tables::schema::codecs::OrderLexicon;
use crate::tables::schema::column;
use crate::tables::schema::tables::ORDERS;
use crate::tables::unused_cells;

/// Reads the valid orders into `submission`, and reports and returns the faulty rows. If `known` is given, it is used
/// as the names that every giver knows, because `state` is then one player's partial copy of the world.
pub fn read(
    reader: &mut TableReader,
    submission: &mut Submission,
    state: &State,
    rules: &Rules,
    known: Option<&KnownNames>,
) -> Vec<RefusedRow> {
    reader.context.players = state.owners().filter_map(|owner| state.player_of(owner)).cloned().collect();
    let (rows, faults) = reader.rows_and_faults(&ORDERS);
    let mut faults = faults.into_iter().peekable();
    let mut names_by_giver: HashMap<(Owner, bool), OnceCell<KnownNames>> = HashMap::new();
    let no_names = KnownNames::default();
    let mut orders = Vec::new();
    let mut refused = Vec::new();
    for (row, mut form) in rows {
        let mut faults: Vec<_> = std::iter::from_fn(|| faults.next_if(|(at, ..)| *at == row)).collect();
        if reader.is_struck_out(row) {
            continue;
        }
        if is_only_a_note(reader, row) {
            form.kind = OrderKind::Message;
            faults.retain(|&(_, column, _)| column != column::ORDER);
        }
        if form.kind == OrderKind::Message && faults.iter().all(|&(_, column, _)| column != column::ORDER) {
            // A Message has no use for these cells, and `check_unused` warns of whatever is in them.
            faults.retain(|(_, column, _)| ![column::HEX, column::AMOUNT, column::UNIT].contains(column));
            for (_, column, fault) in faults.extract_if(.., |&mut (_, column, _)| column == column::REPEAT) {
                let cause = format!("{}, so it counts as no", fault.cause);
                reader.warn(row, column, Fault { cause, ..fault });
            }
        }
        // A realm that is really called All has no fault in its Realm cell, so the order stays that realm's.
        let is_for_all = form.kind.is_referees()
            && Name::new(&reader.value(row, column::REALM).shown()).is(ALL_REALMS)
            && faults.extract_if(.., |&mut (_, column, _)| column == column::REALM).count() > 0;
        let known =
            known.or(faults.iter().any(|&(_, column, _)| column == column::REALM).then_some(&no_names));
        let giver = form.giver;
        let is_referee = form.kind.is_referees();
        let cell = &*names_by_giver.entry((giver, is_referee)).or_default();
        let known =
            || known.unwrap_or_else(|| cell.get_or_init(|| KnownNames::new(state, rules, giver, is_referee)));

        for (_, column, mut fault) in faults {
            if (column, fault.code) == (column::HEX, Code::NotAHex) {
                match OrderLexicon::new(&reader.context, rules, &|| known())
                    .hex_named(&reader.value(row, column).shown())
                {
                    Some(Ok(hex)) => {
                        form.filled.hex = Some(hex);
                        continue;
                    }
                    Some(Err(ambiguous)) => fault = ambiguous,
                    None => {}
                }
            }
            reader.error(row, column, fault);
        }
        let is_known = reader.is_valid_in(row, &[column::ORDER]);
        check_giver(reader, &form, is_known);
        match is_known.then(|| order(reader, form.clone(), &known, state, rules)) {
            Some(order) if reader.is_valid(row) && is_for_all => submission.for_all.push(order),
            Some(order) if reader.is_valid(row) => orders.push(order),
            _ => {
                let owner = (reader.is_valid_in(row, &[column::REALM]) && !is_for_all).then_some(form.giver);
                let intent =
                    if is_known { intent_from_kind(form.kind) } else { guess_intent(reader, &form, state) };
                refused.push(RefusedRow { row, owner, intent });
            }
        }
    }
    submission.give(orders);
    refused
}

fn intent_from_kind(kind: OrderKind) -> RowIntent {
    match kind {
        OrderKind::Message => RowIntent::Message,
        kind if kind.is_referees() => RowIntent::Ruling,
        _ => RowIntent::Order,
    }
}

/// Guesses what a row was meant as, when its Order cell is blank or is not the name of an order.
fn guess_intent(reader: &TableReader, form: &OrderRow, state: &State) -> RowIntent {
    let typed = reader.value(form.row, column::ORDER).shown();
    let detail = &form.filled.detail;
    let is_addressed = !detail.is_empty() && state.readership(&Name::new(detail)) != Readership::Unknown;
    let is_a_letter = ["letter", "mail", "write", "note"].iter().any(|word| Name::new(&typed).is(word))
        || typed.is_empty() && is_addressed && form.filled.amount.is_none();
    if !detail.is_empty() && detail.parse::<Consequences>().is_ok() {
        return RowIntent::Unknown;
    }
    if is_a_letter && !form.note.is_empty() {
        return RowIntent::Message;
    }
    match nearest(&typed, OrderKind::words()).and_then(OrderKind::parse) {
        Some(kind) if !kind.is_referees() => intent_from_kind(kind),
        _ if detail.is_empty() => RowIntent::Order,
        _ => RowIntent::Unknown,
    }
}

/// Returns whether a row has a Note but no order. Such a row is a Message to the referee (L1).
fn is_only_a_note(reader: &TableReader, row: RowId) -> bool {
    let is_blank = |column| reader.value(row, column).is_blank();
    [column::ORDER, column::HEX, column::AMOUNT, column::UNIT, column::DETAIL].into_iter().all(is_blank)
        && !is_blank(column::NOTE)
}

/// Reports a corporation's name on a realm's order, or a realm's on a corporation's, as an unknown name.
fn check_giver(reader: &mut TableReader, form: &OrderRow, is_known: bool) {
    if OrderKind::might_be_for(is_known.then_some(form.kind), form.giver) {
        return;
    }
    let typed = reader.value(form.row, column::REALM).shown();
    let (giver, fault) = match form.giver {
        Owner::Realm(_) => ("corporation", reader.context.find::<CorporationId>(&typed).err()),
        Owner::Corporation(_) => ("realm", reader.context.find::<RealmId>(&typed).err()),
    };
    if let Some(mut fault) = fault {
        if is_known {
            fault.cure = format!("{} is a {giver}'s order, so name a {giver} here", form.word()).into();
        }
        reader.error(form.row, column::REALM, fault);
    }
}

/// Builds the order from its row and reports any faults. The order is usable only if the row is still valid afterwards.
fn order<'a>(
    reader: &mut TableReader,
    form: OrderRow,
    known: &impl Fn() -> &'a KnownNames,
    state: &State,
    rules: &Rules,
) -> Order {
    let known = || known();
    let mut lexicon = OrderLexicon::new(&reader.context, rules, &known);
    lexicon.is_standing_order = form.repeats;
    let (action, OrderReader { faults, unused, .. }) = form.read(&lexicon);
    let used_an_alias = lexicon.used_an_alias.get();
    let row = form.row;
    let word = form.word();
    faults.into_iter().for_each(|(cell, fault)| reader.error(row, cell.word(), fault));
    let unused: Vec<&str> = unused.into_iter().map(Word::word).collect();
    check_unused(reader, row, &word, &unused, form.kind == OrderKind::Message);
    if form.repeats && !form.kind.can_repeat() {
        let cause = format!("{word} is given once and never repeats");
        let cure = "clear the cell, and give the order again in each month that it is wanted";
        reader.error(row, column::REPEAT, Fault::new(Code::IgnoredCell, cause, cure));
    }
    let mut order = Order { form, action };
    if used_an_alias && reader.is_valid(row) {
        order.respell(state, rules);
    }
    order
}

/// Reports each filled cell that an order or a purchase has no use for. The report is only a warning if the cell can't
/// have been meant to change anything, as on a letter, which is sent word for word whatever stands beside it.
pub fn check_unused(
    reader: &mut TableReader,
    row: RowId,
    what: &str,
    columns: &[&'static str],
    is_a_letter: bool,
) {
    if !reader.is_valid(row) {
        return;
    }
    for &column in columns {
        let cell = reader.value(row, column);
        if cell.is_blank() {
            continue;
        }
        let cause = format!("{what} takes no {column} here, so {}", quoted(cell));
        if is_a_letter || unused_cells::asks_for_nothing(column, cell) {
            let fault = Fault::new(Code::IgnoredCell, format!("{cause} is ignored"), "clear the cell");
            reader.warn(row, column, fault);
        } else {
            let cure =
                "move it to the column that it is meant for, or to Note if it is a remark; or clear the cell";
            let fault = Fault::new(Code::IgnoredCell, format!("{cause} would be ignored"), cure);
            reader.error(row, column, fault);
        }
    }
}
