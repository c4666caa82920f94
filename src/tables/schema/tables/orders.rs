//! This file declares the Orders sheet. What its notes say about each order comes from that order's own file.

use std::sync::LazyLock;

use super::state::UNITS;
use crate::base::{Format, Word, capitalised, joined};
use crate::game::rules::Settings;
use crate::game::turn::orders::common::{CellPrompt, FilledCells, Measure, OrderCell};
use crate::game::turn::{OrderKind, OrderRow};
use crate::tables::schema::Audience::Owner;
use crate::tables::schema::codecs::{
    AmountCodec, Choices, Flag, GiverName, HexOnMap, Label, OrderWord, Prose, Shape, Whole,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{RowOrder, TabGroup, column};

pub const ORDERS: Table<OrderRow> = Table::new("Orders", TabGroup::Entry, Format::One, orders)
    .keyed_by(&[column::REALM, column::ORDER, column::HEX])
    .ordered(RowOrder::ByOwner);

fn orders(c: &mut Columns, order: &mut OrderRow) {
    let FilledCells { hex, amount, unit, detail } = &mut order.filled;
    c.row(&mut order.row);
    c.need(
        column::REALM,
        &mut order.giver,
        GiverName,
        "The realm that gives the order. A corporation can give a Route, Improve or Message, and a Ruling may be for \"all\".",
    )
    .seen_by(Owner)
    .players_note("The realm that gives the order. A corporation can give a Route, Improve or Message.");
    let note =
        "What it does. A realm's orders run from top to bottom and are paid before the month's income.";
    let mut called = (order.kind, std::mem::take(&mut order.own_name));
    c.need(column::ORDER, &mut called, OrderWord, note).seen_by(Owner);
    (order.kind, order.own_name) = called;
    c.maybe(column::HEX, hex, HexOnMap, &HEX_NOTE).seen_by(Owner);
    let spellings = measure(order.kind).map_or(&[][..], |measure| measure.spellings);
    c.maybe(column::AMOUNT, amount, AmountCodec(Whole::COUNT.with_units(spellings)), &AMOUNT_NOTE)
        .seen_by(Owner);
    let note = "The unit that goes, or the name of the unit to raise.";
    c.maybe(column::UNIT, unit, Label(Choices::SuggestedColumn(UNITS.sheet, column::UNIT)), note)
        .seen_by(Owner);
    c.take(column::DETAIL, detail, Prose, &DETAIL_NOTE)
        .seen_by(Owner)
        .players_note("Pick the Order first: this cell's list then offers what it takes.");
    c.take(
        column::REPEAT,
        &mut order.repeats,
        Flag,
        "\"yes\" keeps the order for next month. All others are cleared.",
    )
    .seen_by(Owner);
    c.take(
        column::NOTE,
        &mut order.note,
        Prose,
        "A Message's text. A Ruling's is told to the player, and any other goes on Letters.",
    )
    .seen_by(Owner)
    .players_note("On a Message, your letter. On any other row, a word for the referee alone.");
    let note = "\"yes\" leaves the order out this month. The turn clears the mark, so an order marked Repeat comes back.";
    c.take(column::SKIP, &mut order.is_skipped, Flag, note).since(Format::Three).seen_by(Owner);
    let note =
        "Worked out for you: what the order costs. Only the usual spellings can be priced, and no Ruling.";
    c.derived(column::COST, Shape::Prose, note).since(Format::Three);
    for left in [column::GOLD_LEFT, column::SUBSISTENCE_LEFT, column::RESOURCE_LEFT] {
        let note = "Worked out for you: what the realm has after this row, from what it had when this workbook was \
written. A question mark follows a cost that is not known.";
        c.derived(left, Shape::Whole, note).since(Format::Three);
    }
    c.derived(column::HELP, Shape::Prose, "Worked out for you: the other cells that the order takes.")
        .since(Format::Three);
}

/// The prompts for each kind of order, indexed by kind. Default settings will do, as no header note uses their numbers.
static PROMPTS: LazyLock<Vec<Vec<CellPrompt>>> = LazyLock::new(|| {
    OrderKind::EVERY.iter().map(|kind| kind.blank().cell_prompts(&Settings::default())).collect()
});

/// Returns the prompt for one cell of an order, or `None` if that kind of order doesn't use the cell.
pub fn cell_prompt(kind: OrderKind, cell: OrderCell) -> Option<&'static CellPrompt> {
    PROMPTS[kind as usize].iter().find(|asked| asked.cell == cell)
}

fn measure(kind: OrderKind) -> Option<Measure> {
    cell_prompt(kind, OrderCell::Amount)?.measure
}

static HEX_NOTE: LazyLock<String> = LazyLock::new(|| {
    let without = OrderKind::ALL.iter().filter(|&&kind| cell_prompt(kind, OrderCell::Hex).is_none());
    format!("Where, like 0304, or its name. Blank for {}.", joined(without.map(|kind| kind.word()), "and"))
});

static AMOUNT_NOTE: LazyLock<String> = LazyLock::new(|| {
    let mut counted: Vec<(&str, Vec<&str>)> = Vec::new();
    for (kind, Measure { name, .. }) in OrderKind::ALL.iter().filter_map(|&kind| Some((kind, measure(kind)?)))
    {
        match counted.iter_mut().find(|(other, _)| *other == name) {
            Some((_, orders)) => orders.push(kind.word()),
            None => counted.push((name, vec![kind.word()])),
        }
    }
    let uses = counted.iter().map(|(name, orders)| format!("{name} ({})", orders.join(", ")));
    format!("{}. Some also take \"all\".", capitalised(&joined(uses, "or")))
});

static DETAIL_NOTE: LazyLock<String> = LazyLock::new(|| {
    let help =
        |&kind: &OrderKind| Some(format!("{}: {}.", kind.word(), cell_prompt(kind, OrderCell::Detail)?.help));
    OrderKind::ALL.iter().filter_map(help).collect::<Vec<_>>().join(" ")
});
