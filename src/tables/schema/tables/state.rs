//! This file declares Realms and Hexes, and the tables of what a realm or a hex has.

use super::rules::{EQUIPMENT, TERRAIN};
use crate::base::{Format, Hex, Month, RealmId, Way, Word};
use crate::game::state::{
    ActiveEffect, Building, Feature, Glimpse, Knowledge, Land, Realm, Stewardship, Stored, TopicProgress,
    Unit,
};
use crate::tables::schema::Audience::{Owner, Witness};
use crate::tables::schema::codecs::{
    Choices, ConsequencesCodec, CourseCodec, Decimal, HEXES_SHEET, HexNumber, HexOnMap, Label, Listed,
    MonthOfYear, OneLine, OneOf, Points, Prose, Share, TallyCodec, Whole, Year, YearAndMonth,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const REALMS: Table<Realm> = Table::new("Realms", TabGroup::State, Format::One, realms);

fn realms(c: &mut Columns, realm: &mut Realm) {
    c.row(&mut realm.row);
    c.need(column::REALM, &mut realm.name, Label::FREE, "The realm's name. A colony is a realm too.")
        .seen_by(Owner);
    c.maybe(column::PLAYER, &mut realm.player, Label::FREE, "Who plays it. Blank for the referee's own.")
        .seen_by(Witness);
    c.take(column::EMAIL, &mut realm.email, OneLine, "The player's address.").seen_by(Witness);
    c.maybe(
        column::CAPITAL,
        &mut realm.capital,
        HexOnMap,
        "One of its hexes. Blank for a colony not yet founded.",
    )
    .seen_by(Owner);
    c.take(column::GOLD, &mut realm.gold, TallyCodec(Whole::GOLD), "Gold in hand.").stock().seen_by(Owner);
    c.take(column::SUBSISTENCE, &mut realm.subsistence, TallyCodec(Whole::SUBSISTENCE), "Food in store.")
        .stock()
        .seen_by(Owner);
    c.take(
        column::RESOURCE,
        &mut realm.resource,
        TallyCodec(Whole::RESOURCE),
        "Timber, stone, ore and other goods in store.",
    )
    .stock()
    .seen_by(Owner);
    c.take(
        "Morale rating",
        &mut realm.own_morale_rating,
        Whole::MODIFIER,
        "The realm's own, before Effects. It helps event rolls and makes rebellion less likely.",
    )
    .seen_by(Owner);
    let note = "Months, this one included, in which it can't declare war or have it declared. Other rulers are told.";
    c.take("Safe for", &mut realm.safe_for, Whole::MONTHS.hide_zero_if(true), note)
        .since(Format::Two)
        .seen_by(Owner);
    stewardship(c, &mut realm.stewardship);
    let note = "How many it has cleared, which counts towards its Renown.";
    c.take("Threats cleared", &mut realm.threats_cleared, Whole::COUNT.hide_zero_if(true), note)
        .since(Format::Two)
        .seen_by(Witness);
    let note =
        "How many were conquered from it and not yet made up. It pays nothing for that many new hexes.";
    c.take("Hexes lost", &mut realm.hexes_lost, Whole::HEXES.hide_zero_if(true), note)
        .since(Format::Three)
        .seen_by(Owner);
    let note =
        "Who rules it in the story, like Queen Maud. The name signs its letters, and the Gazette prints it.";
    c.take("Ruler", &mut realm.ruler, Label::FREE, note).since(Format::Three).seen_by(Witness);
    let note =
        "What consequences like \"gain 500 renown\" have added to its Renown in all. It may be below 0.";
    c.take("Renown granted", &mut realm.renown_granted, Whole::ANY.hide_zero_if(true), note)
        .since(Format::Three)
        .seen_by(Witness);
}

pub(super) fn stewardship(c: &mut Columns, Stewardship { steward, silent_months }: &mut Stewardship) {
    let note = "Who gives its orders in any month with no return from a player. Blank is nobody.";
    c.maybe("Steward", steward, OneOf::called("a steward"), note).since(Format::Two).seen_by(Witness);
    let note = "In a row, with no word from its player. At Months before steward, a Caretaker acts for them.";
    c.take("Silent months", silent_months, Whole::MONTHS.hide_zero_if(true), note)
        .since(Format::Two)
        .seen_by(Witness);
}

pub const HEXES: Table<Land> = Table::new(HEXES_SHEET, TabGroup::State, Format::One, hexes);

fn hexes(c: &mut Columns, land: &mut Land) {
    c.row(&mut land.row);
    c.need(column::HEX, &mut land.hex, HexNumber, "Column and then row, like 0304.").seen_by(Owner);
    c.take(column::NAME, &mut land.name, OneLine, "What the place is called, if anything.").seen_by(Owner);
    c.need(column::TERRAIN, &mut land.terrain, Listed::NAME, "One from the Terrain sheet.").seen_by(Witness);
    c.maybe(column::REALM, &mut land.owner, Listed::NAME, "Its owner. Blank is unowned.").seen_by(Witness);
    let is_wild = land.owner.is_none();
    let families = Whole::FAMILIES.hide_zero_if(is_wild);
    let months = Whole::MONTHS.hide_zero_if(is_wild);
    c.take(column::FAMILIES, &mut land.families, TallyCodec(families), "How many families live here.")
        .stock()
        .seen_by(Owner);
    c.take(
        column::RESOURCE_WORKERS,
        &mut land.resource_workers,
        families,
        "How many of them work on Resource. The rest farm.",
    )
    .seen_by(Owner);
    let [subsistence, resource] = &mut land.values;
    c.maybe(
        "Subsistence value",
        subsistence,
        Decimal::VALUE,
        "What one farming family harvests a month. Blank is rolled when first needed.",
    )
    .seen_by(Owner);
    c.maybe(
        "Resource value",
        resource,
        Decimal::VALUE,
        "What one Resource worker gathers a month. Blank is rolled when first needed.",
    )
    .seen_by(Owner);
    c.maybe(
        column::MORALE,
        &mut land.morale,
        OneOf::called("a state of morale"),
        "Blank is Loyal for a capital and Stable for any other owned hex.",
    )
    .seen_by(Owner);
    c.take(
        column::GOOD_MONTHS,
        &mut land.good_months,
        months,
        "Good months in a row, towards becoming Loyal.",
    )
    .seen_by(Owner);
    c.take(column::UNFED_MONTHS, &mut land.unfed_months, months, "Unfed months in a row.").seen_by(Owner);
    c.take("Grievance months", &mut land.grievance_months, months, "Months in a row with a grievance.")
        .seen_by(Witness);
    c.maybe(
        "Unstable for",
        &mut land.unstable_for,
        Whole::MONTHS,
        "For an Unstable hex, the months without a grievance until it is Stable.",
    )
    .seen_by(Owner);
    c.take(
        "Rebellion chance",
        &mut land.rebellion_chance,
        Share::CHANCE.hide_zero_if(is_wild),
        "The chance that has built up while Unstable, like 15%.",
    )
    .seen_by(Owner);
    let note = "The month that it was last sacked, like 1247-03. It can't be again within a year.";
    c.maybe(column::SACKED, &mut land.sacked, YearAndMonth, note).since(Format::Two).seen_by(Witness);
    let note = "\"yes\" if a river runs through it, which joins any in the next hexes. To join only some, list the sides, like \"N, SE\".";
    c.take(Way::River.word(), &mut land.ways.river, CourseCodec, note).since(Format::Three).seen_by(Owner);
    let note = "\"yes\" if a road runs through it, or else its sides, as under River. A step along a road has Going 1.";
    c.take(Way::Road.word(), &mut land.ways.road, CourseCodec, note).since(Format::Three).seen_by(Owner);
}

pub const FEATURES: Table<(Hex, Feature)> =
    Table::new("Features", TabGroup::State, Format::One, features).keyed_by(&[column::HEX, column::FEATURE]);

fn features(c: &mut Columns, (hex, feature): &mut (Hex, Feature)) {
    c.row(&mut feature.row);
    c.need(column::FEATURE, &mut feature.name, Label::FREE, "Its name, different from any other in its hex.")
        .seen_by(Witness);
    c.need(column::HEX, hex, HexOnMap, "Where it is.").seen_by(Witness);
    c.need("Visibility", &mut feature.visibility, OneOf::called("a visibility"), "How hard it is to find.");
    c.take(
        column::ATTITUDE,
        &mut feature.attitude,
        OneOf::called("an attitude"),
        "How its locals meet strangers. Blank is Wary.",
    )
    .seen_by(Witness);
    c.take("Strength", &mut feature.strength, Whole::COUNT, "Its power in a fight, about one per foot soldier. Hostile with Strength above 0 is a threat. Secret.");
    c.take(column::DESCRIPTION, &mut feature.description, Prose, "Told to a player who locates it.")
        .seen_by(Witness);
    let note = "Consequences for the realm that clears it, like \"gain 2d6x100 gold\". Secret.";
    c.take(column::REWARD, &mut feature.reward, ConsequencesCodec, note).since(Format::Two);
    let note = "Consequences in every month for each realm that is In contact, like \"gain 20 gold\".";
    c.take(column::EACH_MONTH, &mut feature.each_month, ConsequencesCodec, note)
        .since(Format::Two)
        .seen_by(Witness);
}

pub const KNOWLEDGE: Table<(RealmId, Knowledge)> =
    Table::new("Knowledge", TabGroup::State, Format::One, knowledge).keyed_by(&[
        column::REALM,
        column::HEX,
        column::FEATURE,
    ]);

fn knowledge(c: &mut Columns, (realm, known): &mut (RealmId, Knowledge)) {
    c.row(&mut known.row);
    c.need(column::REALM, realm, Listed::NAME, "Who knows.").seen_by(Owner);
    c.need(column::HEX, &mut known.hex, HexOnMap, "The hex, or the one that the feature is in.")
        .seen_by(Owner);
    c.maybe(
        column::FEATURE,
        &mut known.feature,
        Label(Choices::SuggestedColumn(FEATURES.sheet, column::FEATURE)),
        "Blank for a row about the hex itself.",
    )
    .seen_by(Owner);
    c.need(
        column::STATUS,
        &mut known.status,
        OneOf::called("a state of knowledge"),
        "Of a hex: Seen (by troops on the march), Explored or Surveyed. Of a feature: Known, Located, In contact or Cleared.",
    )
    .seen_by(Owner);
    c.maybe(
        column::ATTITUDE,
        &mut known.attitude,
        OneOf::called("an attitude"),
        "The feature's, as last seen.",
    )
    .seen_by(Owner);
    let [subsistence, resource] = &mut known.values;
    c.maybe("Subsistence value", subsistence, Decimal::VALUE, "As it was reported, truly or not.")
        .seen_by(Owner);
    c.maybe("Resource value", resource, Decimal::VALUE, "As it was reported, truly or not.").seen_by(Owner);

    let Glimpse { month, terrain, owner, ways, size, description } = &mut known.seen;
    let (mut year, mut number) = month.map(|month| (month.year, month.number)).unzip();
    let note = "When its people were last there. Left blank it is this month, and the blank cells after it are filled in as things now stand.";
    c.maybe(column::YEAR_SEEN, &mut year, Year, note).since(Format::Two).seen_by(Owner);
    c.maybe(column::MONTH_SEEN, &mut number, MonthOfYear::Past, note).since(Format::Two).seen_by(Owner);
    *month = year.zip(number).map(|(year, number)| Month { year, number });
    let terrains = Choices::SuggestedColumn(TERRAIN.sheet, column::TERRAIN);
    let realms = Choices::SuggestedColumn(REALMS.sheet, column::REALM);
    c.maybe(column::TERRAIN, terrain, Label(terrains), "The hex's, as last seen.")
        .since(Format::Two)
        .seen_by(Owner);
    c.maybe(column::OWNER, owner, Label(realms), "Whose the hex was then.").since(Format::Two).seen_by(Owner);
    c.take(
        column::DESCRIPTION,
        description,
        Prose,
        "The feature's, as it was then, which is told once it is located; or what was revealed in the hex.",
    )
    .since(Format::Two)
    .seen_by(Owner);
    let note = "How strong a threat looked then, which is told under Hints once it is located. Blank means that it looks as strong as it is now.";
    c.maybe("Looks", size, OneOf::called("a size of threat"), note).since(Format::Three).seen_by(Owner);
    for &way in Way::ALL {
        c.take(way.word(), ways.course_mut(way), CourseCodec, "The hex's, as last seen.")
            .since(Format::Three)
            .seen_by(Owner);
    }
}

/// The codec for a leader's Ministry. It is at most 100, because it bounds the search for a supply line.
pub(super) const MINISTRY: Whole = Whole::between(0, 100);

pub const UNITS: Table<(RealmId, Unit)> =
    Table::new("Units", TabGroup::State, Format::One, units).keyed_by(&[column::REALM, column::UNIT]);

fn units(c: &mut Columns, (realm, unit): &mut (RealmId, Unit)) {
    c.row(&mut unit.row);
    c.need(column::UNIT, &mut unit.name, Label::FREE, "Its name, different from the realm's other units.")
        .seen_by(Owner);
    c.need(column::REALM, realm, Listed::NAME, "Whose it is.").seen_by(Owner);
    c.need(column::TYPE, &mut unit.kind, Listed::NAME, "One from the Troop types sheet.").seen_by(Owner);
    c.need(column::MEN, &mut unit.men, Whole::MEN, "How many fit men it has.").seen_by(Owner);
    let note = "Besides its Men. They are paid but don't fight, until a quiet month in own or allied land.";
    c.take("Wounded", &mut unit.wounded, Whole::MEN.hide_zero_if(true), note)
        .since(Format::Two)
        .seen_by(Owner);
    let note = "Where it stands. Blank is its Home, or else the capital.";
    c.maybe(column::HEX, &mut unit.hex, HexOnMap, note).since(Format::Two).seen_by(Owner);
    c.take(
        "Duty",
        &mut unit.duty,
        OneOf::called("a duty"),
        "A Garrison (or blank) takes gold, a Mercenary unit takes food and its Mercenary pay, and a levy takes neither.",
    )
    .seen_by(Owner);
    c.maybe(column::HOME, &mut unit.home, HexOnMap, "The hex that it was raised in. A levy must have one.")
        .seen_by(Owner);
    c.take(
        column::MONTHS_RAISED,
        &mut unit.months_raised,
        Whole::MONTHS.hide_zero_if(!unit.duty.is_levy()),
        "How many months a levy has already stood.",
    )
    .seen_by(Owner);
    c.take("Leader", &mut unit.leader, OneLine, "The leader's name, for reports.").seen_by(Owner);
    c.maybe(
        column::TEMPERAMENT,
        &mut unit.temperament,
        Listed::NAME,
        "How the leader may disobey when exploring. Blank is Steady.",
    )
    .seen_by(Owner);
    c.take(
        column::LEVEL,
        &mut unit.traits.level,
        Whole::COUNT,
        "Each level above 1 adds to its power. Blank is 1.",
    )
    .seen_by(Owner);
    c.take("AC", &mut unit.traits.ac, Whole::MODIFIER, "Points of armour class above or below the usual.")
        .seen_by(Owner);
    c.take("HP", &mut unit.traits.hp, Whole::MODIFIER, "Hit points above or below the usual.").seen_by(Owner);
    c.take("To-hit", &mut unit.traits.to_hit, Whole::MODIFIER, "Points to hit above or below the usual.")
        .seen_by(Owner);
    let points = Whole::MODIFIER.hide_zero_if(true);
    let note = "The leader's, like +2. The best in a battle adds to Attack.";
    c.take(column::THEW, &mut unit.command.thew, points, note).since(Format::Two).seen_by(Owner);
    let note = "The leader's, like +2. The best in a battle adds to Defence.";
    c.take(column::SHREWD, &mut unit.command.shrewd, points, note).since(Format::Two).seen_by(Owner);
    let note =
        "The leader's: how many hexes long the unit's supply line can be. Blank is the Default ministry.";
    c.maybe("Ministry", &mut unit.command.ministry, MINISTRY, note).since(Format::Two).seen_by(Owner);
}

pub const BUILDINGS: Table<(Hex, Building)> =
    Table::new("Buildings", TabGroup::State, Format::One, buildings).keyed_by(&[column::HEX, column::TYPE]);

fn buildings(c: &mut Columns, (hex, building): &mut (Hex, Building)) {
    c.row(&mut building.row);
    c.need(column::HEX, hex, HexOnMap, "Where it stands.").seen_by(Owner);
    c.need(
        column::TYPE,
        &mut building.kind,
        Listed::NAME,
        "One from the Building types sheet. A hex has at most one of each.",
    )
    .seen_by(Owner);
    c.take(
        column::MONTHS_LEFT,
        &mut building.months_left,
        Whole::MONTHS,
        "Months of work to go, this one included. 0 or blank is finished.",
    )
    .seen_by(Owner);
    c.maybe(
        "HP",
        &mut building.hp,
        Whole::COUNT,
        "Its hit points, which scale its Defence. Blank is the type's own.",
    )
    .seen_by(Owner);
}

pub const RESEARCH: Table<(RealmId, TopicProgress)> =
    Table::new("Research", TabGroup::State, Format::One, research).keyed_by(&[column::REALM, column::TOPIC]);

fn research(c: &mut Columns, (realm, research): &mut (RealmId, TopicProgress)) {
    c.row(&mut research.row);
    c.need(column::REALM, realm, Listed::NAME, "Whose research it is.").seen_by(Owner);
    c.need(
        column::TOPIC,
        &mut research.topic,
        Listed::NAME,
        "One from the Topics sheet. Secret until it is Discovered.",
    )
    .seen_by(Witness);
    c.take("Funded", &mut research.funded, Whole::GOLD, "Gold paid so far.").seen_by(Owner);
    c.take(
        column::STATUS,
        &mut research.status,
        OneOf::called("a state of research"),
        "Blank is Funding. A realm funds one topic at a time in each field.",
    )
    .seen_by(Owner);
}

pub const EFFECTS: Table<(RealmId, ActiveEffect)> =
    Table::new("Effects", TabGroup::State, Format::One, effects).keyed_by(&[
        column::REALM,
        column::HEX,
        column::EFFECT,
    ]);

fn effects(c: &mut Columns, (realm, active): &mut (RealmId, ActiveEffect)) {
    c.row(&mut active.row);
    c.need(column::REALM, realm, Listed::NAME, "The realm that it works on.").seen_by(Owner);
    c.maybe(
        column::HEX,
        &mut active.hex,
        HexOnMap,
        "For an effect on what one hex yields. Blank is the whole realm.",
    )
    .seen_by(Owner);
    c.need(column::EFFECT, &mut active.effect, OneOf::called("an effect"), "What it changes.").seen_by(Owner);
    let points = Points { is_whole: active.effect.is_whole(), may_be_percent: active.effect.is_in_points() };
    c.need(
        column::AMOUNT,
        &mut active.amount,
        points,
        "By how much; negative lowers. Attack, Defence, Spoilage, Harvest, Resource work and Income are in percentage points.",
    )
    .seen_by(Owner);
    c.maybe(
        column::MONTHS_LEFT,
        &mut active.months_left,
        Whole::MONTHS.positive(),
        "This month included. Blank lasts for ever.",
    )
    .seen_by(Owner);
    c.take(column::SOURCE, &mut active.source, OneLine, "Where it came from.");
    let note = "For Level, AC, HP or To-hit in one unit only. Blank is every unit.";
    c.maybe(column::UNIT, &mut active.unit, Label(Choices::SuggestedColumn(UNITS.sheet, column::UNIT)), note)
        .since(Format::Two)
        .seen_by(Owner);
    let note = "For an item's effect, the men or families that it was bought for. If there are more, they share the Amount.";
    c.maybe("Serves", &mut active.serves, Whole::COUNT, note).since(Format::Three).seen_by(Owner);
}

pub const STORES: Table<(RealmId, Stored)> = Table::new("Stores", TabGroup::State, Format::One, stores)
    .keyed_by(&[column::REALM, column::ITEM, column::QUALITY]);

fn stores(c: &mut Columns, (realm, stored): &mut (RealmId, Stored)) {
    c.row(&mut stored.row);
    c.need(column::REALM, realm, Listed::NAME, "Whose it is.").seen_by(Owner);
    c.need(
        column::ITEM,
        &mut stored.item,
        Label(Choices::SuggestedColumn(EQUIPMENT.sheet, column::ITEM)),
        "Food, Materials and Settlers are converted each month. Anything else stays.",
    )
    .seen_by(Owner);
    c.maybe(column::QUALITY, &mut stored.quality, Listed::NAME, "For equipment.").seen_by(Owner);
    c.need(column::AMOUNT, &mut stored.amount, Whole::COUNT, "Units, people or items.")
        .stock()
        .seen_by(Owner);
}
