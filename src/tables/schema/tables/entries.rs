//! This file declares Purchases and Dice, which the referee and the players fill in.

use super::rolls::ROLLS;
use super::rules::EQUIPMENT;
use crate::base::{Format, VoyageId};
use crate::game::state::{EnteredRoll, Goods, Purchase};
use crate::tables::schema::Audience::Owner;
use crate::tables::schema::codecs::{
    Choices, Decimal, Flag, Label, Listed, Loosely, OneLine, OneOf, OwnerName, Prose, QuantityCodec, Shape,
    TraitList, WeightCodec, Whole,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{RowOrder, TabGroup, column};

pub const PURCHASES: Table<(VoyageId, Purchase)> =
    Table::new("Purchases", TabGroup::Entry, Format::One, purchases)
        .keyed_by(&[column::VOYAGE, column::TYPE, column::ITEM])
        .ordered(RowOrder::ByOwner);

fn purchases(c: &mut Columns, (voyage, line): &mut (VoyageId, Purchase)) {
    c.row(&mut line.row);
    c.need(
        column::VOYAGE,
        voyage,
        Loosely(Listed::NAME),
        "The voyage to stock. One that is In port sails as soon as it has a line here.",
    )
    .seen_by(Owner);
    c.maybe(
        column::LINE,
        &mut line.line,
        Label::FREE,
        "A label for If failed to name. Blank, it is the row's place among its voyage's lines.",
    )
    .seen_by(Owner);
    c.need(
        column::TYPE,
        &mut line.goods,
        Loosely(OneOf::called("a type of purchase")),
        "What is bought. Each type gets one check per quality on a voyage.",
    )
    .seen_by(Owner);
    c.maybe(
        column::ITEM,
        &mut line.item,
        Label(Choices::SuggestedColumn(EQUIPMENT.sheet, column::ITEM)),
        "For Equipment, the item. For Mercenaries, a name for their unit.",
    )
    .seen_by(Owner);
    let unit = match line.goods {
        Goods::Food => Whole::COUNT.with_units(&["units", "unit", "food"]),
        Goods::Materials => Whole::COUNT.with_units(&["units", "unit", "materials"]),
        Goods::Settlers => Whole::COUNT.with_units(&["people", "settlers"]),
        Goods::Mercenaries => Whole::COUNT.with_units(&["people", "men", "mercenaries"]),
        Goods::Equipment => Whole::COUNT.with_units(&["items", "item"]),
    };
    c.need(
        column::QUANTITY,
        &mut line.quantity,
        QuantityCodec(unit),
        "A number of people, units or items, or a size such as Company.",
    )
    .seen_by(Owner);
    c.maybe(
        column::QUALITY,
        &mut line.quality,
        Loosely(Listed::NAME),
        "Blank is Average, or for anything with a price, the quality of that price.",
    )
    .seen_by(Owner);
    c.take(
        column::SPECIFICATIONS,
        &mut line.specifications,
        OneLine,
        "For Mercenaries: words such as \"mounted, missile\". Each makes them one step rarer.",
    )
    .seen_by(Owner);
    c.take(
        column::TRAITS,
        &mut line.traits,
        TraitList,
        "For Mercenaries: AC, HP or To-hit, one for each step of quality above or below Average.",
    )
    .seen_by(Owner);
    c.maybe(
        column::IF_FAILED,
        &mut line.if_failed,
        Label::FREE,
        "An earlier Line. This one is checked only if that one was checked and failed.",
    )
    .seen_by(Owner);
    c.maybe(column::RARITY, &mut line.rarity, Listed::NAME, "The referee's to set. Blank is Available, or what the Equipment sheet or the Specifications make it.").seen_by(Owner);
    c.maybe(
        column::PRICE,
        &mut line.price,
        Decimal::GOLD,
        "The referee's to set: the price of one, if the Equipment sheet doesn't give it.",
    )
    .seen_by(Owner);
    c.maybe(column::WEIGHT, &mut line.weight, WeightCodec, "The referee's to set: the weight of one in pounds, or like \"2 kg\", if the Equipment sheet doesn't give it.").seen_by(Owner);
    c.maybe(
        column::ROLL,
        &mut line.roll,
        Whole::between(1, 20),
        "A d20 thrown at the table. Blank lets the program roll.",
    )
    .asked_of_players()
    .players_note("A d20 that you threw, if the referee lets players roll their own dice.");
    let note = "\"yes\" keeps the line, so that the voyage sails with it whenever it is in port.";
    c.take(column::REPEAT, &mut line.repeats, Flag, note).since(Format::Two).seen_by(Owner);
    c.take(column::NOTE, &mut line.note, Prose, "Anything you like.").seen_by(Owner);
    c.derived(column::TARGET, Shape::Whole, "Worked out for you: the d20 must be at or under this.")
        .seen_by(Owner);
    c.derived(column::CHANCE, Shape::Percent, "Worked out for you: the chance of making the check.")
        .seen_by(Owner);
    c.derived(column::SLOTS, Shape::Whole, "Worked out for you: the room that the lot takes in the hold.")
        .seen_by(Owner);
    c.derived(column::SPACE_LEFT, Shape::Whole, "Worked out for you: the slots still free if this line and the voyage's lines above it are all bought. Lines with an If failed are not counted. Below 0, the lot may not fit.").seen_by(Owner);
}

pub const DICE: Table<EnteredRoll> = Table::new("Dice", TabGroup::Entry, Format::One, dice).keyed_by(&[
    column::ROLL,
    column::REALM,
    column::SUBJECT,
]);

fn dice(c: &mut Columns, roll: &mut EnteredRoll) {
    c.row(&mut roll.row);
    c.need(
        column::ROLL,
        &mut roll.name,
        OneOf::called("a roll").listed_on(ROLLS.sheet, column::ROLL),
        "The roll to fix for this month, as the Log names it.",
    );
    c.maybe(
        column::REALM,
        &mut roll.owner,
        OwnerName,
        "The realm or corporation, as in the Log. Blank matches any.",
    );
    c.take(
        column::SUBJECT,
        &mut roll.subject,
        OneLine,
        "As in the Log. Blank matches any. A row with a Subject outranks one with only a Realm.",
    );
    c.need(column::RESULT, &mut roll.result, Whole::COUNT, "What the dice show, added up.");
}
