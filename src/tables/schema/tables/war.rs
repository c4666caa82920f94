//! This file declares the tables of war: Relations, Sightings and Manoeuvres.

use super::rules::MODIFIERS;
use super::state::REALMS;
use crate::base::{Format, Owner, RealmId};
use crate::game::state::{Manoeuvre, Relation, Sighted};
use crate::tables::schema::Audience::Witness;
use crate::tables::schema::codecs::{
    Choices, GiverName, HexList, HexOnMap, Label, Listed, OneLine, OneOf, Whole, YearAndMonth,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const RELATIONS: Table<Relation<Owner>> =
    Table::new("Relations", TabGroup::State, Format::Two, relations)
        .keyed_by(&[column::REALM, column::TOWARDS]);

fn relations(c: &mut Columns, relation: &mut Relation<Owner>) {
    c.row(&mut relation.row);
    c.need(
        column::REALM,
        &mut relation.realm,
        Listed::NAME,
        "Whose wish it is. With no row, a realm wishes Peace.",
    )
    .seen_by(Witness);
    let note = "The other realm, or a corporation, whose ships may call if the Wish is Alliance.";
    c.need(column::TOWARDS, &mut relation.towards, GiverName, note).seen_by(Witness);
    let note = "Two realms are at war while either wishes it, and allies while both do. Blank is Peace.";
    c.take(column::WISH, &mut relation.wish, OneOf::called("a wish"), note).seen_by(Witness);
    let note = "What it has declared, if that is not yet in force.";
    c.maybe("Next wish", &mut relation.next_wish, OneOf::called("a wish"), note).seen_by(Witness);
    let note = "Until the Next wish takes effect, this month included. Blank is the Months of warning.";
    c.maybe(column::MONTHS_LEFT, &mut relation.months_left, Whole::MONTHS.positive(), note).seen_by(Witness);
    let note = "Months of peace, this one included, in which the realm can't declare war on the other again.";
    c.take("Truce", &mut relation.truce, Whole::MONTHS.hide_zero_if(true), note)
        .since(Format::Three)
        .seen_by(Witness);
}

pub const SIGHTINGS: Table<(RealmId, Sighted)> =
    Table::new("Sightings", TabGroup::State, Format::Two, sightings).keyed_by(&[
        column::REALM,
        column::HEX,
        column::WHOSE,
    ]);

fn sightings(c: &mut Columns, (realm, sighted): &mut (RealmId, Sighted)) {
    c.row(&mut sighted.row);
    c.need(column::REALM, realm, Listed::NAME, "Who saw them. You may add a row, true or not.")
        .seen_by(Witness);
    let note =
        "The month, like 1247-03. Blank is this one. The row goes after six, or when the hex is seen again.";
    c.maybe("Seen", &mut sighted.month, YearAndMonth, note).seen_by(Witness);
    c.need(column::HEX, &mut sighted.hex, HexOnMap, "Where they were last seen.").seen_by(Witness);
    let realms = Label(Choices::SuggestedColumn(REALMS.sheet, column::REALM));
    c.need(column::WHOSE, &mut sighted.whose, realms, "The realm whose troops they are.").seen_by(Witness);
    c.take(column::KIND, &mut sighted.kind, OneLine, "Their troop types.").seen_by(Witness);
    let sizes = Label(Choices::SuggestedColumn(MODIFIERS.sheet, column::SIZE));
    c.take(column::SIZE, &mut sighted.size, sizes, "The size that holds their fit men.").seen_by(Witness);
}

pub const MANOEUVRES: Table<Manoeuvre> = Table::new("Manoeuvres", TabGroup::Record, Format::Two, manoeuvres)
    .keyed_by(&[column::REALM, column::DEED, column::HEXES])
    .rewritten();

fn manoeuvres(c: &mut Columns, manoeuvre: &mut Manoeuvre) {
    c.row(&mut manoeuvre.row);
    let note = "Who did it. The program keeps this list of last month's moves, to draw them on the maps.";
    c.need(column::REALM, &mut manoeuvre.realm, Label::FREE, note).seen_by(Witness);
    c.need(column::DEED, &mut manoeuvre.deed, OneOf::called("a deed"), "What it did.").seen_by(Witness);
    c.need(column::HEXES, &mut manoeuvre.hexes, HexList, "The way that it went, or where.").seen_by(Witness);
    c.maybe(column::AGAINST, &mut manoeuvre.against, Label::FREE, "Whom it fought, or whose hex it was.")
        .seen_by(Witness);
}
