//! This file reads the Orders sheet. What each order needs from its row is in that order's own file.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::lines::WholeLines;
use super::loose_row::{self, RowReading};
use super::own_names::OwnNames;
use super::reader::{CellFault, TableReader};
use super::refused_rows::{RefusedRow, RowIntent};
use crate::base::{Code, CorporationId, Fault, Name, Owner, RealmId, RowId, Word, nearest, quoted};
use crate::formats::grid::Value;
use crate::game::knowledge::{KnownNames, Mentions};
use crate::game::rules::{Consequences, Rules};
use crate::game::state::{Readership, State};
use crate::game::turn::orders::common::{
    FilledCells, Giver, Lexicon, Measure, MentionFinder, OrderCell, Quota,
};
use crate::game::turn::{ALL_REALMS, Action, Order, OrderKind, OrderRow, Submission};
use crate::tables::schema::codecs::{LooseLexicon, OrderLexicon};
use crate::tables::schema::column;
use crate::tables::schema::context::Context;
use crate::tables::schema::loose::stands_for_blank;
use crate::tables::schema::tables::{ORDERS, cell_prompt};
use crate::tables::unused_cells;
use crate::tables::whole_lines::NOT_UNDERSTOOD;

/// An order that has been read from its cells, and whose names of units, events and features are still as typed.
struct ReadOrder {
    order: Order,
    is_for_all: bool,
    /// The noun that followed the number of men under Amount, with the fault to report if it doesn't fit the unit.
    noun: Option<(String, Fault)>,
}

/// Everything that one row is read against.
struct RowContext<'a> {
    state: &'a State,
    rules: &'a Rules,
    known: &'a dyn Fn() -> &'a KnownNames,
    /// The realm that gives the order, if its Realm cell names one.
    realm: Option<RealmId>,
}

impl<'a> RowContext<'a> {
    fn lexicon<'c>(
        &'c self,
        context: &'c Context,
        known: &'c dyn Fn() -> &'c KnownNames,
        form: &OrderRow,
    ) -> LooseLexicon<'c> {
        let mut exact = OrderLexicon::new(context, self.rules, known);
        exact.is_standing_order = form.repeats;
        LooseLexicon::new(exact, self.realm.and_then(|realm| self.state.realms[realm].capital))
    }
}

/// Reads the valid orders into `submission`, and reports and returns the faulty rows. If `known` is given, it is used
/// as the names that every giver knows, because `state` is then one player's partial copy of the world.
pub fn read(
    reader: &mut TableReader,
    submission: &mut Submission,
    state: &State,
    rules: &Rules,
    known: Option<&KnownNames>,
    lines: &WholeLines,
) -> Vec<RefusedRow> {
    let (rows, mut faults) = reader.rows_and_faults(&ORDERS);
    let rows =
        lines.in_place_of(rows, lines.orders.iter().map(|form| (form.row, form.clone())), RowIntent::Order);
    faults.retain(|&(row, ..)| !lines.has(row));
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
        forgive_blanks(reader, &mut faults, &[column::REALM, column::ORDER]);
        if !lines.has(row) {
            forgive_letter(reader, &mut form, &mut faults);
            read_assign_best(reader, &mut form, &mut faults);
        }
        // A realm that is really called All has no fault in its Realm cell, so the order stays that realm's.
        let is_for_all = form.kind.is_referees()
            && Name::new(&reader.value(row, column::REALM).shown()).is(ALL_REALMS)
            && faults.extract_if(.., |&mut (_, column, _)| column == column::REALM).count() > 0;
        let has_no_giver = faults.iter().any(|&(_, column, _)| column == column::REALM);
        let known = known.or(has_no_giver.then_some(&no_names));
        let giver = form.giver;
        let is_referee = form.kind.is_referees();
        let cell = &*names_by_giver.entry((giver, is_referee)).or_default();
        let known =
            || known.unwrap_or_else(|| cell.get_or_init(|| KnownNames::new(state, rules, giver, is_referee)));
        let realm = if has_no_giver || is_for_all { None } else { RealmId::from_owner(giver) };
        let cx = RowContext { state, rules, known: &known, realm };

        read_hex(reader, &mut form, &mut faults, &cx);
        let noun = read_counted_noun(reader, &mut form, &mut faults, &cx);
        faults.into_iter().for_each(|(_, column, fault)| reader.error(row, column, fault));
        let is_known = reader.is_valid_in(row, &[column::ORDER]);
        check_giver(reader, &form, is_known);
        let counted = noun.as_ref().map(|(noun, _)| noun.as_str());
        match is_known.then(|| order(reader, form.clone(), counted, &cx)) {
            Some(order) if reader.is_valid(row) => orders.push(ReadOrder {
                order,
                is_for_all,
                noun: if counts_a_units_men(form.kind) { noun } else { None },
            }),
            _ => {
                let owner = (reader.is_valid_in(row, &[column::REALM]) && !is_for_all).then_some(form.giver);
                let intent =
                    if is_known { intent_from_kind(form.kind) } else { guess_intent(reader, &form, state) };
                refused.push(RefusedRow { row, owner, intent: lines.intent(row).unwrap_or(intent) });
            }
        }
    }
    // A line that gives two orders gives neither if one of them is faulty.
    orders.retain(|read| reader.is_valid(read.order.form.row));
    if !lines.is_campaign_faulty {
        refused.extend(give(reader, orders, submission, state, rules));
    } else {
        submission.give(orders.into_iter().filter(|read| !read.is_for_all).map(|read| read.order));
    }
    refused
}

