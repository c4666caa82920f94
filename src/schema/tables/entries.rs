//! What the referee and players fill in.

use crate::base::{RealmId, VoyageId};
use crate::rules::{Story};
use crate::schema::codecs::{AmountOf, Choices, Decimal, Flag, HexOnMap, Label, Line, Listed, OneOf, Outcomes, OwnerName, Prose, QuantityOf, Shape, TraitList, WeightOf, Whole};
use crate::schema::columns::{Columns, Group, Table};
use crate::state::{EnteredRoll, Event, Goods, OrderForm, OrderKind, Purchase};
use super::rolls::{ROLLS};

pub const ORDERS: Table<(RealmId, OrderForm)> =
    Table { sheet: "Orders", group: Group::Entry, columns: orders };

fn orders(c: &mut Columns, (realm, order): &mut (RealmId, OrderForm)) {
    c.row(&mut order.row);
    c.need("Realm", realm, Listed::NAME, "The realm that gives the order.");
    c.need(
        "Order",
        &mut order.kind,
        OneOf::called("an order"),
        "What it does. A realm's orders run from top to bottom and are paid before the month's income.",
    );
    c.maybe(
        "Hex",
        &mut order.hex,
        HexOnMap,
        "Where, like 0304. Blank for Invest, Research, Disband, Resolve, Send and Adventure.",
    );
    c.maybe("Amount", &mut order.amount, AmountOf(amount_unit(order.kind)), "Families (Assign, Gain, Lose, Claim), lots (Invest), men (Explore, Attack, Recruit, Levy, Disband), gold (Research, Resolve) or how much to Send. Assign also takes \"all\".");
    c.maybe(
        "Unit",
        &mut order.unit,
        Label(Choices::Offered("Units", "Unit")),
        "The unit that goes, or the name of the unit to Recruit or Levy.",
    );
    c.take("Detail", &mut order.detail, Prose, "Explore: a stance. Attack: a feature. Claim: the hex they leave. Build: a building type. Research: a field. Recruit: a troop type. Resolve: an event. Send: \"gold to REALM\". Ruling: consequences, like \"gain 50 gold\".");
    c.take(
        "Repeat",
        &mut order.repeats,
        Flag,
        "\"yes\" keeps the order for next month. All others are cleared.",
    );
    c.take("Note", &mut order.note, Prose, "Anything you like. A Ruling's note is told to the player.");
}

/// "Invest 70 subsistence" must not be taken for 70 lots.
fn amount_unit(order: OrderKind) -> Whole {
    use OrderKind::*;
    match order {
        Assign | Gain | Lose | Claim => Whole::FAMILIES,
        Explore | Attack | Recruit | Levy | Disband => Whole::MEN,
        Research | Resolve => Whole::GOLD,
        Invest => Whole::COUNT.of(&["lots", "lot"]),
        Boon | Survey | HireExplorer | Build | Send | Adventure | Ruling => Whole::COUNT,
    }
}

pub const PURCHASES: Table<(VoyageId, Purchase)> =
    Table { sheet: "Purchases", group: Group::Entry, columns: purchases };

