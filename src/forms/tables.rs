//! The tables of a player's workbook: some of their own, and the referee's less a few columns.

use std::sync::LazyLock;

use crate::base::{Name, Stocks, Word};
use crate::schema::{Choices, Column, Group, Heading, Need, Shape, tables};
use crate::schema::codecs::{Decimal, HexNumber, Label, Line, OneOf, Prose, Share, Whole};
use crate::schema::columns::{Columns, Table};
use crate::schema::tables::{SettingRow};
use crate::state::{OrderKind};
use crate::view::{Inquiry, KnownHex, OwnHex, RealmView, Told};
use super::choices::{Offers};
use super::guide::{Advice};

/// The order form's last column, which says what the chosen order needs and costs.
pub const HELP: &str = "What this order needs";

pub const GUIDE: Table<Advice> = Table { sheet: "Guide", group: Group::Entry, columns: guide };

fn guide(c: &mut Columns, advice: &mut Advice) {
    c.need("Order", &mut advice.order, OneOf::called("an order"), "Pick it under Order on the Orders sheet.");
    c.take("What it does", &mut advice.does, Prose, "With this campaign's own numbers.");
    c.take("Fill in", &mut advice.needs, Prose, "The other cells of its row. Leave the rest blank.");
    c.take("Cost", &mut advice.cost, Prose, "Paid from what is in hand, before the month's income.");
}

pub const CHOICES: Table<Offers> = Table { sheet: "Choices", group: Group::Rules, columns: choices };

fn choices(c: &mut Columns, Offers(cells): &mut Offers) {
    for (name, cell) in Offers::COLUMNS.into_iter().zip(cells) {
        c.take(name, cell, Line, "A list behind the order form's dropdowns.");
    }
}

pub const STAMP: Table<SettingRow> = Table { sheet: "Stamp", group: Group::Rules, columns: stamp };

fn stamp(c: &mut Columns, row: &mut SettingRow) {
    let note = "This sheet tells the referee's program whose orders these are. Leave it as it is.";
    c.need("Setting", &mut row.name, Label::FREE, note);
    c.need_column("Value", &mut row.meaning, Line, note);
}

pub const REALMS: Table<RealmView> = Table { sheet: "Realms", group: Group::State, columns: realms };

fn realms(c: &mut Columns, realm: &mut RealmView) {
    c.need("Realm", &mut realm.name, Label::FREE, "A realm of yours.");
    c.maybe("Capital", &mut realm.capital, HexNumber, "The hex that you rule from.");
    let Stocks { gold, subsistence, resource, families } = &mut realm.stocks;
    c.take("Gold", gold, Whole::GOLD, "Gold in hand.");
    c.take("Subsistence", subsistence, Whole::SUBSISTENCE, "Food in store.");
    c.take("Resource", resource, Whole::RESOURCE, "Timber, stone, ore and other goods in store.");
    c.take("Families", families, Whole::FAMILIES, "In all its hexes.");
    let note = "Effects included. It helps events end well and makes rebellion less likely.";
    c.take("Morale rating", &mut realm.morale_rating, Whole::MODIFIER, note);
}

pub const HEXES: Table<(Name, OwnHex)> = Table { sheet: "Hexes", group: Group::State, columns: hexes };

fn hexes(c: &mut Columns, (realm, land): &mut (Name, OwnHex)) {
    c.need("Hex", &mut land.hex, HexNumber, "Column and then row, as on the Map.");
    c.take("Name", &mut land.name, Line, "What the place is called.");
    c.need("Terrain", &mut land.terrain, Label::FREE, "The lie of the land.");
    c.need("Realm", realm, Label::FREE, "The realm of yours that owns it.");
    c.take("Families", &mut land.families, Whole::FAMILIES, "How many families live here.");
    let note = "How many of them work on Resource. The rest farm. An Assign order changes it.";
    c.take("Resource workers", &mut land.resource_workers, Whole::FAMILIES, note);
    let [subsistence, resource] = &mut land.values;
    c.maybe("Subsistence value", subsistence, Decimal::VALUE, "What one farming family harvests a month.");
    c.maybe("Resource value", resource, Decimal::VALUE, "What one Resource worker gathers a month.");
    let note = "A Loyal hex can give a Boon. An Unstable one breeds trouble. A Rebellious one yields nothing \
                until you Attack and retake it.";
    c.maybe("Morale", &mut land.morale, OneOf::called("a state of morale"), note);
    c.take("Good months", &mut land.good_months, Whole::MONTHS, "In a row, towards becoming Loyal.");
    c.take(
        "Unfed months",
        &mut land.unfed_months,
        Whole::MONTHS,
        "In a row. A long famine breeds rebellion.",
    );
    let note = "Months without a grievance until it is Stable again.";
    c.maybe("Unstable for", &mut land.unstable_for, Whole::MONTHS, note);
    let note = "It builds up with famine and bad events while the hex is Unstable.";
    c.take("Rebellion chance", &mut land.rebellion_chance, Share::CHANCE, note);
}

pub const KNOWLEDGE: Table<(Name, KnownHex)> =
    Table { sheet: "Knowledge", group: Group::State, columns: knowledge };

