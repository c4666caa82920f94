//! Copies the rules and a player's holdings with only the fields that the player knows. Any field not named is secret.

use std::collections::BTreeSet;

use crate::base::{Hex, MOST, Name};
use crate::game::rules::{
    BuildingType, CalendarMonth, Consequences, Endings, Equipment, EventChoice, OrderType, Rules, Topic,
};
use crate::game::state::{
    ActiveEffect, Building, Cargo, Corporation, Event, Feature, Knowledge, Land, Purchase, Realm, Stored,
    Unit, Voyage,
};

/// Copies the fields named before `;`, takes those after it from local variables, and gives the rest their defaults.
macro_rules! only {
    ($whole:ident => $kind:ident { $($field:ident),* $(; $($other:ident),*)? }) => {{
        #[allow(clippy::needless_update, reason = "a field that is added later must stay unknown")]
        let known = $kind { $($field: $whole.$field.clone(),)* $($($other,)*)? ..Default::default() };
        known
    }};
}

/// Returns the rules as a player knows them. Choices are kept only for `events`, the titles of their open events.
pub fn known_rules(rules: &Rules, events: &BTreeSet<&Name>) -> Rules {
    // Topics are secret, so each field gets one dummy topic that stands for whatever its research may draw.
    let topic = |field: &Name| Topic { field: field.clone(), cost: 1, ..Topic::default() };
    let topics = rules.fields().into_iter().map(topic).collect();
    let choice = |choice: &EventChoice| only!(choice => EventChoice { title, name, text, price });
    let choices = events.iter().flat_map(|title| rules.choices_for(title)).map(choice).collect();
    let months = rules.months.iter().map(known_month).collect();
    let order_types = rules.order_types.map(known_order_type);
    let building_types = rules.building_types.map(known_building_type);
    let equipment = rules.equipment.iter().map(known_item).collect();
    only!(rules => Rules {
    settings, modifiers, levels, searching, temperaments, terrain, troop_types, peasants, infantry,
            cavalry; equipment, building_types, topics, choices, months, order_types
    })
}

pub fn known_building_type(plan: &BuildingType) -> BuildingType {
    let [when_built, each_month] = [&plan.when_built, &plan.each_month].map(Consequences::without_sequels);
    BuildingType { when_built, each_month, ..plan.clone() }
}

pub fn known_item(listed: &Equipment) -> Equipment {
    Equipment { when_used: listed.when_used.without_sequels(), ..listed.clone() }
}

pub fn known_month(month: &CalendarMonth) -> CalendarMonth {
    let each_month = month.each_month.without_sequels();
    only!(month => CalendarMonth { number, name, season; each_month })
}

/// Returns an order type as players know it. They learn whether it is rolled, and its result only if that is certain.
pub fn known_order_type(kind: &OrderType) -> OrderType {
    let if_good = if kind.is_sure() { kind.endings.if_good.without_sequels() } else { Default::default() };
    let endings = Endings { if_good, ..Endings::default() };
    let limit = Some(kind.limit());
    let difficulty = kind.is_rolled().then_some(0);
    only!(kind => OrderType { name, reach, price, referee_decides, description; endings, limit, difficulty })
}

pub fn known_realm(realm: &Realm, rules: &Rules) -> Realm {
    let unit = |unit: &Unit| {
        only!(unit => Unit {
            row, name, kind, men, wounded, duty, home, hex, months_raised, leader, command, temperament, traits })
    };
    let effect = |active: &ActiveEffect| {
        let source = if active.is_from_an_item(rules) { active.source.clone() } else { Default::default() };
        only!(active => ActiveEffect { row, hex, effect, amount, months_left, unit, serves; source })
    };
    let stored = |stored: &Stored| only!(stored => Stored { row, item, quality, amount });
    let event = |event: &Event| {
        let stakes = Some(event.price_factor(&rules.settings)).filter(|&stakes| stakes > 1);
        only!(event => Event { row, id, hex, title, referee_decides; stakes })
    };
    let report = |report: &Knowledge| {
        let seen = report.told(&rules.settings);
        only!(report => Knowledge { row, hex, feature, status, attitude, values; seen })
    };
    let knowledge = realm.knowledge.iter().map(report).collect();
    let units = realm.units.iter().map(unit).collect();
    let effects = realm.effects.iter().map(effect).collect();
    let stores = realm.stores.iter().map(stored).collect();
    let events = realm.events.iter().filter(|event| event.is_shown()).map(event).collect();
    only!(realm => Realm {
        row, name, player, capital, gold, subsistence, resource, families, own_morale_rating, safe_for, hexes_lost, hexes;
        knowledge, units, effects, stores, events
    })
}

pub fn foreign_realm(realm: &Realm) -> Realm {
    Realm { is_foreign: true, ..only!(realm => Realm { name, safe_for }) }
}

pub fn known_land(land: &Land, features: Vec<Feature>) -> Land {
    let building = |building: &Building| only!(building => Building { row, kind, months_left, hp });
    let buildings = land.buildings.iter().map(building).collect();
    only!(land => Land {
        row, hex, name, terrain, ways, owner, families, resource_workers, values, morale, good_months, unfed_months,
        unstable_for, rebellion_chance; features, buildings
    })
}

pub fn known_corporation(corporation: &Corporation) -> Corporation {
    only!(corporation => Corporation {
        row, name, player, wealth, food, materials, population, level, experience, improves
    })
}

/// Returns what a realm knows of another player's ship that is about to call. The cargo is secret until it lands.
pub fn known_visiting_ship(voyage: &Voyage) -> Voyage {
    // The realm may know that the ship sails home, but not how long that takes.
    let months_back = Some(MOST);
    only!(voyage => Voyage { name, corporation, colony, status; months_back })
}

pub fn known_voyage(voyage: &Voyage, hex: Option<Hex>) -> Voyage {
    // A line's Note is left out, since the referee may have typed it.
    let line = |line: &Purchase| {
        only!(line => Purchase {
            row, line, place, goods, item, quantity, quality, specifications, traits, if_failed, rarity, price, repeats,
            weight
        })
    };
    let cargo = |cargo: &Cargo| {
        only!(cargo => Cargo {
            row, line, goods, item, amount, size, quality, specifications, traits, verdict
        })
    };
    let purchases = voyage.purchases.iter().map(line).collect();
    let manifest = voyage.manifest.iter().map(cargo).collect();
    only!(voyage => Voyage {
        row, name, corporation, slots, months_out, months_back, status, months_left, treasure, colony; hex, purchases,
        manifest
    })
}
