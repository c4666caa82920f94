//! This file declares Corporations, Voyages and the Manifest of their cargo.

use super::state::stewardship;
use crate::base::{Format, VoyageId};
use crate::game::state::{Cargo, Corporation, Traits, Voyage};
use crate::tables::schema::Audience::{Owner, Witness};
use crate::tables::schema::codecs::{HexOnMap, Label, Listed, OneLine, OneOf, Prose, Whole};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const CORPORATIONS: Table<Corporation> =
    Table::new("Corporations", TabGroup::State, Format::One, corporations);

fn corporations(c: &mut Columns, corporation: &mut Corporation) {
    c.row(&mut corporation.row);
    c.need(
        column::CORPORATION,
        &mut corporation.name,
        Label::FREE,
        "Its name, different from every realm's.",
    )
    .seen_by(Owner);
    c.maybe(
        column::PLAYER,
        &mut corporation.player,
        Label::FREE,
        "Who plays it. Blank for the referee's own.",
    )
    .seen_by(Witness);
    c.take(column::EMAIL, &mut corporation.email, OneLine, "The player's address.").seen_by(Witness);
    c.need(
        column::WEALTH,
        &mut corporation.wealth,
        Whole::ANY,
        "Its wealth rating, from which every purchase target starts.",
    )
    .seen_by(Owner);
    c.take(column::FOOD, &mut corporation.food, Whole::MODIFIER, "Its modifier for buying food.")
        .seen_by(Owner);
    c.take(
        column::MATERIALS,
        &mut corporation.materials,
        Whole::MODIFIER,
        "Its modifier for buying materials.",
    )
    .seen_by(Owner);
    c.take(
        column::POPULATION,
        &mut corporation.population,
        Whole::MODIFIER,
        "Its modifier for settlers and mercenaries.",
    )
    .seen_by(Owner);
    let note = "The highest row of Levels that it has had the good of. Blank is 1.";
    c.maybe(column::LEVEL, &mut corporation.level, Whole::COUNT, note).since(Format::Two).seen_by(Owner);
    let note = "The treasure that its ships have brought home.";
    c.take(column::EXPERIENCE, &mut corporation.experience, Whole::COUNT.hide_zero_if(true), note)
        .since(Format::Two)
        .seen_by(Owner);
    let note = "The modifier that its next level raises. Blank is the lowest.";
    c.maybe("Improves", &mut corporation.improves, OneOf::called("a modifier"), note)
        .since(Format::Two)
        .seen_by(Owner);
    stewardship(c, &mut corporation.stewardship);
}

pub const VOYAGES: Table<Voyage> = Table::new("Voyages", TabGroup::State, Format::One, voyages);

fn voyages(c: &mut Columns, voyage: &mut Voyage) {
    c.row(&mut voyage.row);
    c.need(column::VOYAGE, &mut voyage.name, Label::FREE, "The name of the ship or voyage.").seen_by(Owner);
    c.need(column::CORPORATION, &mut voyage.corporation, Listed::NAME, "Who stocks it.").seen_by(Owner);
    c.maybe(
        column::COLONY,
        &mut voyage.colony,
        Listed::NAME,
        "The realm where it unloads. To found one, add a realm with no hexes.",
    )
    .seen_by(Owner);
    c.maybe(
        column::HEX,
        &mut voyage.hex,
        HexOnMap,
        "Where settlers land, taking the hex if it is unowned. Blank is the colony's capital.",
    )
    .seen_by(Owner);
    c.need(column::SLOTS, &mut voyage.slots, Whole::SLOTS, "The size of its hold.").seen_by(Owner);
    c.take(
        "Months out",
        &mut voyage.months_out,
        Whole::MONTHS,
        "From sailing to unloading. 0 unloads at once; blank is 1.",
    )
    .seen_by(Owner);
    c.maybe(
        "Months back",
        &mut voyage.months_back,
        Whole::MONTHS,
        "From unloading until it can sail again. Blank is a one-way voyage.",
    )
    .seen_by(Owner);
    c.take(column::STATUS, &mut voyage.status, OneOf::called("a voyage's status"), "Blank is In port.")
        .seen_by(Owner);
    c.take(
        column::MONTHS_LEFT,
        &mut voyage.months_left,
        Whole::MONTHS.hide_zero_if(true),
        "Of the way out or back, this month included.",
    )
    .seen_by(Owner);
    let note = "What an Export has loaded. It becomes Experience when the ship is back in port.";
    c.take("Treasure", &mut voyage.treasure, Whole::COUNT.hide_zero_if(true), note)
        .since(Format::Two)
        .seen_by(Owner);
}

