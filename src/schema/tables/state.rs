//! Realms, hexes and what is in them.

use crate::base::{Hex, RealmId};
use crate::schema::codecs::{Choices, Decimal, HexNumber, HexOnMap, Label, Line, Listed, OneOf, Points, Prose, Share, Tallied, Whole};
use crate::schema::columns::{Columns, Group, Table};
use crate::state::{ActiveEffect, Building, Feature, Knowledge, Land, Realm, Research, Stored, Unit};

pub const REALMS: Table<Realm> = Table { sheet: "Realms", group: Group::State, columns: realms };

fn realms(c: &mut Columns, realm: &mut Realm) {
    c.row(&mut realm.row);
    c.need("Realm", &mut realm.name, Label::FREE, "The realm's name. A colony is a realm too.");
    c.maybe("Player", &mut realm.player, Label::FREE, "Who plays it. Blank for the referee's own.");
    c.take("Email", &mut realm.email, Line, "The player's address.");
    c.maybe("Capital", &mut realm.capital, HexOnMap, "One of its hexes. Blank for a colony not yet founded.");
    c.take("Gold", &mut realm.gold, Tallied(Whole::GOLD), "Gold in hand.");
    c.take("Subsistence", &mut realm.subsistence, Tallied(Whole::SUBSISTENCE), "Food in store.");
    c.take(
        "Resource",
        &mut realm.resource,
        Tallied(Whole::RESOURCE),
        "Timber, stone, ore and other goods in store.",
    );
    c.take(
        "Morale rating",
        &mut realm.own_morale_rating,
        Whole::MODIFIER,
        "The realm's own, before Effects. It helps event rolls and makes rebellion less likely.",
    );
}

pub const HEXES: Table<Land> = Table { sheet: "Hexes", group: Group::State, columns: hexes };

fn hexes(c: &mut Columns, land: &mut Land) {
    c.row(&mut land.row);
    c.need("Hex", &mut land.hex, HexNumber, "Column and then row, like 0304.");
    c.take("Name", &mut land.name, Line, "What the place is called, if anything.");
    c.need("Terrain", &mut land.terrain, Listed::NAME, "One from the Terrain sheet.");
    c.maybe("Realm", &mut land.owner, Listed::NAME, "Its owner. Blank is unowned.");
    let is_wild = land.owner.is_none();
    let (families, months) = (Whole::FAMILIES.quiet_if(is_wild), Whole::MONTHS.quiet_if(is_wild));
    c.take("Families", &mut land.families, Tallied(families), "How many families live here.");
    c.take(
        "Resource workers",
        &mut land.resource_workers,
        families,
        "How many of them work on Resource. The rest farm.",
    );
    let [subsistence, resource] = &mut land.values;
    c.maybe(
        "Subsistence value",
        subsistence,
        Decimal::VALUE,
        "What one farming family harvests a month. Blank is rolled when first needed.",
    );
    c.maybe(
        "Resource value",
        resource,
        Decimal::VALUE,
        "What one Resource worker gathers a month. Blank is rolled when first needed.",
    );
    c.maybe(
        "Morale",
        &mut land.morale,
        OneOf::called("a state of morale"),
        "Blank is Loyal for a capital and Stable for any other owned hex.",
    );
    c.take("Good months", &mut land.good_months, months, "Good months in a row, towards becoming Loyal.");
    c.take("Unfed months", &mut land.unfed_months, months, "Unfed months in a row.");
    c.take("Grievance months", &mut land.grievance_months, months, "Months in a row with a grievance.");
    c.maybe(
        "Unstable for",
        &mut land.unstable_for,
        Whole::MONTHS,
        "For an Unstable hex, the months without a grievance until it is Stable.",
    );
    c.take(
        "Rebellion chance",
        &mut land.rebellion_chance,
        Share::CHANCE.quiet_if(is_wild),
        "The chance that has built up while Unstable, like 15%.",
    );
}

pub const FEATURES: Table<(Hex, Feature)> =
    Table { sheet: "Features", group: Group::State, columns: features };

fn features(c: &mut Columns, (hex, feature): &mut (Hex, Feature)) {
    c.row(&mut feature.row);
    c.need("Feature", &mut feature.name, Label::FREE, "Its name, different from any other in its hex.");
    c.need("Hex", hex, HexOnMap, "Where it is.");
    c.need("Visibility", &mut feature.visibility, OneOf::called("a visibility"), "How hard it is to find.");
    c.take(
        "Attitude",
        &mut feature.attitude,
        OneOf::called("an attitude"),
        "How its locals meet strangers. Blank is Wary.",
    );
    c.take("Strength", &mut feature.strength, Whole::COUNT, "Its power in a fight, about one per foot soldier. Hostile with Strength above 0 is a threat. Secret.");
    c.take("Description", &mut feature.description, Prose, "Told to a player who locates it.");
}

pub const KNOWLEDGE: Table<(RealmId, Knowledge)> =
    Table { sheet: "Knowledge", group: Group::State, columns: knowledge };

fn knowledge(c: &mut Columns, (realm, known): &mut (RealmId, Knowledge)) {
    c.row(&mut known.row);
    c.need("Realm", realm, Listed::NAME, "Who knows.");
    c.need("Hex", &mut known.hex, HexOnMap, "The hex, or the one that the feature is in.");
    c.maybe(
        "Feature",
        &mut known.feature,
        Label(Choices::Offered("Features", "Feature")),
        "Blank for a row about the hex itself.",
    );
    c.need(
        "Status",
        &mut known.status,
        OneOf::called("a state of knowledge"),
        "Of a hex: Explored or Surveyed. Of a feature: Known, Located, In contact or Cleared.",
    );
    c.maybe("Attitude", &mut known.attitude, OneOf::called("an attitude"), "The feature's, as last seen.");
    let [subsistence, resource] = &mut known.values;
    c.maybe("Subsistence value", subsistence, Decimal::VALUE, "As it was reported, truly or not.");
    c.maybe("Resource value", resource, Decimal::VALUE, "As it was reported, truly or not.");
}