/// Adds the orders to the submission, once the names of their givers' own units and events have been respelt. Returns
/// the rows in which such a name could mean two things.
fn give(
    reader: &mut TableReader,
    orders: Vec<ReadOrder>,
    submission: &mut Submission,
    state: &State,
    rules: &Rules,
) -> Vec<RefusedRow> {
    let givers = orders.iter().map(|it| ((!it.is_for_all).then_some(it.order.form.giver), &it.order));
    let mut own_names = OwnNames::new(state, rules, givers);
    let mut given = Vec::new();
    let mut refused = Vec::new();
    for ReadOrder { mut order, is_for_all, noun } in orders {
        if is_for_all {
            let row = order.form.row;
            if let Action::Ruling(ruling) = &order.action
                && let Err(fault) = ruling.consequences.check_for_all_realms()
            {
                reader.error(row, column::DETAIL, fault);
                refused.push(RefusedRow { row, owner: None, intent: RowIntent::Ruling });
            } else {
                submission.for_all.push(order);
            }
            continue;
        }
        let respelt = own_names.respell(&mut order).and_then(|()| match noun {
            Some((noun, fault)) if !own_names.is_noun_for_men(&noun, &order) => {
                Err((OrderCell::Amount, fault))
            }
            _ => Ok(()),
        });
        let OrderRow { row, giver, kind, .. } = order.form;
        match respelt {
            Ok(()) => given.push(order),
            Err((cell, fault)) => {
                reader.error(row, cell.word(), fault);
                refused.push(RefusedRow { row, owner: Some(giver), intent: intent_from_kind(kind) });
            }
        }
    }
    submission.give(given);
    refused
}

/// Drops the fault of each cell that has only a dash or "n/a", and so counts as blank, unless its column is `needed`.
pub fn forgive_blanks(reader: &TableReader, faults: &mut Vec<CellFault>, needed: &[&str]) {
    faults.retain(|(row, column, _)| {
        needed.contains(column) || !stands_for_blank(&reader.value(*row, column).shown())
    });
}

/// Makes a row with only a Note a Message, and drops the faults that need not keep a Message from being sent (L3).
fn forgive_letter(reader: &mut TableReader, form: &mut OrderRow, faults: &mut Vec<CellFault>) {
    if is_only_a_note(reader, form.row) {
        form.kind = OrderKind::Message;
        faults.retain(|&(_, column, _)| column != column::ORDER);
    }
    if form.kind == OrderKind::Message && faults.iter().all(|&(_, column, _)| column != column::ORDER) {
        // A Message has no use for these cells, and `check_unused` warns of whatever is in them.
        faults.retain(|(_, column, _)| ![column::HEX, column::AMOUNT, column::UNIT].contains(column));
        for (row, column, fault) in faults.extract_if(.., |&mut (_, column, _)| column == column::REPEAT) {
            let cause = format!("{}, so it counts as no", fault.cause);
            reader.warn(row, column, Fault { cause, ..fault });
        }
    }
}

/// Reads an Assign that has only the word "best" in one of its other cells as Assign best.
fn read_assign_best(reader: &TableReader, form: &mut OrderRow, faults: &mut Vec<CellFault>) {
    if form.kind == OrderKind::Assign
        && faults.iter().all(|&(_, column, _)| column != column::ORDER)
        && says_only_best(reader, form.row)
    {
        form.kind = OrderKind::AssignBest;
        form.filled = FilledCells::default();
        faults.retain(|(_, column, _)| !ORDER_CELLS.contains(column));
    }
}

const ORDER_CELLS: [&str; 4] = [column::HEX, column::AMOUNT, column::UNIT, column::DETAIL];

fn says_only_best(reader: &TableReader, row: RowId) -> bool {
    Name::new(&ORDER_CELLS.map(|column| reader.value(row, column).shown()).concat()).is("best")
}

