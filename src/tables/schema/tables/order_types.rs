//! This file declares Order types, which holds the referee's own orders (rules K), and the list of all orders' names.

use super::events::texts;
use super::rules::origin;
use crate::base::{Format, Name, RowId};
use crate::game::rules::OrderType;
use crate::tables::schema::Audience::{Rulers, Witness};
use crate::tables::schema::codecs::{
    ConditionsCodec, ConsequencesCodec, Flag, Label, ORDER_NAMES_SHEET, OneOf, PriceCodec, Prose, Whole,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const ORDER_TYPES: Table<OrderType> =
    Table::new("Order types", TabGroup::Rules, Format::Two, order_types);

fn order_types(c: &mut Columns, kind: &mut OrderType) {
    c.row(&mut kind.row);
    let note = "What players type under Order. It can't be one of the program's own.";
    c.need(column::ORDER, &mut kind.name, Label::FREE, note).seen_by(Rulers);
    let note = "The hex that it needs: the realm's Own, a Foreign realm's, or any In range of an expedition. Blank is none.";
    c.maybe(column::HEX, &mut kind.reach, OneOf::called("a kind of hex"), note).seen_by(Rulers);
    c.take(
        column::PRICE,
        &mut kind.price,
        PriceCodec,
        "For each time, like \"200 gold; 5 Spear\". Blank is free.",
    )
    .seen_by(Rulers);
    let note = "What must hold for it to be given, like \"realm has Temple; not at war\".";
    c.take(column::ONLY_IF, &mut kind.only_if, ConditionsCodec, note).since(Format::Three).seen_by(Rulers);
    let note = "How many times a realm can give it in a month, up to 1,000. Blank is 100, and 0 closes it.";
    c.maybe(column::LIMIT, &mut kind.limit, Whole::between(0, OrderType::HIGHEST_LIMIT), note)
        .seen_by(Rulers);
    let note = "With one, it is rolled as an answered event is. With none, If good happens at once. Players are never told the number.";
    c.maybe("Difficulty", &mut kind.difficulty, Whole::ANY, note).seen_by(Witness);
    let note = "Up to 20 consequences. Secret if it is rolled or you decide it; otherwise players are told them, all but any \"start\".";
    c.take(column::IF_GOOD, &mut kind.endings.if_good, ConsequencesCodec, note).seen_by(Witness);
    c.take(column::IF_BAD, &mut kind.endings.if_bad, ConsequencesCodec, "Up to 20 consequences. Secret.");
    texts(c, &mut kind.endings);
    let note = "\"yes\" puts it on Events with the player's Note, where it stays until you type an Outcome.";
    c.take(column::REFEREE_DECIDES, &mut kind.referee_decides, Flag, note).seen_by(Rulers);
    c.take(column::DESCRIPTION, &mut kind.description, Prose, "What the players' Guide says of it.")
        .seen_by(Rulers);
    origin(c, &mut kind.origin);
}

/// The hidden list of every order's name, for the Order dropdown. Excel limits an inline list to 255 characters.
pub const ORDER_NAMES: Table<(RowId, Name)> =
    Table::new(ORDER_NAMES_SHEET, TabGroup::Record, Format::Two, order_names).rewritten();

fn order_names(c: &mut Columns, (row, name): &mut (RowId, Name)) {
    c.row(row);
    c.need(
        column::ORDER,
        name,
        Label::FREE,
        "The list behind the dropdown on Orders. Changing it does nothing.",
    );
}