fn purchases(c: &mut Columns, (voyage, line): &mut (VoyageId, Purchase)) {
    c.row(&mut line.row);
    c.need(
        "Voyage",
        voyage,
        Listed::NAME,
        "The voyage to stock. One that is In port sails as soon as it has a line here.",
    );
    c.maybe(
        "Line",
        &mut line.line,
        Label::FREE,
        "A label for If failed to name. Blank, it is the row's place among its voyage's lines.",
    );
    c.need(
        "Type",
        &mut line.goods,
        OneOf::called("a type of purchase"),
        "What is bought. Each type gets one check per quality on a voyage.",
    );
    c.maybe(
        "Item",
        &mut line.item,
        Label(Choices::Offered("Equipment", "Item")),
        "For Equipment, the item. For Mercenaries, a name for their unit.",
    );
    let unit = match line.goods {
        Goods::Food | Goods::Materials => Whole::UNITS,
        Goods::Settlers => Whole::COUNT.of(&["people", "settlers"]),
        Goods::Mercenaries => Whole::COUNT.of(&["people", "men", "mercenaries"]),
        Goods::Equipment => Whole::COUNT.of(&["items", "item"]),
    };
    c.need(
        "Quantity",
        &mut line.quantity,
        QuantityOf(unit),
        "A number of people, units or items, or a size such as Company.",
    );
    c.maybe(
        "Quality",
        &mut line.quality,
        Listed::NAME,
        "Blank is Average, or for anything with a price, the quality of that price.",
    );
    c.take(
        "Specifications",
        &mut line.specifications,
        Line,
        "For Mercenaries: words such as \"mounted, missile\". Each makes them one step rarer.",
    );
    c.take(
        "Traits",
        &mut line.traits,
        TraitList,
        "For Mercenaries: AC, HP or To-hit, one for each step of quality above or below Average.",
    );
    c.maybe(
        "If failed",
        &mut line.if_failed,
        Label::FREE,
        "An earlier Line. This one is checked only if that one was checked and failed.",
    );
    c.maybe("Rarity", &mut line.rarity, Listed::NAME, "The referee's to set. Blank is Available, or what the Equipment sheet or the Specifications make it.");
    c.maybe(
        "Price",
        &mut line.price,
        Decimal::GOLD,
        "The referee's to set: the price of one, if the Equipment sheet doesn't give it.",
    );
    c.maybe("Weight", &mut line.weight, WeightOf, "The referee's to set: the weight of one in pounds, or like \"2 kg\", if the Equipment sheet doesn't give it.");
    c.maybe(
        "Roll",
        &mut line.roll,
        Whole::between(1, 20),
        "A d20 thrown at the table. Blank lets the program roll.",
    );
    c.take("Note", &mut line.note, Prose, "Anything you like.");
    c.derived("Target", Shape::Whole, "Worked out for you: the d20 must be at or under this.");
    c.derived("Chance", Shape::Percent, "Worked out for you: the chance of making the check.");
    c.derived("Slots", Shape::Whole, "Worked out for you: the room that the lot takes in the hold.");
    c.derived("Space left", Shape::Whole, "Worked out for you: the slots still free if this line and the voyage's lines above it are all bought. Lines with an If failed are not counted. Below 0, the lot may not fit.");
}

pub const EVENTS: Table<(RealmId, Event)> = Table { sheet: "Events", group: Group::Entry, columns: events };

fn events(c: &mut Columns, (realm, event): &mut (RealmId, Event)) {
    c.row(&mut event.row);
    c.need("Event", &mut event.id, Label::FREE, "A short id, which a Resolve order names.");
    c.need("Realm", realm, Listed::NAME, "The realm that it befalls.");
    c.maybe("Hex", &mut event.hex, HexOnMap, "Where. Blank is the capital.");
    c.maybe("Title", &mut event.title, Label::FREE, "A few words to call it by.");
    story(c, &mut event.story);
    c.maybe(
        "Outcome",
        &mut event.ruled,
        OneOf::called("an outcome"),
        "Blank lets the dice decide. Wait shows the event to the player first and resolves it next month.",
    );
    c.take(
        "Outcome text",
        &mut event.outcome_text,
        Prose,
        "Told to the player however it ends, in place of Good text or Bad text.",
    );
    c.take(
        "Answer",
        &mut event.answer,
        Prose,
        "The note on the player's Resolve order, filled in by the collect command.",
    );
    endings(c, &mut event.story);
}

pub fn story(c: &mut Columns, story: &mut Story) {
    c.take("Text", &mut story.text, Prose, "What the player is told when it arises.");
    c.maybe(
        "Difficulty",
        &mut story.difficulty,
        Whole::ANY,
        "What a d20 with its bonuses must reach for a Good outcome. Blank is the Default difficulty. Secret.",
    );
    c.take(
        "If good",
        &mut story.if_good,
        Outcomes,
        "Consequences, like \"gain 2d6x10 gold; become loyal\". Secret.",
    );
    c.take(
        "If bad",
        &mut story.if_bad,
        Outcomes,
        "Consequences, like \"lose 1d6 families; lower tax by 1 for 3 months\". Secret.",
    );
}

pub fn endings(c: &mut Columns, story: &mut Story) {
    c.take("Good text", &mut story.good_text, Prose, "Told to the player if the outcome is Good.");
    c.take("Bad text", &mut story.bad_text, Prose, "Told to the player if the outcome is Bad.");
}

pub const DICE: Table<EnteredRoll> = Table { sheet: "Dice", group: Group::Entry, columns: dice };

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
        Line,
        "As in the Log. Blank matches any. A row with a Subject outranks one with only a Realm.",
    );
    c.need("Result", &mut roll.result, Whole::COUNT, "What the dice show, added up.");
}
