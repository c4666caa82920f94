//! Declares the Relations and Sightings tables of a player's workbook.

use crate::base::{Format, Text};
use crate::player::view::{ForceView, RelationView};
use crate::tables::schema::codecs::{HexNumber, Label, OneLine, OneOf, Whole};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const RELATIONS: Table<RelationView> = Table::new("Relations", TabGroup::State, Format::Two, relations);

fn relations(c: &mut Columns, standing: &mut RelationView) {
    c.need(
        column::REALM,
        &mut standing.realm,
        Label::FREE,
        "Yours, or one whose wars and alliances are public.",
    );
    c.need(column::TOWARDS, &mut standing.other, Label::FREE, "The other realm.");
    let note =
        "At war while either wishes it, or is at war with the other's ally. Allies while both wish it.";
    c.take("Standing", &mut standing.now, OneOf::called("a wish"), note);
    let [mut ours, mut theirs]: [Text; 2] =
        standing.wishes.as_ref().map(|wishes| wishes.each_ref().map(|it| it.in_words())).unwrap_or_default();
    c.take("Your wish", &mut ours, OneLine, "A Declare order changes it.");
    c.take("Their wish", &mut theirs, OneLine, "As they have declared it.");
    let note = "Months, this one included, in which the other can't declare war or have it declared.";
    c.take("Safe for", &mut standing.safe_for, Whole::MONTHS.quiet_if(true), note);
}

pub const SIGHTINGS: Table<ForceView> = Table::new("Sightings", TabGroup::State, Format::Two, sightings);

fn sightings(c: &mut Columns, force: &mut ForceView) {
    c.need(column::REALM, &mut force.seen_by, Label::FREE, "The realm of yours that saw them.");
    c.take("Seen", &mut force.seen, OneLine, "Those seen in this month are there now. The rest may be gone.");
    c.need(column::HEX, &mut force.hex, HexNumber, "Where they were last seen.");
    c.need(column::WHOSE, &mut force.whose, Label::FREE, "The realm whose troops they are.");
    c.take(column::KIND, &mut force.kind, OneLine, "Their troop types.");
    c.take(column::SIZE, &mut force.size, Label::FREE, "As near as your people can count.");
    c.take(column::MEN, &mut force.men, OneLine, "How many fit men that size holds.");
}
