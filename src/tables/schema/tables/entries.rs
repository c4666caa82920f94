//! What the referee and players fill in.

use super::rolls::ROLLS;
use crate::base::{Format, VoyageId};

use crate::game::state::{EnteredRoll, Goods, Purchase};
use crate::tables::schema::Audience::Owner;
use crate::tables::schema::codecs::{
    Choices, Decimal, Flag, Label, Listed, OneLine, OneOf, OwnerName, Prose, QuantityOf, Shape, TraitList,
    WeightOf, Whole,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::table_schema::{RowOrder, TabGroup};

pub const PURCHASES: Table<(VoyageId, Purchase)> =
    Table::new("Purchases", TabGroup::Entry, Format::One, purchases)
        .keyed_by(&["Voyage", "Type", "Item"])
        .ordered(RowOrder::ByOwner);

fn purchases(c: &mut Columns, (voyage, line): &mut (VoyageId, Purchase)) {
    c.row(&mut line.row);
    c.need(
        "Voyage",
        voyage,
        Listed::NAME,
        "The voyage to stock. One that is In port sails as soon as it has a line here.",
    )
    .seen_by(Owner);
    c.maybe(
        "Line",
        &mut line.line,
        Label::FREE,
        "A label for If failed to name. Blank, it is the row's place among its voyage's lines.",
    )
    .seen_by(Owner);
    c.need(
        "Type",
        &mut line.goods,
        OneOf::called("a type of purchase"),
        "What is bought. Each type gets one check per quality on a voyage.",
    )
    .seen_by(Owner);
    c.maybe(
        "Item",
        &mut line.item,
        Label(Choices::Offered("Equipment", "Item")),
        "For Equipment, the item. For Mercenaries, a name for their unit.",
    )
    .seen_by(Owner);
    let unit = match line.goods {
        Goods::Food | Goods::Materials => Whole::UNITS,
        Goods::Settlers => Whole::COUNT.with_units(&["people", "settlers"]),
        Goods::Mercenaries => Whole::COUNT.with_units(&["people", "men", "mercenaries"]),
        Goods::Equipment => Whole::COUNT.with_units(&["items", "item"]),
    };
    c.need(
        "Quantity",
        &mut line.quantity,
        QuantityOf(unit),
        "A number of people, units or items, or a size such as Company.",
    )
    .seen_by(Owner);
    c.maybe(
        "Quality",
        &mut line.quality,
        Listed::NAME,
        "Blank is Average, or for anything with a price, the quality of that price.",
    )
    .seen_by(Owner);
    c.take(
        "Specifications",
        &mut line.specifications,
        OneLine,
        "For Mercenaries: words such as \"mounted, missile\". Each makes them one step rarer.",
    )
    .seen_by(Owner);
    c.take(
        "Traits",
        &mut line.traits,
        TraitList,
        "For Mercenaries: AC, HP or To-hit, one for each step of quality above or below Average.",
    )
    .seen_by(Owner);
    c.maybe(
        "If failed",
        &mut line.if_failed,
        Label::FREE,
        "An earlier Line. This one is checked only if that one was checked and failed.",
    )
    .seen_by(Owner);
    c.maybe("Rarity", &mut line.rarity, Listed::NAME, "The referee's to set. Blank is Available, or what the Equipment sheet or the Specifications make it.").seen_by(Owner);
    c.maybe(
        "Price",
        &mut line.price,
        Decimal::GOLD,
        "The referee's to set: the price of one, if the Equipment sheet doesn't give it.",
    )
    .seen_by(Owner);
    c.maybe("Weight", &mut line.weight, WeightOf, "The referee's to set: the weight of one in pounds, or like \"2 kg\", if the Equipment sheet doesn't give it.").seen_by(Owner);
    c.maybe(
        "Roll",
        &mut line.roll,
        Whole::between(1, 20),
        "A d20 thrown at the table. Blank lets the program roll.",
    )
    .asked_of_players()
    .players_note("A d20 that you threw, if the referee lets players roll their own dice.");
    let note = "\"yes\" keeps the line, so that the voyage sails with it whenever it is in port.";
    c.take("Repeat", &mut line.repeats, Flag, note).since(Format::Two).seen_by(Owner);
    c.take("Note", &mut line.note, Prose, "Anything you like.").seen_by(Owner);
    c.derived("Target", Shape::Whole, "Worked out for you: the d20 must be at or under this.").seen_by(Owner);
    c.derived("Chance", Shape::Percent, "Worked out for you: the chance of making the check.").seen_by(Owner);
    c.derived("Slots", Shape::Whole, "Worked out for you: the room that the lot takes in the hold.")
        .seen_by(Owner);
    c.derived("Space left", Shape::Whole, "Worked out for you: the slots still free if this line and the voyage's lines above it are all bought. Lines with an If failed are not counted. Below 0, the lot may not fit.").seen_by(Owner);
}

pub const DICE: Table<EnteredRoll> =
    Table::new("Dice", TabGroup::Entry, Format::One, dice).keyed_by(&["Roll", "Realm", "Subject"]);

fn dice(c: &mut Columns, roll: &mut EnteredRoll) {
    c.row(&mut roll.row);
    c.need(
        "Roll",
        &mut roll.name,
        OneOf::called("a roll").listed_on(ROLLS.sheet, "Roll"),
        "The roll to fix for this month, as the Log names it.",
    );
    c.maybe(
        "Realm",
        &mut roll.owner,
        OwnerName,
        "The realm or corporation, as in the Log. Blank matches any.",
    );
    c.take(
        "Subject",
        &mut roll.subject,
        OneLine,
        "As in the Log. Blank matches any. A row with a Subject outranks one with only a Realm.",
    );
    c.need("Result", &mut roll.result, Whole::COUNT, "What the dice show, added up.");
}