pub const UNITS: Table<(RealmId, Unit)> = Table { sheet: "Units", group: Group::State, columns: units };

fn units(c: &mut Columns, (realm, unit): &mut (RealmId, Unit)) {
    c.row(&mut unit.row);
    c.need("Unit", &mut unit.name, Label::FREE, "Its name, different from the realm's other units.");
    c.need("Realm", realm, Listed::NAME, "Whose it is.");
    c.need("Type", &mut unit.kind, Listed::NAME, "One from the Troop types sheet.");
    c.need("Men", &mut unit.men, Whole::MEN, "How many men it has.");
    c.take(
        "Duty",
        &mut unit.duty,
        OneOf::called("a duty"),
        "A Garrison (or blank) takes gold, a Mercenary unit takes food, and a levy takes neither.",
    );
    c.maybe("Home", &mut unit.home, HexOnMap, "The hex that it was raised in. A levy must have one.");
    c.take(
        "Months raised",
        &mut unit.months_raised,
        Whole::MONTHS.quiet_if(!unit.duty.is_levy()),
        "How many months a levy has already stood.",
    );
    c.take("Leader", &mut unit.leader, Line, "The leader's name, for reports.");
    c.maybe(
        "Temperament",
        &mut unit.temperament,
        Listed::NAME,
        "How the leader may disobey when exploring. Blank is Steady.",
    );
    c.take(
        "Level",
        &mut unit.traits.level,
        Whole::COUNT,
        "Each level above 1 adds to its power. Blank is 1.",
    );
    c.take("AC", &mut unit.traits.ac, Whole::MODIFIER, "Points of armour class above or below the usual.");
    c.take("HP", &mut unit.traits.hp, Whole::MODIFIER, "Hit points above or below the usual.");
    c.take("To-hit", &mut unit.traits.to_hit, Whole::MODIFIER, "Points to hit above or below the usual.");
}

pub const BUILDINGS: Table<(Hex, Building)> =
    Table { sheet: "Buildings", group: Group::State, columns: buildings };

fn buildings(c: &mut Columns, (hex, building): &mut (Hex, Building)) {
    c.row(&mut building.row);
    c.need("Hex", hex, HexOnMap, "Where it stands.");
    c.need(
        "Type",
        &mut building.kind,
        Listed::NAME,
        "One from the Building types sheet. A hex has at most one of each.",
    );
    c.take(
        "Months left",
        &mut building.months_left,
        Whole::MONTHS,
        "Months of work to go, this one included. 0 or blank is finished.",
    );
    c.maybe(
        "HP",
        &mut building.hp,
        Whole::COUNT,
        "Its hit points, which scale its Defence. Blank is the type's own.",
    );
}

pub const RESEARCH: Table<(RealmId, Research)> =
    Table { sheet: "Research", group: Group::State, columns: research };

fn research(c: &mut Columns, (realm, research): &mut (RealmId, Research)) {
    c.row(&mut research.row);
    c.need("Realm", realm, Listed::NAME, "Whose research it is.");
    c.need(
        "Topic",
        &mut research.topic,
        Listed::NAME,
        "One from the Topics sheet. Secret until it is Discovered.",
    );
    c.take("Funded", &mut research.funded, Whole::GOLD, "Gold paid so far.");
    c.take(
        "Status",
        &mut research.status,
        OneOf::called("a state of research"),
        "Blank is Funding. A realm funds one topic at a time in each field.",
    );
}

pub const EFFECTS: Table<(RealmId, ActiveEffect)> =
    Table { sheet: "Effects", group: Group::State, columns: effects };

fn effects(c: &mut Columns, (realm, active): &mut (RealmId, ActiveEffect)) {
    c.row(&mut active.row);
    c.need("Realm", realm, Listed::NAME, "The realm that it works on.");
    c.maybe(
        "Hex",
        &mut active.hex,
        HexOnMap,
        "For Subsistence value, Resource value, Tax or Collection in one hex only. Blank is the whole realm.",
    );
    c.need("Effect", &mut active.effect, OneOf::called("an effect"), "What it changes.");
    let points = Points { is_whole: active.effect.is_whole(), may_be_percent: active.effect.is_in_points() };
    c.need(
        "Amount",
        &mut active.amount,
        points,
        "By how much; negative lowers. Attack, Defence and Spoilage are in percentage points.",
    );
    c.maybe(
        "Months left",
        &mut active.months_left,
        Whole::MONTHS.positive(),
        "This month included. Blank lasts for ever.",
    );
    c.take("Source", &mut active.source, Line, "Where it came from.");
}

pub const STORES: Table<(RealmId, Stored)> = Table { sheet: "Stores", group: Group::State, columns: stores };

fn stores(c: &mut Columns, (realm, stored): &mut (RealmId, Stored)) {
    c.row(&mut stored.row);
    c.need("Realm", realm, Listed::NAME, "Whose it is.");
    c.need(
        "Item",
        &mut stored.item,
        Label(Choices::Offered("Equipment", "Item")),
        "Food, Materials and Settlers are converted each month. Anything else stays.",
    );
    c.maybe("Quality", &mut stored.quality, Listed::NAME, "For equipment.");
    c.need("Amount", &mut stored.amount, Whole::COUNT, "Units, people or items.");
}
