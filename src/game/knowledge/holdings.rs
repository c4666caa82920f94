//! Copies the rules and a player's holdings with only the fields that the player knows. Any field not named is secret.

use std::collections::BTreeSet;

use super::names::unseen_types;
use crate::base::{Hex, MOST, Name, RealmId, TopicId};
use crate::game::rules::{
    BuildingType, CalendarMonth, Disclosure, Endings, Equipment, EventChoice, OrderType, Rules, Topic,
    TroopType,
};
use crate::game::state::{
    ActiveEffect, Building, Cargo, Corporation, Event, Feature, Knowledge, Land, Progress, Purchase, Realm,
    State, Stored, TopicProgress, Unit, Voyage,
};

/// Copies the fields named before `;`, takes those after it from local variables, and gives the rest their defaults.
macro_rules! only {
    ($whole:ident => $kind:ident { $($field:ident),* $(; $($other:ident),*)? }) => {{
        #[allow(clippy::needless_update, reason = "a field that is added later must stay unknown")]
        let known = $kind { $($field: $whole.$field.clone(),)* $($($other,)*)? ..Default::default() };
        known
    }};
}

/// Returns what the player of the `own` realms may be told of the rules' names. With no realms, it is what anyone may.
pub fn disclosure<'a>(state: &State, rules: &'a Rules, own: &[RealmId]) -> Disclosure<'a> {
    let rows = own.iter().flat_map(|&id| &state.realms[id].research);
    let discovered: BTreeSet<TopicId> =
        rows.filter(|row| row.status == Progress::Discovered).map(|row| row.topic).collect();
    Disclosure {
        rules,
        discoveries: discovered.into_iter().map(|topic| &rules.topics[topic].name).collect(),
        unseen_types: unseen_types(state, rules, own).into_iter().map(|(_, name)| name).collect(),
    }
}

/// Returns the rules as a player knows them. Choices are kept only for `events`, the titles of their open events.
pub fn known_rules(told: &Disclosure, events: &BTreeSet<&Name>) -> Rules {
    let rules = told.rules;
    // Topics are secret, so each field gets one dummy topic that stands for whatever its research may draw. The
    // discoveries follow by name alone, since a condition may ask for one.
    let topic = |field: &Name| Topic { field: field.clone(), cost: 1, ..Topic::default() };
    let discovered = rules.topics.iter().filter(|topic| told.discoveries.contains(&&topic.name));
    let discovered = discovered.map(|found| Topic { name: found.name.clone(), ..topic(&found.field) });
    let topics = rules.fields().into_iter().map(topic).chain(discovered).collect();
    let choice = |choice: &EventChoice| {
        let only_if = told.conditions(&choice.only_if);
        only!(choice => EventChoice { title, name, text, price; only_if })
    };
    let choices = events.iter().flat_map(|title| rules.choices_for(title)).map(choice).collect();
    let months = rules.months.iter().map(|month| known_month(month, told)).collect();
    let order_types = rules.order_types.map(|kind| known_order_type(kind, told));
    let building_types = rules.building_types.map(|plan| known_building_type(plan, told));
    let troop_types =
        rules.troop_types.map(|kind| TroopType { only_if: told.conditions(&kind.only_if), ..kind.clone() });
    let equipment = rules.equipment.iter().map(|listed| known_item(listed, told)).collect();
    only!(rules => Rules {
        settings, modifiers, levels, searching, temperaments, terrain, peasants, infantry, cavalry;
        equipment, troop_types, building_types, topics, choices, months, order_types
    })
}

fn known_building_type(plan: &BuildingType, told: &Disclosure) -> BuildingType {
    let [when_built, each_month] = [&plan.when_built, &plan.each_month].map(|does| told.consequences(does));
    BuildingType { when_built, each_month, only_if: told.conditions(&plan.only_if), ..plan.clone() }
}

fn known_item(listed: &Equipment, told: &Disclosure) -> Equipment {
    Equipment { when_used: told.consequences(&listed.when_used), ..listed.clone() }
}

fn known_month(month: &CalendarMonth, told: &Disclosure) -> CalendarMonth {
    let each_month = told.consequences(&month.each_month);
    only!(month => CalendarMonth { number, name, season; each_month })
}

/// Returns an order type as players know it. They learn whether it is rolled, and its result only if that is certain.
fn known_order_type(kind: &OrderType, told: &Disclosure) -> OrderType {
    let if_good = if kind.is_sure() { told.consequences(&kind.endings.if_good) } else { Default::default() };
    let endings = Endings { if_good, ..Endings::default() };
    let limit = Some(kind.limit());
    let difficulty = kind.is_rolled().then_some(0);
    let only_if = told.conditions(&kind.only_if);
    only!(kind => OrderType { name, reach, price, referee_decides, description; endings, limit, difficulty, only_if })
}

/// Returns one of a player's own realms. `known` is the player's copy of the true `rules`, whose topics have other ids.
pub fn known_realm(realm: &Realm, rules: &Rules, known: &Rules) -> Realm {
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
    let discovery = |row: &TopicProgress| {
        let topic = known.topic_called(&rules.topics[row.topic].name)?;
        Some(only!(row => TopicProgress { status; topic }))
    };
    let research = realm
        .research
        .iter()
        .filter(|row| row.status == Progress::Discovered)
        .filter_map(discovery)
        .collect();
    only!(realm => Realm {
        row, name, player, ruler, capital, gold, subsistence, resource, families, own_morale_rating, safe_for,
        threats_cleared, renown_granted, hexes_lost, hexes;
        knowledge, units, effects, stores, events, research
    })
}

pub fn foreign_realm(realm: &Realm) -> Realm {
    Realm { is_foreign: true, ..only!(realm => Realm { name, ruler, safe_for }) }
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
