//! This file reads Realms, and the sheets of what belongs to a realm: Units, Research, Effects and Stores.

use std::collections::HashMap;

use super::reader::TableReader;
use crate::base::{Code, Fault, Hex, MOST, Morale, RealmId, suggest};
use crate::game::rules::{Consequence, Consequences, Rules, Term};
use crate::game::state::{ActiveEffect, Listing, Progress, State, Tally};
use crate::game::turn::Submission;
use crate::tables::schema::codecs::Label;
use crate::tables::schema::column;
use crate::tables::schema::tables::{EFFECTS, REALMS, RESEARCH, STORES, UNITS};
use crate::tables::unused_cells;

pub fn read(reader: &mut TableReader, state: &mut State, rules: &Rules) {
    state.realms = reader.listed(&REALMS, Listing::Realms, |realm| &realm.name);
    for land in state.map.lands() {
        if let Some(owner) = land.owner {
            state.realms[owner].hexes.push(land.hex);
        }
    }
    for realm in state.realms.ids() {
        complete_realm(reader, state, realm, rules);
    }
    units(reader, state);
    super::knowledge::read(reader, state, rules);
    research(reader, state, rules);

    effects(reader, state, rules);
    let mut stores = reader.rows_valid_in(&STORES, &[column::REALM]);
    stores.sort_by_key(|(_, (_, stored))| (stored.item.clone(), stored.quality, stored.amount));
    for (_, (realm, stored)) in stores {
        state.realms[realm].stores.push(stored);
    }
}

/// Returns whether a hex is certainly not the realm's. It is false if the hex's own Realm cell has a fault.
fn is_foreign(reader: &TableReader, state: &State, realm: RealmId, hex: Hex) -> bool {
    state.map[hex].owner != Some(realm) && reader.is_valid_in(state.map[hex].row, &[column::REALM])
}

/// Checks a realm's capital, counts its families, and fills in the morale of its hexes where that is blank (M1, M5).
fn complete_realm(reader: &mut TableReader, state: &mut State, id: RealmId, rules: &Rules) {
    let realm = &state.realms[id];
    match realm.capital {
        Some(hex) if is_foreign(reader, state, id, hex) => {
            let cause =
                format!("the capital, hex {}, does not belong to {}", state.grid.label(hex), realm.name);
            let cure = format!(
                "choose one of its hexes, or put {} in row {} of Hexes",
                realm.name,
                reader.row_number(state.map[hex].row)
            );
            reader.error(realm.row, column::CAPITAL, Fault::new(Code::Contradiction, cause, cure));
        }
        None if !realm.hexes.is_empty() && reader.is_valid(realm.row) => {
            let cause = format!(
                "{} has hexes but no capital, so its most populous hex gets what would go there",
                realm.name
            );
            let cure = "put one of its hexes under Capital";
            reader.warn(realm.row, column::CAPITAL, Fault::new(Code::NoCapital, cause, cure));
        }
        _ => {}
    }
    let families: i64 = state.owned(id).map(|land| land.families.get()).sum();
    if families > MOST {
        let cause =
            format!("the families of {} add up to more than the limit of 1,000,000,000,000", realm.name);
        let cure = "lower them on the Hexes sheet";
        reader.error(realm.row, column::REALM, Fault::new(Code::OutOfRange, cause, cure));
    }
    let realm = &mut state.realms[id];
    realm.families = Tally::opening(families);
    for &hex in &realm.hexes {
        let land = &mut state.map[hex];
        let usual = if realm.capital == Some(hex) { Morale::Loyal } else { Morale::Stable };
        if *land.morale.get_or_insert(usual) == Morale::Unstable {
            land.unstable_for.get_or_insert(rules.settings.months_to_calm);
        } else {
            land.unstable_for = None;
        }
    }
}

/// Reports each realm that has nothing but a name, since it may be a remark typed under the table. A name of one or two
/// words gets only a warning: it is more likely a realm, and an empty realm changes nothing for the others.
pub fn check_for_remarks(reader: &mut TableReader, state: &State, submission: &Submission) {
    for (id, realm) in state.realms.entries() {
        let cells = reader.layout.row(realm.row).into_iter().flat_map(|(found, row)| found.values(row));
        let is_bare = cells.filter(|cell| !cell.is_blank()).count() == 1
            && realm.hexes.is_empty()
            && realm.units.is_empty()
            && realm.stores.is_empty()
            && submission.orders_of(id.into()).is_empty()
            && !state.voyages.iter().any(|voyage| voyage.colony == Some(id))
            && !submission.mentions().realms.contains(&id);
        if is_bare {
            let cause = format!("\"{}\" is taken for a realm, though it has nothing but a name", realm.name);
            let cure = "if it is a remark, move it above the header or to a column of your own; if it is a realm, type 0 under Gold";
            let fault = Fault::new(Code::BareRealm, cause, cure);
            if realm.name.as_str().split_whitespace().count() > 2 {
                reader.error(realm.row, column::REALM, fault);
            } else {
                reader.warn(realm.row, column::REALM, fault);
            }
        }
    }
}

