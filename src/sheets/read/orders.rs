//! The Orders sheet. What each order needs of its row is in that order's own file.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::reader::Reader;
use super::spoilt::{Meant, Spoilt};
use crate::base::{CorporationId, Name, Owner, RealmId, RowId, Word, nearest};
use crate::fault::{Code, Fault};
use crate::knowledge::Acquaintance;
use crate::rules::{Consequences, Rules};
use crate::schema::codecs::Familiar;
use crate::schema::tables::ORDERS;
use crate::state::{Readership, State};
use crate::turn::ordering::Reading;
use crate::turn::{ALL_REALMS, Order, OrderForm, OrderKind, Submission};

/// Returns the rows that have a fault, which is reported. `known` stands in for what each giver knows, in a
/// world that holds less than that.
pub fn read(
    reader: &mut Reader,
    submission: &mut Submission,
    (state, rules): (&State, &Rules),
    known: Option<&Acquaintance>,
) -> Vec<Spoilt> {
    reader.context.players = state.owners().filter_map(|owner| state.player_of(owner)).cloned().collect();
    let (rows, faults) = reader.rows_and_faults(&ORDERS);
    let mut faults = faults.into_iter().peekable();
    let mut acquaintances: HashMap<(Owner, bool), OnceCell<Acquaintance>> = HashMap::new();
    let (mut orders, mut spoilt, nobodys) = (Vec::new(), Vec::new(), Acquaintance::default());
    for (row, mut form) in rows {
        let mut faults: Vec<_> = std::iter::from_fn(|| faults.next_if(|(at, ..)| *at == row)).collect();
        if is_only_a_note(reader, row) {
            form.kind = OrderKind::Message;
            faults.retain(|&(_, column, _)| column != "Order");
        }
        if form.kind == OrderKind::Message && faults.iter().all(|&(_, column, _)| column != "Order") {
            // It has no use for these, and is warned of whatever is in them.
            faults.retain(|(_, column, _)| !["Hex", "Amount", "Unit"].contains(column));
            for (_, column, fault) in faults.extract_if(.., |&mut (_, column, _)| column == "Repeat") {
                reader.warn(
                    row,
                    column,
                    Fault { cause: format!("{}, so it counts as no", fault.cause), ..fault },
                );
            }
        }
        // A realm that is called All has been found already.
        let is_for_all = form.kind.is_referees()
            && Name::new(&reader.value(row, "Realm").shown()).is(ALL_REALMS)
            && faults.extract_if(.., |&mut (_, column, _)| column == "Realm").count() > 0;
        let known = known.or(faults.iter().any(|&(_, column, _)| column == "Realm").then_some(&nobodys));
        let (giver, is_referee) = (form.giver, form.kind.is_referees());
        let cell = &*acquaintances.entry((giver, is_referee)).or_default();
        let known = || {
            known.unwrap_or_else(|| cell.get_or_init(|| Acquaintance::of(state, rules, giver, is_referee)))
        };

        for (_, column, mut fault) in faults {
            if (column, fault.code) == ("Hex", Code::NotAHex) {
                match Familiar::new(&reader.context, rules, &|| known())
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
            reader.fault(row, column, fault);
        }
        let is_known = reader.is_sound_in(row, &["Order"]);
        check_giver(reader, &form, is_known);
        match is_known.then(|| order(reader, form.clone(), &known, (state, rules))) {
            Some(order) if reader.is_sound(row) && is_for_all => submission.for_all.push(order),
            Some(order) if reader.is_sound(row) => orders.push(order),
            _ => {
                let owner = (reader.is_sound_in(row, &["Realm"]) && !is_for_all).then_some(form.giver);
                let meant = if is_known { meant_by(form.kind) } else { guess(reader, &form, state) };
                spoilt.push(Spoilt { row, owner, meant });
            }
        }
    }
    submission.give(orders);
    spoilt
}

fn meant_by(kind: OrderKind) -> Meant {
    match kind {
        OrderKind::Message => Meant::Message,
        kind if kind.is_referees() => Meant::Ruling,
        _ => Meant::Order,
    }
}

/// For a row whose Order is blank or no order's name.
fn guess(reader: &Reader, form: &OrderForm, state: &State) -> Meant {
    let (typed, detail) = (reader.value(form.row, "Order").shown(), &form.filled.detail);
    let is_addressed = !detail.is_empty() && state.readership(&Name::new(detail)) != Readership::Unknown;
    let is_a_letter = ["letter", "mail", "write", "note"].iter().any(|word| Name::new(&typed).is(word))
        || typed.is_empty() && is_addressed && form.filled.amount.is_none();
    match nearest(&typed, OrderKind::words()).and_then(OrderKind::parse) {
        _ if !detail.is_empty() && detail.parse::<Consequences>().is_ok() => Meant::Unknown,
        _ if is_a_letter && !form.note.is_empty() => Meant::Message,
        Some(kind) if !kind.is_referees() => meant_by(kind),
        _ if detail.is_empty() => Meant::Order,
        _ => Meant::Unknown,
    }
}

/// Such a row is a Message to the referee (L1).
fn is_only_a_note(reader: &Reader, row: RowId) -> bool {
    let is_blank = |column| reader.value(row, column).is_blank();
    ["Order", "Hex", "Amount", "Unit", "Detail"].into_iter().all(is_blank) && !is_blank("Note")
}

/// A corporation's name on a realm's order is as wrong as any other that is no realm's, and the other way round.
fn check_giver(reader: &mut Reader, form: &OrderForm, is_known: bool) {
    if OrderKind::might_be_for(is_known.then_some(form.kind), form.giver) {
        return;
    }
    let typed = reader.value(form.row, "Realm").shown();
    let fault = match form.giver {
        Owner::Realm(_) => reader.context.find::<CorporationId>(&typed).err(),
        Owner::Corporation(_) => reader.context.find::<RealmId>(&typed).err(),
    };
    let giver = if matches!(form.giver, Owner::Realm(_)) { "corporation" } else { "realm" };
    if let Some(mut fault) = fault {
        if is_known {
            fault.cure = format!("{} is a {giver}'s order, so name a {giver} here", form.word());
        }
        reader.fault(form.row, "Realm", fault);
    }
}

/// It is sound only if its row then has no fault.
fn order<'a>(
    reader: &mut Reader,
    form: OrderForm,
    known: &impl Fn() -> &'a Acquaintance,
    (state, rules): (&State, &Rules),
) -> Order {
    let known = || known();
    let lexicon = Familiar::new(&reader.context, rules, &known);
    let (action, Reading { faults, unused, .. }) = form.read(&lexicon);
    let (row, word, met_a_nickname) = (form.row, form.word(), lexicon.met_a_nickname.get());
    faults.into_iter().for_each(|(cell, fault)| reader.fault(row, cell.word(), fault));
    warn_of_ignored(reader, row, &word, unused.into_iter().map(Word::word));
    let mut order = Order { form, action };
    if order.form.repeats && !order.form.kind.can_repeat() {
        order.form.repeats = false;
        let cause = format!("{word} is given once and never repeats, so this is ignored");
        reader.warn(row, "Repeat", Fault::new(Code::IgnoredCell, cause, "clear the cell"));
    }
    if met_a_nickname && reader.is_sound(row) {
        order.respell(state, rules);
    }
    order
}

pub fn warn_of_ignored(
    reader: &mut Reader,
    row: RowId,
    what: &str,
    columns: impl IntoIterator<Item = &'static str>,
) {
    for column in columns {
        if reader.is_sound(row) && !reader.value(row, column).is_blank() {
            let cause = format!("{what} takes no {column}, so this is ignored");
            let cure = match what == OrderKind::March.word() {
                true => "the whole unit goes; to send part of it, first Transfer those men to a new unit",
                false => "clear the cell, or move it to Note",
            };
            reader.warn(row, column, Fault::new(Code::IgnoredCell, cause, cure));
        }
    }
}
