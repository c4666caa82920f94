//! The rule tables.

use crate::base::{Text};
use crate::rules::{Band, BuildingType, Equipment, EventCard, Searching, Temperament, Terrain, Topic, TroopType};
use crate::schema::codecs::{Decimal, Flag, Label, Line, Listed, NameList, OneOf, Outcomes, Prose, Share, UpTo, WeightOf, Whole};
use crate::schema::columns::{Columns, Group, Table};
use super::entries::{endings, story};

pub fn origin(c: &mut Columns, origin: &mut Text) {
    c.take(
        "Origin",
        origin,
        Line,
        "Published is from the published rules. House fills a gap in them, or is your own.",
    );
}

pub const MODIFIERS: Table<Band> = Table { sheet: "Modifiers", group: Group::Rules, columns: modifiers };

fn modifiers(c: &mut Columns, band: &mut Band) {
    c.row(&mut band.row);
    c.need(
        "Modifier",
        &mut band.modifier,
        Whole::MODIFIER,
        "Added to the target for this row's size, for its quality and for its rarity.",
    );
    c.need("Size", &mut band.size, Label::FREE, "The name of the size.");
    c.take(
        "Up to (people)",
        &mut band.people_up_to,
        UpTo(Whole::PEOPLE.positive()),
        "The most people that the size holds; \"more\" for the largest.",
    );
    c.need("Quality", &mut band.quality, Label::FREE, "The name of the quality.");
    c.take(
        "Price up to",
        &mut band.price_up_to,
        UpTo(Decimal::GOLD),
        "The highest price of one item of this quality; \"more\" for the best.",
    );
    c.need("Rarity", &mut band.rarity, Label::FREE, "The name of the rarity.");
    origin(c, &mut band.origin);
}

pub const EQUIPMENT: Table<Equipment> = Table { sheet: "Equipment", group: Group::Rules, columns: equipment };

fn equipment(c: &mut Columns, listed: &mut Equipment) {
    c.row(&mut listed.row);
    c.need("Item", &mut listed.item, Label::FREE, "Its name. Any game's price list can be pasted in.");
    c.maybe("Price", &mut listed.price, Decimal::GOLD, "The price of one, which sets its quality.");
    c.maybe(
        "Weight",
        &mut listed.weight,
        WeightOf,
        "The weight of one in pounds, or like \"2 kg\". An animal needs none.",
    );
    c.take("Animal", &mut listed.is_animal, Flag, "\"yes\" for a horse or a creature of like size.");
    c.maybe(
        "Per person",
        &mut listed.per_person,
        Decimal::VALUE.divisor(),
        "How many equip one person: 20 for arrows, 0.25 for a tent for four. Blank is 1.",
    );
    c.maybe("Quality", &mut listed.quality, Listed::NAME, "Blank goes by the price.");
    c.maybe("Rarity", &mut listed.rarity, Listed::NAME, "Blank is Available.");
    origin(c, &mut listed.origin);
}

pub const SEARCHING: Table<Searching> = Table { sheet: "Searching", group: Group::Rules, columns: searching };

fn searching(c: &mut Columns, row: &mut Searching) {
    c.row(&mut row.row);
    c.need(
        "Troops",
        &mut row.troops,
        OneOf::called("a kind of searcher"),
        "The kind of troops. Each troop type searches as one of these three.",
    );
    c.take("Obvious", &mut row.obvious, Share::CHANCE, "The chance of finding an Obvious feature.");
    c.take("Obscure", &mut row.obscure, Share::CHANCE, "The chance of finding an Obscure feature.");
    c.take(
        "Hidden",
        &mut row.hidden,
        Share::CHANCE,
        "The chance of learning that a Hidden feature is there.",
    );
    c.take(
        "Locates hidden",
        &mut row.locates_hidden,
        Share::CHANCE,
        "If that same roll is at or under this, it is located too.",
    );
    c.take("Escapes", &mut row.escapes, Share::CHANCE, "The chance of getting away when fleeing.");
    origin(c, &mut row.origin);
}

pub const TEMPERAMENTS: Table<Temperament> =
    Table { sheet: "Temperaments", group: Group::Rules, columns: temperaments };

fn temperaments(c: &mut Columns, row: &mut Temperament) {
    c.row(&mut row.row);
    c.need("Temperament", &mut row.name, Label::FREE, "Its name.");
    c.maybe(
        "Turns",
        &mut row.turns,
        OneOf::called("a stance"),
        "The stance that such a leader may take against orders. Blank always obeys.",
    );
    c.take("Chance", &mut row.chance, Share::CHANCE, "The chance of that, on each expedition.");
    origin(c, &mut row.origin);
}

pub const TERRAIN: Table<Terrain> = Table { sheet: "Terrain", group: Group::Rules, columns: terrain };