fn knowledge(c: &mut Columns, (realm, known): &mut (Name, KnownHex)) {
    c.need("Realm", realm, Label::FREE, "The realm of yours that knows it.");
    c.need("Hex", &mut known.hex, HexNumber, "Column and then row, as on the Map.");
    c.maybe("Terrain", &mut known.terrain, Label::FREE, "Blank if nobody of yours has seen it.");
    c.maybe("Owner", &mut known.owner, Label::FREE, "The realm that holds it, as far as you know.");
    c.maybe("Feature", &mut known.feature, Label::FREE, "Blank for a row about the hex itself.");
    let note = "A hex must be Surveyed before you Claim it. A feature must be Located before you Attack it.";
    c.maybe("Status", &mut known.status, OneOf::called("a state of knowledge"), note);
    c.maybe("Attitude", &mut known.attitude, OneOf::called("an attitude"), "The feature's, as last seen.");
    let [subsistence, resource] = &mut known.values;
    c.maybe("Subsistence value", subsistence, Decimal::VALUE, "As it was reported to you.");
    c.maybe("Resource value", resource, Decimal::VALUE, "As it was reported to you.");
    c.take("Description", &mut known.description, Prose, "What your people saw.");
}

pub const RESEARCH: Table<(Name, Inquiry)> =
    Table { sheet: "Research", group: Group::State, columns: research };

fn research(c: &mut Columns, (realm, inquiry): &mut (Name, Inquiry)) {
    c.need("Realm", realm, Label::FREE, "Whose research it is.");
    c.need("Field", &mut inquiry.field, OneOf::called("a field"), "What a Research order names.");
    c.take("Status", &mut inquiry.status, OneOf::called("a state of research"), "Funding, or Discovered.");
    c.take("Funded", &mut inquiry.funded, Whole::GOLD, "Gold paid so far.");
    c.maybe("Topic", &mut inquiry.topic, Label::FREE, "Nobody knows what it is until it is discovered.");
    c.take("Reward", &mut inquiry.reward, Prose, "What it has done for you.");
    c.take("Text", &mut inquiry.text, Prose, "What was found.");
}

pub const LOG: Table<Told> = Table { sheet: "Log", group: Group::Record, columns: log };

fn log(c: &mut Columns, row: &mut Told) {
    c.take("Phase", &mut row.phase, OneOf::called("a phase"), "The part of the month.");
    c.need("Realm", &mut row.owner, Label::FREE, "The realm or corporation of yours concerned.");
    c.maybe("Hex", &mut row.hex, HexNumber, "Where.");
    c.take("What happened", &mut row.sentence, Prose, "Last month in full, with the working.");
    c.take("Roll", &mut row.roll, Line, "The roll's name, if it was one that players see.");
    c.take("Subject", &mut row.subject, Line, "What the roll was for.");
    c.take("Dice", &mut row.dice, Line, "The dice.");
    c.maybe("Result", &mut row.result, Whole::COUNT, "What they showed.");
    c.take("Target", &mut row.target, Prose, "What they needed, and the sum behind it.");
}

/// The referee's tables that a player gets, and which columns they don't. An Origin may be the
/// referee's own remark.
const SHARED: [(&str, &[&str]); 16] = [
    ("Orders", &[]),
    ("Purchases", &[]),
    ("Units", &[]),
    ("Buildings", &[]),
    ("Effects", &["Source"]),
    ("Stores", &[]),
    ("Corporations", &["Player", "Email"]),
    ("Voyages", &[]),
    ("Manifest", &[]),
    ("Ledger", &[]),
    ("Rules", &["Origin"]),
    ("Modifiers", &["Origin"]),
    ("Equipment", &["Origin"]),
    ("Searching", &["Origin"]),
    ("Troop types", &["Origin"]),
    ("Building types", &["Origin"]),
];

static ALL: LazyLock<Vec<Heading>> = LazyLock::new(|| {
    let shared = SHARED.map(|(sheet, left_out)| {
        let mut heading = tables::heading(sheet).clone();
        heading.columns.retain(|column| !left_out.contains(&column.name));
        heading
    });
    let own = [
        GUIDE.heading(),
        CHOICES.heading(),
        STAMP.heading(),
        REALMS.heading(),
        HEXES.heading(),
        KNOWLEDGE.heading(),
        RESEARCH.heading(),
        LOG.heading(),
    ];
    shared.into_iter().chain(own).map(for_players).collect()
});

/// # Panics
/// If a player has no table of that name, which is a slip in the program.
pub fn heading(sheet: &str) -> &'static Heading {
    ALL.iter().find(|heading| heading.sheet == sheet).expect("every player's table is listed in ALL")
}

/// Only the two forms are for typing in, and they speak to a player.
fn for_players(mut heading: Heading) -> Heading {
    for Column { name, kind, note, .. } in &mut heading.columns {
        match (heading.sheet, *name) {
            ("Orders", "Order") => {
                let theirs = OrderKind::ALL.iter().filter(|&&kind| kind != OrderKind::Ruling);
                kind.choices = Choices::Words(theirs.map(|kind| kind.word()).collect());
            }
            ("Orders", "Hex") => kind.choices = Choices::Offered(CHOICES.sheet, "Hex"),
            ("Orders", "Detail") => {
                *note = "Pick the Order first: this cell's list then offers what it takes."
            }
            ("Orders", "Note") => {
                *note = "A word for the referee. On a Resolve order, say how you answer the event."
            }
            ("Purchases", "Roll") => {
                *note = "A d20 that you threw, if the referee lets players roll their own dice."
            }
            ("Orders" | "Purchases", _) => {}
            _ => kind.choices = Choices::Any,
        }
    }
    if heading.sheet == "Orders" {
        let note = "It fills itself in when you pick an Order. The Guide sheet says more.";
        heading.columns.push(Column { name: HELP, need: Need::Derived, kind: Shape::Text.into(), note });
    }
    heading
}
