//! This file reads Relations, Sightings and Manoeuvres, and checks the cells of Units and Hexes that matter in war.

use super::reader::TableReader;
use crate::base::{Code, Fault, Owner, RowId};
use crate::game::rules::Rules;
use crate::game::state::{Relation, State, Wish};
use crate::tables::schema::column;
use crate::tables::schema::tables::{MANOEUVRES, RELATIONS, SIGHTINGS};

pub fn read(reader: &mut TableReader, state: &mut State, rules: &Rules) {
    for relation in reader.unique_rows(&RELATIONS, column::TOWARDS, Relation::key) {
        match relation.towards {
            Owner::Realm(other) => state.relations.push(relation.with(other)),
            Owner::Corporation(corporation) => state.charters.push(relation.with(corporation)),
        }
    }
    for charter in state.charters.iter().filter(|charter| charter.eventual_wish() == Wish::War) {
        let cause = "there is no war with a corporation, so this does nothing";
        reader.warn(charter.row, column::WISH, Fault::new(Code::IgnoredCell, cause, "delete this row"));
    }
    state.relations.iter().for_each(|relation| check_relation(reader, relation, state, rules));
    for (realm, sighted) in
        reader.unique_rows(&SIGHTINGS, column::WHOSE, |(realm, it)| (*realm, it.hex, it.whose.clone()))
    {
        state.realms[realm].sightings.push(sighted);
    }
    // Faults on this hidden sheet are not reported, since one costs at most an arrow on the map.
    let (rows, faults) = reader.rows_and_faults(&MANOEUVRES);
    let is_valid = |id: &RowId| faults.binary_search_by_key(id, |&(row, ..)| row).is_err();
    state.manoeuvres = rows.into_iter().filter(|(id, _)| is_valid(id)).map(|(_, row)| row).collect();
    if rules.settings.war {
        warn_of_misplaced_units(reader, state, rules);
        warn_of_unlikely_values(reader, state);
    }
}

fn check_relation(reader: &mut TableReader, relation: &Relation, state: &State, rules: &Rules) {
    let row = relation.row;
    if relation.realm == relation.towards {
        let cause = "a realm can have no wish towards itself";
        reader.error(row, column::TOWARDS, Fault::new(Code::Contradiction, cause, "name another realm"));
    }
    if !reader.is_valid(row) {
        return;
    }
    let safe =
        [relation.realm, relation.towards].into_iter().map(|id| &state.realms[id]).find(|it| it.safe_for > 0);
    if !rules.settings.war && [relation.wish, relation.eventual_wish()] != [Wish::Peace; 2] {
        let cause = "War is no on the Rules sheet, so this does nothing";
        let cure = "change War to yes, or delete this row";
        reader.warn(row, column::WISH, Fault::new(Code::IgnoredCell, cause, cure));
    } else if relation.eventual_wish() == Wish::War
        && let Some(safe) = safe
    {
        let cause = format!("the Safe for of {} only stops a declaration, so this war stands", safe.name);
        let cure = "delete this row to keep the peace, or clear that Safe for";
        reader.warn(row, column::WISH, Fault::new(Code::Contradiction, cause, cure));
    } else if relation.next_wish.is_none() && relation.months_left.is_some() {
        let cause = "there is no Next wish to wait for, so this would be ignored";
        let cure = "for a wish that ends, put Peace under Next wish; or clear this cell";
        reader.error(row, column::MONTHS_LEFT, Fault::new(Code::IgnoredCell, cause, cure));
    }
}

/// Warns of a levy outside its own land, or a unit in water that its realm doesn't own. Only an edit puts one there.
fn warn_of_misplaced_units(reader: &mut TableReader, state: &State, rules: &Rules) {
    for (id, realm) in state.realms.entries() {
        for (unit, land) in realm.units.iter().filter_map(|unit| Some((unit, state.map.get(unit.hex?)?))) {
            if land.owner == Some(id) || !reader.is_valid(unit.row) || !reader.is_valid(land.row) {
                continue;
            }
            let place = if unit.duty.is_levy() {
                "outside its own land, which a levy never leaves"
            } else if rules.terrain[land.terrain].is_water {
                "in open water"
            } else {
                continue;
            };
            let cause = format!("{} stands {place}", unit.name);
            let cure = "type another Hex, or clear it to put the unit at its Home";
            reader.warn(unit.row, column::HEX, Fault::new(Code::Contradiction, cause, cure));
        }
    }
}

fn warn_of_unlikely_values(reader: &mut TableReader, state: &State) {
    /// The largest likely modifier. A greater number is more likely to be an ability score typed by mistake.
    const MOST_POINTS: i64 = 8;
    for unit in state.realms.iter().flat_map(|realm| &realm.units) {
        let abilities = [(column::THEW, unit.command.thew), (column::SHREWD, unit.command.shrewd)];
        for (column, points) in abilities.into_iter().filter(|(_, points)| points.abs() > MOST_POINTS) {
            let cause = format!("{column} is a modifier, like +2, and {points} would decide most battles");
            let cure = "type the modifier, and not the score; if you mean it, nothing needs mending";
            reader.warn(unit.row, column, Fault::new(Code::OutOfRange, cause, cure));
        }
    }
    for land in state.map.lands().iter().filter(|land| land.sacked.is_some_and(|then| then > state.month)) {
        let cause = "this month is yet to come, so it doesn't keep the hex from being sacked";
        let cure = "type a past month, or clear the cell";
        reader.warn(land.row, column::SACKED, Fault::new(Code::Contradiction, cause, cure));
    }
}