fn terrain(c: &mut Columns, row: &mut Terrain) {
    macro_rules! faces {
        ($($face:literal)*) => { [[$(concat!("Subsistence ", $face)),*], [$(concat!("Resource ", $face)),*]] };
    }
    const FACES: [[&str; 10]; 2] = faces!(1 2 3 4 5 6 7 8 9 10);
    c.row(&mut row.row);
    c.need("Terrain", &mut row.name, Label::FREE, "Its name.");
    c.take("Water", &mut row.is_water, Flag, "\"yes\" if it can't be claimed or settled.");
    for (name, value) in FACES.as_flattened().iter().zip(row.values.as_flattened_mut()) {
        c.take(
            name,
            value,
            Decimal::VALUE,
            "The value that a blank cell on Hexes gets for this face of a d10.",
        );
    }
    origin(c, &mut row.origin);
}

pub const TROOP_TYPES: Table<TroopType> =
    Table { sheet: "Troop types", group: Group::Rules, columns: troop_types };

fn troop_types(c: &mut Columns, kind: &mut TroopType) {
    c.row(&mut kind.row);
    c.need(
        "Type",
        &mut kind.name,
        Label::FREE,
        "Its name. Peasants, Infantry and Cavalry must stay, for levies and mercenaries.",
    );
    c.take(
        "Searches as",
        &mut kind.searches_as,
        OneOf::called("a kind of searcher"),
        "Its row on the Searching sheet. Blank is Infantry.",
    );
    c.take("Attack", &mut kind.attack, Decimal::VALUE, "One man's power when attacking.");
    c.take(
        "Defence",
        &mut kind.defence,
        Decimal::VALUE,
        "One man's power when defending, and towards the realm's Defence.",
    );
    c.take("Gold", &mut kind.gold, Decimal::GOLD, "Gold to recruit one man.");
    c.take("Resource", &mut kind.resource, Decimal::VALUE, "Resource to recruit one man.");
    c.take("Upkeep", &mut kind.upkeep, Decimal::GOLD, "Gold a month for one man of the garrison.");
    origin(c, &mut kind.origin);
}

pub const BUILDING_TYPES: Table<BuildingType> =
    Table { sheet: "Building types", group: Group::Rules, columns: building_types };

fn building_types(c: &mut Columns, kind: &mut BuildingType) {
    c.row(&mut kind.row);
    c.need("Type", &mut kind.name, Label::FREE, "Its name.");
    c.take("Gold", &mut kind.gold, Whole::GOLD, "Gold paid when it is ordered.");
    c.take("Resource", &mut kind.resource, Whole::RESOURCE, "Resource paid when it is ordered.");
    c.take("Months", &mut kind.months, Whole::MONTHS, "How long it takes, the month of the order included.");
    c.need("HP", &mut kind.hp, Whole::COUNT.positive(), "Its hit points when built of Average materials.");
    c.take(
        "Attack",
        &mut kind.attack,
        Decimal::VALUE,
        "Added to the realm's attacks in and next to its hex.",
    );
    c.take(
        "Defence",
        &mut kind.defence,
        Decimal::VALUE,
        "Added to the realm's Defence, and to rebels who hold it.",
    );
    c.take("Upkeep", &mut kind.upkeep, Whole::GOLD, "Gold a month once it is finished.");
    c.take(
        "When built",
        &mut kind.when_built,
        Outcomes,
        "Consequences for its hex, like \"raise subsistence value by 0.25\".",
    );
    c.take("Description", &mut kind.description, Prose, "A line for the players.");
    origin(c, &mut kind.origin);
}

pub const TOPICS: Table<Topic> = Table { sheet: "Topics", group: Group::Rules, columns: topics };

fn topics(c: &mut Columns, topic: &mut Topic) {
    c.row(&mut topic.row);
    c.need("Topic", &mut topic.name, Label::FREE, "Its name. Secret until it is discovered.");
    c.need("Field", &mut topic.field, OneOf::called("a field"), "The field whose research may draw it.");
    c.maybe("Tier", &mut topic.tier, Whole::COUNT, "A label for your own use.");
    c.need(
        "Cost",
        &mut topic.cost,
        Whole::GOLD.positive(),
        "The gold that it takes before discovery is possible. Secret.",
    );
    c.take(
        "Prerequisites",
        &mut topic.needs,
        NameList::NAMES,
        "Topics that must be discovered first, with \";\" between them.",
    );
    c.take(
        "Reward",
        &mut topic.reward,
        Outcomes,
        "Consequences for the realm, like \"raise defence by 10\".",
    );
    c.take("Text", &mut topic.text, Prose, "Told to the player who discovers it.");
    origin(c, &mut topic.origin);
}

pub const EVENT_TABLES: Table<EventCard> =
    Table { sheet: "Event tables", group: Group::Rules, columns: event_tables };

fn event_tables(c: &mut Columns, card: &mut EventCard) {
    c.row(&mut card.row);
    c.need("Table", &mut card.table, OneOf::called("an event table"), "The table that it is drawn from.");
    c.need(
        "Title",
        &mut card.title,
        Label::FREE,
        "A few words to call it by, different from the table's other titles.",
    );
    c.maybe(
        "Weight",
        &mut card.weight,
        Whole::between(0, 1_000_000),
        "How many faces of the table's die are its own. Blank is 1; 0 is never drawn.",
    );
    c.take("Quiet", &mut card.is_quiet, Flag, "\"yes\" if drawing it means that nothing happens.");
    story(c, &mut card.story);
    endings(c, &mut card.story);
    origin(c, &mut card.origin);
}