pub const MANIFEST: Table<(VoyageId, Cargo)> = Table::new("Manifest", TabGroup::State, Format::One, manifest)
    .keyed_by(&[column::VOYAGE, column::LINE, column::TYPE]);

fn manifest(c: &mut Columns, (voyage, cargo): &mut (VoyageId, Cargo)) {
    c.row(&mut cargo.row);
    c.need(column::VOYAGE, voyage, Listed::NAME, "The voyage that the line was for.").seen_by(Owner);
    c.maybe(column::LINE, &mut cargo.line, Label::FREE, "Its label on the purchase list.").seen_by(Owner);
    c.need(column::TYPE, &mut cargo.goods, OneOf::called("a type of purchase"), "What it is.").seen_by(Owner);
    c.maybe(column::ITEM, &mut cargo.item, Label::FREE, "The equipment, or the mercenaries' name.")
        .seen_by(Owner);
    c.need(
        column::AMOUNT,
        &mut cargo.amount,
        Whole::COUNT,
        "People, units or items, after any cut to fit the hold.",
    )
    .seen_by(Owner);
    c.maybe(column::SIZE, &mut cargo.size, Listed::NAME, "The size that it was checked at.").seen_by(Owner);
    c.maybe(column::QUALITY, &mut cargo.quality, Listed::NAME, "The quality that it was checked at.")
        .seen_by(Owner);
    c.maybe(column::RARITY, &mut cargo.rarity, Listed::NAME, "The rarity that it was checked at.")
        .seen_by(Owner);
    c.take(column::SPECIFICATIONS, &mut cargo.specifications, OneLine, "Mounted mercenaries become Cavalry.")
        .seen_by(Owner);

    let mut level = cargo.traits.map(|traits| traits.level);
    let mut ac = cargo.traits.map(|traits| traits.ac);
    let mut hp = cargo.traits.map(|traits| traits.hp);
    let mut to_hit = cargo.traits.map(|traits| traits.to_hit);
    c.maybe(column::LEVEL, &mut level, Whole::COUNT, "The mercenaries' level.").seen_by(Owner);
    c.maybe("AC", &mut ac, Whole::MODIFIER, "The mercenaries' points of armour class.").seen_by(Owner);
    c.maybe("HP", &mut hp, Whole::MODIFIER, "The mercenaries' extra hit points.").seen_by(Owner);
    c.maybe("To-hit", &mut to_hit, Whole::MODIFIER, "The mercenaries' points to hit.").seen_by(Owner);
    cargo.traits = level.or(ac).or(hp).or(to_hit).is_some().then(|| Traits {
        level: level.unwrap_or(Traits::default().level),
        ac: ac.unwrap_or(0),
        hp: hp.unwrap_or(0),
        to_hit: to_hit.unwrap_or(0),
    });

    c.maybe(column::SLOTS, &mut cargo.slots, Whole::SLOTS, "The room that it takes if it is bought.")
        .seen_by(Owner);
    c.maybe(column::TARGET, &mut cargo.target, Whole::ANY, "The d20 had to be at or under this.")
        .seen_by(Owner);
    c.maybe(column::ROLL, &mut cargo.roll, Whole::between(1, 20), "The d20.").seen_by(Owner);
    c.need(column::RESULT, &mut cargo.verdict, OneOf::called("a result"), "Only Bought rows are cargo.")
        .seen_by(Owner);
    c.take(column::WHY, &mut cargo.why, Prose, "The sum behind the target, or why there was no check.")
        .seen_by(Owner)
        .only_explains();
}