fn units(reader: &mut TableReader, state: &mut State) {
    for (realm, unit) in reader.unique_rows(&UNITS, column::UNIT, |(realm, unit)| (*realm, unit.name.clone()))
    {
        if unit.duty.is_levy() && unit.home.is_none_or(|home| is_foreign(reader, state, realm, home)) {
            let cause =
                format!("the levy {} has no Home among the hexes of {}", unit.name, state.realms[realm].name);
            let cure = "put the hex that it was levied from under Home";
            reader.error(unit.row, column::HOME, Fault::new(Code::Contradiction, cause, cure));
        }
        state.realms[realm].units.push(unit);
    }
}

fn effects(reader: &mut TableReader, state: &mut State, rules: &Rules) {
    // A unit whose own row is broken is in no realm, and that row has already been reported.
    let (named, broken) = reader.read_column(UNITS.sheet, column::UNIT, &Label::FREE);
    let are_units_whole =
        broken.is_empty() && named.len() == state.realms.iter().map(|it| it.units.len()).sum::<usize>();
    for (id, (realm, active)) in reader.rows_valid_in(&EFFECTS, &[column::REALM, column::EFFECT]) {
        let effect = active.effect;
        for column in unused_cells::in_effect(effect) {
            if !reader.value(id, column).is_blank() {
                let cause = format!(
                    "{effect} doesn't work on one {}, so this would be ignored",
                    column.to_lowercase()
                );
                let cure = "clear the cell to have it work on the whole realm, or choose another Effect";
                reader.error(id, column, Fault::new(Code::IgnoredCell, cause, cure));
            }
        }
        let holder = &mut state.realms[realm];
        if let Some(unit) = active.unit.as_ref().filter(|&unit| holder.unit(unit).is_none()) {
            let units: Vec<&str> = holder.units.iter().map(|unit| unit.name.as_str()).collect();
            let mut cure = suggest(unit.as_str(), &units, "name the unit as Units does");
            cure.advice += if cure.suggestion.is_some() { "Or" } else { ", or" };
            cure.advice += " delete this row if the unit is gone";
            let fault = Fault::about_value(
                Code::UnknownName,
                unit,
                &format!("is not a unit of {}", holder.name),
                cure,
            );
            reader.error(id, column::UNIT, Fault { is_echo: !are_units_whole, ..fault });
        }
        if is_counted_twice(&active, rules) {
            let cause = format!("{} now does this under Each month, so it counts twice", active.source);
            let cure = "delete this row, or to keep it change its Source";
            reader.hold(id, column::SOURCE, Fault::new(Code::Duplicate, cause, cure));
        }
        holder.effects.push(active);
    }
}

/// Returns whether a lasting effect is also given every month by the building that is its Source. That happens when the
/// referee moves a consequence from When built, which left this row, to Each month.
fn is_counted_twice(active: &ActiveEffect, rules: &Rules) -> bool {
    let has = |does: &Consequences| {
        does.steps().iter().any(|step| match step.does {
            Consequence::Change { effect, term: Term::Unsaid, .. } => effect == active.effect,
            _ => false,
        })
    };
    let mut sources = rules.building_types.iter().filter(|plan| plan.name.as_str() == &*active.source);
    active.months_left.is_none() && sources.any(|plan| has(&plan.each_month) && !has(&plan.when_built))
}

fn research(reader: &mut TableReader, state: &mut State, rules: &Rules) {
    let mut funding = HashMap::new();
    for (realm, research) in reader.unique_rows(&RESEARCH, column::TOPIC, |(realm, it)| (*realm, it.topic)) {
        let topic = &rules.topics[research.topic];
        let is_funding = research.status == Progress::Funding
            && reader.is_valid(research.row)
            && reader.is_valid(topic.row);
        if is_funding && let Some(other) = funding.insert((realm, &topic.field), research.row) {
            let cause = format!(
                "{} is already funding the {} topic in row {}",
                state.realms[realm].name,
                topic.field,
                reader.row_number(other)
            );
            let cure = "mark one Discovered, or delete it";
            reader.error(research.row, column::TOPIC, Fault::new(Code::Contradiction, cause, cure));
        }
        state.realms[realm].research.push(research);
    }
}
