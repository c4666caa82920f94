//! This file declares the rule tables, apart from those of settings, events and order types.

use crate::base::{Format, Month, Text};
use crate::game::rules::{
    Band, BuildingType, CalendarMonth, Equipment, Field, Level, Searching, Temperament, Terrain, Topic,
    TroopType,
};
use crate::tables::schema::Audience::{Directors, Everyone, Rulers, Witness};
use crate::tables::schema::codecs::{
    ConditionsCodec, ConsequencesCodec, Decimal, Flag, Label, Listed, NameList, OneLine, OneOf, PriceCodec,
    Prose, Share, UpTo, WeightCodec, Whole, WordOr, YesOrNo,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub fn origin(c: &mut Columns, origin: &mut Text) {
    c.take(
        "Origin",
        origin,
        OneLine,
        "Published is from the published rules. House fills a gap in them, or is your own.",
    )
    .only_explains();
}

pub const MODIFIERS: Table<Band> =
    Table::new("Modifiers", TabGroup::Rules, Format::One, modifiers).keyed_by(&[column::SIZE]);

fn modifiers(c: &mut Columns, band: &mut Band) {
    c.row(&mut band.row);
    c.need(
        column::MODIFIER,
        &mut band.modifier,
        Whole::MODIFIER,
        "Added to the target for this row's size, for its quality and for its rarity.",
    )
    .seen_by(Directors);
    c.need(column::SIZE, &mut band.size, Label::FREE, "The name of the size.").seen_by(Directors);
    c.take(
        column::UP_TO_PEOPLE,
        &mut band.people_up_to,
        UpTo(Whole::PEOPLE.positive(), &["more"]),
        "The most people that the size holds; \"more\" for the largest.",
    )
    .seen_by(Directors);
    c.need(column::QUALITY, &mut band.quality, Label::FREE, "The name of the quality.").seen_by(Directors);
    c.take(
        column::PRICE_UP_TO,
        &mut band.price_up_to,
        UpTo(Decimal::GOLD, &["more"]),
        "The highest price of one item of this quality; \"more\" for the best.",
    )
    .seen_by(Directors);
    c.need(column::RARITY, &mut band.rarity, Label::FREE, "The name of the rarity.").seen_by(Directors);
    origin(c, &mut band.origin);
}

pub const EQUIPMENT: Table<Equipment> = Table::new("Equipment", TabGroup::Rules, Format::One, equipment);

fn equipment(c: &mut Columns, listed: &mut Equipment) {
    c.row(&mut listed.row);
    c.need(column::ITEM, &mut listed.item, Label::FREE, "Its name. Any game's price list can be pasted in.")
        .seen_by(Directors);
    c.maybe(column::PRICE, &mut listed.price, Decimal::GOLD, "The price of one, which sets its quality.")
        .seen_by(Directors);
    c.maybe(
        column::WEIGHT,
        &mut listed.weight,
        WeightCodec,
        "The weight of one in pounds, or like \"2 kg\". An animal needs none.",
    )
    .seen_by(Directors);
    c.take(column::ANIMAL, &mut listed.is_animal, Flag, "\"yes\" for a horse or a creature of like size.")
        .seen_by(Directors);
    c.maybe(
        column::PER_PERSON,
        &mut listed.per_person,
        Decimal::VALUE.divisor(),
        "How many equip one person: 20 for arrows, 0.25 for a tent for four. Blank is 1.",
    )
    .seen_by(Directors);
    c.maybe(column::QUALITY, &mut listed.quality, Listed::NAME, "Blank goes by the price.")
        .seen_by(Directors);
    c.maybe(column::RARITY, &mut listed.rarity, Listed::NAME, "Blank is Available.").seen_by(Directors);
    let note = "Consequences of an Equip order, like \"raise ac by 1 for 12 months\". Blank can't be used.";
    c.take(column::WHEN_USED, &mut listed.when_used, ConsequencesCodec, note)
        .since(Format::Two)
        .seen_by(Directors);
    let note = "\"yes\" for a count of your own, such as Piety. Every ruler sees theirs beside their stocks, and it can't be bought, sent or offered.";
    c.take("Not cargo", &mut listed.is_a_count, Flag, note).since(Format::Three);
    origin(c, &mut listed.origin);
}

pub const SEARCHING: Table<Searching> = Table::new("Searching", TabGroup::Rules, Format::One, searching);

fn searching(c: &mut Columns, row: &mut Searching) {
    c.row(&mut row.row);
    c.need(
        column::TROOPS,
        &mut row.troops,
        OneOf::called("a kind of searcher"),
        "The kind of troops. Each troop type searches as one of these three.",
    )
    .seen_by(Rulers);
    c.take(column::OBVIOUS, &mut row.obvious, Share::CHANCE, "The chance of finding an Obvious feature.")
        .seen_by(Rulers);
    c.take(column::OBSCURE, &mut row.obscure, Share::CHANCE, "The chance of finding an Obscure feature.")
        .seen_by(Rulers);
    c.take(
        column::HIDDEN,
        &mut row.hidden,
        Share::CHANCE,
        "The chance of learning that a Hidden feature is there.",
    )
    .seen_by(Rulers);
    c.take(
        column::LOCATES_HIDDEN,
        &mut row.locates_hidden,
        Share::CHANCE,
        "If that same roll is at or under this, it is located too.",
    )
    .seen_by(Rulers);
    c.take(column::ESCAPES, &mut row.escapes, Share::CHANCE, "The chance of getting away when fleeing.")
        .seen_by(Rulers);
    origin(c, &mut row.origin);
}

pub const TEMPERAMENTS: Table<Temperament> =
    Table::new("Temperaments", TabGroup::Rules, Format::One, temperaments);

fn temperaments(c: &mut Columns, row: &mut Temperament) {
    c.row(&mut row.row);
    c.need(column::TEMPERAMENT, &mut row.name, Label::FREE, "Its name.").seen_by(Witness);
    c.maybe(
        "Turns",
        &mut row.turns,
        OneOf::called("a stance"),
        "The stance that such a leader may take against orders. Blank always obeys.",
    );
    c.take(column::CHANCE, &mut row.chance, Share::CHANCE, "The chance of that, on each expedition.");
    origin(c, &mut row.origin);
}

pub const TROOP_TYPES: Table<TroopType> =
    Table::new("Troop types", TabGroup::Rules, Format::One, troop_types);

fn troop_types(c: &mut Columns, kind: &mut TroopType) {
    c.row(&mut kind.row);
    c.need(
        column::TYPE,
        &mut kind.name,
        Label::FREE,
        "Its name. Peasants, Infantry and Cavalry must stay, for levies and mercenaries. With no Gold, Resource or Needs a type is your own: players can't recruit it, and don't hear of it until they see it.",
    )
    .seen_by(Rulers);
    c.take(
        column::SEARCHES_AS,
        &mut kind.searches_as,
        OneOf::called("a kind of searcher"),
        "Its row on the Searching sheet. Blank is Infantry. In war, Cavalry here makes it horse.",
    )
    .seen_by(Rulers);
    c.take("Attack", &mut kind.attack, Decimal::VALUE, "One man's power when attacking.").seen_by(Rulers);
    c.take(
        "Defence",
        &mut kind.defence,
        Decimal::VALUE,
        "One man's power when defending, and towards the realm's Defence.",
    )
    .seen_by(Rulers);
    c.take(column::GOLD, &mut kind.gold, Decimal::GOLD, "Gold to recruit one man.").seen_by(Rulers);
    c.take(column::RESOURCE, &mut kind.resource, Decimal::VALUE, "Resource to recruit one man.")
        .seen_by(Rulers);
    c.take(column::UPKEEP, &mut kind.upkeep, Decimal::GOLD, "Gold a month for one man of the garrison.")
        .seen_by(Rulers);
    let note =
        "Items from Stores to recruit one man, like \"1 Riding horse; 0.5 Spear\". Each total is rounded up.";
    c.take(column::NEEDS, &mut kind.needs, PriceCodec, note).since(Format::Two).seen_by(Rulers);
    let note =
        "The Going that it can cover in a month. Blank is 5 for those who search as Cavalry, and else 3.";
    c.maybe("Speed", &mut kind.speed, Whole::COUNT, note).since(Format::Two).seen_by(Rulers);
    let note = "In battle, losses fall first on the type with the lowest number. Blank comes last, and equals go by name.";
    c.maybe(column::LOSS_ORDER, &mut kind.loss_order, Whole::COUNT, note)
        .since(Format::Three)
        .seen_by(Witness);
    let note = "What must hold for it to be recruited in a hex, like \"has Barracks; at war\".";
    c.take(column::ONLY_IF, &mut kind.only_if, ConditionsCodec, note).since(Format::Three).seen_by(Rulers);
    origin(c, &mut kind.origin);
}

pub const BUILDING_TYPES: Table<BuildingType> =
    Table::new("Building types", TabGroup::Rules, Format::One, building_types);

fn building_types(c: &mut Columns, kind: &mut BuildingType) {
    c.row(&mut kind.row);
    let note = "Its name. With no Gold, Resource or Needs a type is your own: players can't build it, and don't hear of it until they see it.";
    c.need(column::TYPE, &mut kind.name, Label::FREE, note).seen_by(Rulers);
    c.take(column::GOLD, &mut kind.gold, Whole::GOLD, "Gold paid when it is ordered.").seen_by(Rulers);
    c.take(column::RESOURCE, &mut kind.resource, Whole::RESOURCE, "Resource paid when it is ordered.")
        .seen_by(Rulers);
    c.take(
        column::MONTHS,
        &mut kind.months,
        Whole::MONTHS,
        "How long it takes, the month of the order included.",
    )
    .seen_by(Rulers);
    c.need("HP", &mut kind.hp, Whole::COUNT.positive(), "Its hit points when built of Average materials.")
        .seen_by(Rulers);
    c.take(
        "Attack",
        &mut kind.attack,
        Decimal::VALUE,
        "Added to the realm's attacks in and next to its hex, and to its Attack in a battle there.",
    )
    .seen_by(Rulers);
    c.take(
        "Defence",
        &mut kind.defence,
        Decimal::VALUE,
        "Added to the realm's Defence, in a battle in its hex too, and to rebels who hold it.",
    )
    .seen_by(Rulers);
    c.take(column::UPKEEP, &mut kind.upkeep, Whole::GOLD, "Gold a month once it is finished.")
        .seen_by(Rulers);
    let note = "Items from Stores that are paid when it is ordered, like \"1 Forge; 20 Hand tools\".";
    c.take(column::NEEDS, &mut kind.needs, PriceCodec, note).since(Format::Two).seen_by(Rulers);
    c.take(
        column::WHEN_BUILT,
        &mut kind.when_built,
        ConsequencesCodec,
        "Consequences for its hex, once, like \"become loyal\". They outlast the building.",
    )
    .seen_by(Rulers);
    let note = "Consequences for its hex in every month that it is finished, paid and controlled, like \"raise tax by 0.5; gain 5 Spear\".";
    c.take(column::EACH_MONTH, &mut kind.each_month, ConsequencesCodec, note)
        .since(Format::Two)
        .seen_by(Rulers);
    let note = "What must hold for it to be begun in a hex, like \"on Coast; realm has Temple\".";
    c.take(column::ONLY_IF, &mut kind.only_if, ConditionsCodec, note).since(Format::Three).seen_by(Rulers);
    c.take(column::DESCRIPTION, &mut kind.description, Prose, "A line for the players.").seen_by(Rulers);
    origin(c, &mut kind.origin);
}

pub const TOPICS: Table<Topic> = Table::new("Topics", TabGroup::Rules, Format::One, topics);

fn topics(c: &mut Columns, topic: &mut Topic) {
    c.row(&mut topic.row);
    c.need(column::TOPIC, &mut topic.name, Label::FREE, "Its name. Secret until it is discovered.")
        .seen_by(Witness);
    c.need(column::FIELD, &mut topic.field, WordOr::<Field>::ANOTHER, "The field whose research may draw it. A word of your own makes a new field, which players are told of.")
        .seen_by(Witness);
    c.maybe("Tier", &mut topic.tier, Whole::COUNT, "A label for your own use.");
    c.need(
        column::COST,
        &mut topic.cost,
        Whole::GOLD.positive(),
        "The gold that it takes before discovery is possible. Secret.",
    );
    c.take(
        column::PREREQUISITES,
        &mut topic.needs,
        NameList::NAMES,
        "Topics that must be discovered first, with \";\" between them.",
    );
    let note = "What else must hold for it to be drawn, like \"realm has Temple\". Secret.";
    c.take(column::ONLY_IF, &mut topic.only_if, ConditionsCodec, note).since(Format::Three);
    c.take(
        column::REWARD,
        &mut topic.reward,
        ConsequencesCodec,
        "Consequences for the realm, like \"raise defence by 10\".",
    )
    .seen_by(Witness);
    c.take(column::TEXT, &mut topic.text, Prose, "Told to the player who discovers it.").seen_by(Witness);
    origin(c, &mut topic.origin);
}

pub const LEVELS: Table<Level> = Table::new("Levels", TabGroup::Rules, Format::Two, levels);

fn levels(c: &mut Columns, level: &mut Level) {
    c.row(&mut level.row);
    let note = "A corporation begins at 1. Each row that it reaches gives +1 Wealth, and +1 to one modifier.";
    c.need(column::LEVEL, &mut level.number, Whole::between(2, 1_000), note).seen_by(Directors);
    let note = "The treasure that it must have brought home, in all.";
    c.need(column::EXPERIENCE, &mut level.experience, Whole::COUNT, note).seen_by(Directors);
    let note = "Added to the hold of each of its ships.";
    c.take(column::SLOTS, &mut level.slots, Whole::SLOTS.hide_zero_if(true), note).seen_by(Directors);
    let note = "\"yes\" gives it another ship, like its largest.";
    c.take(column::ANOTHER_SHIP, &mut level.gives_a_ship, Flag, note).seen_by(Directors);
    origin(c, &mut level.origin);
}

pub const CALENDAR: Table<CalendarMonth> = Table::new("Calendar", TabGroup::Rules, Format::Two, calendar);

fn calendar(c: &mut Columns, month: &mut CalendarMonth) {
    c.row(&mut month.row);
    let note = "Its number in the year, from 1. A year has 2 to 24 months, with a row for each.";
    c.need(column::MONTH, &mut month.number, Whole::between(1, Month::MOST_IN_A_YEAR.into()), note)
        .seen_by(Everyone);
    let note = "What it is called, everywhere but in the names of files.";
    c.need(column::NAME, &mut month.name, Label::FREE, note).seen_by(Everyone);
    let note = "Any word. A row of Event tables can be kept to a season.";
    c.maybe(column::SEASON, &mut month.season, Label::FREE, note).seen_by(Witness);
    let note = "Consequences for every realm as the month begins, like \"lower harvest by 50%\". Rulers are told them, all but any \"start\".";
    c.take(column::EACH_MONTH, &mut month.each_month, ConsequencesCodec, note).seen_by(Witness);
    origin(c, &mut month.origin);
}

pub const TERRAIN: Table<Terrain> = Table::new("Terrain", TabGroup::Rules, Format::One, terrain);

fn terrain(c: &mut Columns, row: &mut Terrain) {
    macro_rules! faces {
        ($($face:literal)*) => { [[$(concat!("Subsistence ", $face)),*], [$(concat!("Resource ", $face)),*]] };
    }
    const FACES: [[&str; 10]; 2] = faces!(1 2 3 4 5 6 7 8 9 10);
    c.row(&mut row.row);
    c.need(column::TERRAIN, &mut row.name, Label::FREE, "Its name.").seen_by(Witness);
    c.maybe(
        column::LIKE,
        &mut row.like,
        Listed::NAME,
        "Another terrain, whose row fills the blank cells of this one.",
    )
    .since(Format::Two)
    .seen_by(Witness);
    c.maybe("Water", &mut row.cells.is_water, YesOrNo, "\"yes\" if it can't be claimed or settled.")
        .seen_by(Witness);
    let note = "What it costs a force in Speed to enter, usually 1 to 3. Blank is 1.";
    c.maybe(column::GOING, &mut row.cells.going, Whole::between(1, 10), note)
        .since(Format::Two)
        .seen_by(Witness);
    for (name, value) in FACES.as_flattened().iter().zip(row.cells.values.as_flattened_mut()) {
        c.maybe(
            name,
            value,
            Decimal::VALUE,
            "The value that a blank cell on Hexes gets for this face of a d10. Players see the range and the mean.",
        )
        .seen_by(Witness);
    }
    origin(c, &mut row.origin);
}