/// Reads a Hex cell that is not a plain number by the names that the giver knows.
fn read_hex(reader: &TableReader, form: &mut OrderRow, faults: &mut Vec<CellFault>, cx: &RowContext) {
    let cell = reader.value(form.row, column::HEX);
    let is_no_number =
        faults.iter().any(|(_, column, fault)| (*column, fault.code) == (column::HEX, Code::NotAHex));
    let known = || (cx.known)();
    let lexicon = cx.lexicon(&reader.context, &known, form);
    let read = match cell {
        _ if form.kind == OrderKind::Message => None,
        Value::Text(text) if is_no_number || text.contains(char::is_alphabetic) => Some(lexicon.hex(text)),
        _ if is_no_number => lexicon.exact.hex_named(&cell.shown()),
        _ => None,
    };
    if let Some(read) =
        read.filter(|read| read.as_ref().err().is_none_or(|it| it.code == Code::AmbiguousName))
    {
        faults.retain(|&(_, column, _)| column != column::HEX);
        form.filled.hex = read.map_err(|fault| faults.push((form.row, column::HEX, fault))).ok();
    }
}

/// Reads an Amount like "10 archers" for an order that can make sense of the noun. Returns that noun, with the fault
/// that the cell had.
fn read_counted_noun(
    reader: &TableReader,
    form: &mut OrderRow,
    faults: &mut Vec<CellFault>,
    cx: &RowContext,
) -> Option<(String, Fault)> {
    let place = faults
        .iter()
        .position(|(_, column, fault)| (*column, fault.code) == (column::AMOUNT, Code::NotANumber))?;
    if !counts_a_units_men(form.kind)
        && ![OrderKind::Send, OrderKind::Offer, OrderKind::Recruit].contains(&form.kind)
    {
        return None;
    }
    let known = || (cx.known)();
    let (number, noun) = loose_row::counted(
        reader.value(form.row, column::AMOUNT),
        &cx.lexicon(&reader.context, &known, form),
    )?;
    form.filled.amount = Some(Quota::Number(number));
    Some((noun, faults.remove(place).2))
}

/// Returns whether an order's Amount counts men whose type is not the order's to choose.
fn counts_a_units_men(kind: OrderKind) -> bool {
    let measure = cell_prompt(kind, OrderCell::Amount).and_then(|prompt| prompt.measure);
    kind != OrderKind::Recruit && measure.is_some_and(|measure| measure.name == Measure::MEN.name)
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
    if typed.contains(NOT_UNDERSTOOD) {
        return RowIntent::Order;
    }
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
/// The row is read loosely only if it fails to read exactly, so that an exact name always wins.
fn order(reader: &mut TableReader, mut form: OrderRow, noun: Option<&str>, cx: &RowContext) -> Order {
    let known = || (cx.known)();
    let lexicon = cx.lexicon(&reader.context, &known, &form);
    let mut reading = RowReading::new(&form, &lexicon.exact);
    let is_loose = noun.is_some() || reading.faults.iter().any(|(cell, _)| *cell == OrderCell::Detail);
    if is_loose {
        reading = loose_row::read(&form, noun, &lexicon);
    }
    let RowReading { filled, mut action, faults, unused } = reading;
    form.filled = filled;
    let mut mentions = Mentions::default();
    action.cells(&mut MentionFinder(&mut mentions));
    form.stranger = lexicon.strangers.take().into_iter().find(|(realm, _)| mentions.realms.contains(realm));
    let needs_respelling = is_loose || lexicon.exact.used_an_alias.get();
    let row = form.row;
    let word = form.word();
    faults.into_iter().for_each(|(cell, fault)| reader.error(row, cell.word(), fault));
    // A dash in a cell that the order has no use for is dropped, so that the receipt shows the cell as blank.
    form.filled.unit.take_if(|unit| unused.contains(&OrderCell::Unit) && stands_for_blank(unit.as_str()));
    if unused.contains(&OrderCell::Detail) && stands_for_blank(&form.filled.detail) {
        form.filled.detail = "".into();
    }
    let unused: Vec<&str> = unused.into_iter().map(Word::word).collect();
    if form.kind != OrderKind::AssignBest || !says_only_best(reader, row) {
        check_unused(reader, row, &word, &unused, form.kind == OrderKind::Message);
    }
    if form.repeats && !form.kind.can_repeat() {
        let cause = format!("{word} is given once and never repeats");
        let cure = "clear the cell, and give the order again in each month that it is wanted";
        reader.error(row, column::REPEAT, Fault::new(Code::IgnoredCell, cause, cure));
    }
    let mut order = Order { form, action };
    if needs_respelling
        && !order.form.filled.detail.is_empty()
        && !unused.contains(&column::DETAIL)
        && reader.is_valid(row)
    {
        order.respell(cx.state, cx.rules);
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
        if cell.is_blank() || stands_for_blank(&cell.shown()) {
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
