//! Orders, Purchases, Events and Dice.

use std::collections::{HashMap, HashSet};

use crate::base::{Name, Owner, RowId, Word, joined};
use crate::fault::{Code, Fault, suggest};
use crate::rules::{Rules};
use crate::schema::tables::{DICE, EVENTS, ORDERS, PURCHASES};
use crate::state::{Goods, Order, OrderKind, Purchase, State, Unreadable};
use crate::turn::{cannot_show, dice_of};
use super::{orders};
use super::reader::{Reader};

pub fn read(reader: &mut Reader, state: &mut State, rules: &Rules, strictness: Strictness) {
    let mut unreadable = read_orders(reader, state, rules);
    unreadable.extend(read_purchases(reader, state));
    if strictness == Strictness::Lenient {
        let rows: HashSet<RowId> = unreadable.iter().map(|row| row.row).collect();
        let causes = reader.excuse(|row| rows.contains(&row));
        for row in &mut unreadable {
            row.why = joined(causes.get(&row.row).into_iter().flatten(), "and").into();
        }
        // By owner, so that other realms' rows can lie between them (G5).
        unreadable.sort_by_key(|row| row.owner);
        state.unreadable = unreadable;
    }

    let events = reader.rows_sound_in(&EVENTS, &["Event", "Realm"]);
    for (realm, event) in reader.unique(events, "Event", |(realm, event)| (*realm, event.id.clone())) {
        state.realms[realm].events.push(event);
    }
    read_dice(reader, state, rules);
}

fn unreadable(
    reader: &Reader,
    row: RowId,
    owner: Option<Owner>,
    is_purchase: bool,
    is_secret: bool,
) -> Unreadable {
    let typed = reader.layout.row(row).map(|(found, cells)| found.heading.in_words(found.values(cells)));
    let typed = typed.unwrap_or_default().into();
    Unreadable { row, owner, is_purchase, is_secret, typed, why: Default::default() }
}

fn read_orders(reader: &mut Reader, state: &mut State, rules: &Rules) -> Vec<Unreadable> {
    let mut refused = Vec::new();
    for (row, (realm, form)) in reader.rows(&ORDERS) {
        let is_known = reader.is_sound_in(row, &["Order"]);
        match is_known.then(|| orders::action(reader, &form, rules)).flatten() {
            Some(action) if reader.is_sound(row) => state.realms[realm].orders.push(Order { form, action }),
            _ => {
                let owner = reader.is_sound_in(row, &["Realm"]).then_some(realm.into());
                // An unknown order with a Detail may be a misspelt Ruling.
                let is_secret =
                    if is_known { form.kind == OrderKind::Ruling } else { !form.detail.is_empty() };
                refused.push(unreadable(reader, row, owner, false, is_secret));
            }
        }
    }
    refused
}

fn read_purchases(reader: &mut Reader, state: &mut State) -> Vec<Unreadable> {
    let mut refused = Vec::new();
    let mut labels = state.voyages.map(|_| Labels::default());
    let mut is_in_doubt = false;
    for (row, (id, mut line)) in reader.rows(&PURCHASES) {
        if !reader.is_sound_in(row, &["Voyage"]) {
            is_in_doubt = true;
            refused.push(unreadable(reader, row, None, true, true));
            continue;
        }
        line.place = labels[id].in_order.len() + 1;
        check_goods(reader, &line);
        check_labels(reader, &line, &labels[id], is_in_doubt);
        labels[id].in_order.push(line.label());
        labels[id].taken.insert(line.label());
        let voyage = &mut state.voyages[id];
        if reader.is_sound(row) {
            voyage.purchases.push(line);
        } else {
            refused.push(unreadable(reader, row, Some(voyage.corporation.into()), true, false));
        }
    }
    refused
}

fn check_goods(reader: &mut Reader, line: &Purchase) {
    let row = line.row;
    if !reader.is_sound_in(row, &["Type"]) {
        return;
    }
    let converted = |item: &Name| {
        [Goods::Food, Goods::Materials, Goods::Settlers].into_iter().find(|goods| item.is(goods.word()))
    };
    match (line.goods, line.item.as_ref().map(converted)) {
        (Goods::Equipment, None) => reader.fault(
            row,
            "Item",
            Fault::new(Code::BlankCell, "Equipment needs an Item", "type what is to be bought"),
        ),
        (Goods::Equipment, Some(Some(goods))) => {
            reader.fault(
                row,
                "Item",
                Fault::new(
                    Code::Contradiction,
                    format!("{goods} is not equipment"),
                    format!("make the Type {goods}"),
                ),
            );
        }
        _ => {}
    }
    let unused: &[&str] = match line.goods {
        Goods::Mercenaries => &["Weight"],
        Goods::Equipment => &["Specifications", "Traits"],
        _ => &["Specifications", "Traits", "Price", "Weight"],
    };
    orders::warn_of_ignored(reader, row, line.goods.word(), unused);
}

/// Those of a voyage's lines so far.
#[derive(Default)]
struct Labels {
    in_order: Vec<Name>,
    taken: HashSet<Name>,
}

/// `is_in_doubt`: an earlier row, whose voyage is unknown, may be the line that this one names.
fn check_labels(reader: &mut Reader, line: &Purchase, earlier: &Labels, is_in_doubt: bool) {
    if earlier.taken.contains(&line.label()) {
        let cause = format!("an earlier line of this voyage is also line {}", line.label());
        let cure = "give each its own label under Line; a blank one counts as the row's place among its voyage's lines";
        reader.fault(line.row, "Line", Fault::new(Code::Duplicate, cause, cure));
    }
    if let Some(named) =
        line.if_failed.as_ref().filter(|named| !is_in_doubt && !earlier.taken.contains(named))
    {
        let labels: Vec<&str> = earlier.in_order.iter().rev().take(100).rev().map(Name::as_str).collect();
        let cure = suggest(named.as_str(), &labels, "name a Line further up the sheet, or clear the cell");
        reader.fault(
            line.row,
            "If failed",
            Fault::of(Code::UnknownName, &named, "is not an earlier line of this voyage", cure),
        );
    }
}

fn read_dice(reader: &mut Reader, state: &mut State, rules: &Rules) {
    let mut fixed: HashMap<_, (RowId, i64)> = HashMap::new();
    for (row, roll) in reader.rows_sound_in(&DICE, &["Roll", "Realm", "Subject", "Result"]) {
        if let Some(dice) = dice_of(roll.name, rules).filter(|dice| !dice.can_show(roll.result)) {
            let (cause, cure) = cannot_show(roll.name, dice, roll.result);
            reader.fault(row, "Result", Fault::new(Code::RollImpossible, cause, cure));
        }
        match *fixed.entry(roll.key()).or_insert((row, roll.result)) {
            (first, _) if first == row => state.entered_rolls.push(roll),
            (_, result) if result == roll.result => {}
            (first, result) => {
                let cause = format!("row {} already fixes this roll at {result}", reader.row_number(first));
                reader.fault(
                    row,
                    "Result",
                    Fault::new(
                        Code::Duplicate,
                        cause,
                        "delete one row, or tell them apart by Realm or Subject",
                    ),
                );
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Strict,
    /// An order or purchase that can't be understood is refused, and is no error.
    Lenient,
}
