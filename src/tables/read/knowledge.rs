//! This file reads the Knowledge sheet, which holds what each realm has been told or has seen for itself.

use std::collections::HashSet;

use super::reader::{Lookup, TableReader};
use crate::base::{Code, Fault, Name, RealmId, TerrainId, Ways, suggest};
use crate::game::knowledge::glimpse;
use crate::game::rules::Rules;
use crate::game::state::{Knowledge, Sighting, State, ThreatSize};
use crate::tables::schema::codecs::Label;
use crate::tables::schema::column;
use crate::tables::schema::tables::{FEATURES, KNOWLEDGE};

pub fn read(reader: &mut TableReader, state: &mut State, rules: &Rules) {
    let rows = reader.rows_valid_in(&KNOWLEDGE, &[column::REALM, column::HEX, column::FEATURE]);
    // A feature whose own row is broken isn't on the map, and that row has already been reported.
    let features = reader.look_up(FEATURES.sheet);
    let on_map: usize = state.map.lands().iter().map(|land| land.features.len()).sum();
    let (named, _) = reader.read_column(FEATURES.sheet, column::FEATURE, &Label::FREE);
    let is_map_whole = features != Lookup::Broken && named.len() == on_map;
    let mut warned_of = HashSet::new();
    for (realm, mut known) in
        reader.unique(rows, column::HEX, |(realm, known)| (*realm, known.hex, known.feature.clone()))
    {
        let Knowledge { row, hex, ref feature, status, .. } = known;
        if is_map_whole
            && let Some(name) = feature
            && state.map[hex].feature(name).is_none()
        {
            let there: Vec<&str> =
                state.map[hex].features.iter().map(|feature| feature.name.as_str()).collect();
            let cure = suggest(name.as_str(), &there, "add it to the Features sheet, or delete this row");
            let cause = format!("\"{name}\" is not a feature of hex {}", state.grid.label(hex));
            reader.error(row, column::FEATURE, Fault::new(Code::UnknownName, cause, cure));
        }
        if feature.is_some() != (status >= Sighting::Known) {
            let (what, cure) = match feature {
                Some(_) => ("a feature", "use Known, Located, In contact or Cleared"),
                None => ("a hex", "use Seen, Explored or Surveyed, or fill in Feature"),
            };
            let fault = Fault::new(Code::Contradiction, format!("{what} can't be {status}"), cure);
            reader.error(row, column::STATUS, fault);
        }
        warn_of_unknown_names(reader, &known, &mut warned_of);
        fill_in_undated(reader, state, rules, &mut known);
        if known.seen.size.is_none() && known.is_of_a_threat() {
            let feature = known.feature.as_ref().and_then(|name| state.map[hex].feature(name));
            known.seen.size = feature.map(|feature| ThreatSize::from_strength(feature.strength));
        }
        state.realms[realm].knowledge.push(known);
    }
}

/// Fills in an undated row from the map as it now stands, and reports a row that has only half a date. A row is undated
/// if the referee typed it, or if it is older than the date columns.
fn fill_in_undated(reader: &mut TableReader, state: &State, rules: &Rules, known: &mut Knowledge) {
    let has_year = !reader.value(known.row, column::YEAR_SEEN).is_blank();
    let has_month = !reader.value(known.row, column::MONTH_SEEN).is_blank();
    if has_year != has_month {
        let column = if has_year { column::MONTH_SEEN } else { column::YEAR_SEEN };
        let cure = "fill in both Year seen and Month seen, or clear both";
        reader.error(known.row, column, Fault::new(Code::BlankCell, format!("{column} is blank"), cure));
    } else if !has_year && reader.is_valid(state.map[known.hex].row) {
        // The hex's row must be valid, since a broken one may have no terrain to copy.
        let now = glimpse(state, rules, known.hex, known.feature.as_ref());
        let seen = &mut known.seen;
        seen.month = now.month;
        seen.terrain = seen.terrain.take().or(now.terrain);
        seen.owner = seen.owner.take().or(now.owner);
        if seen.ways == Ways::default() {
            seen.ways = now.ways;
        }
        if seen.description.is_empty() {
            seen.description = now.description;
        }
    }
}

/// Warns once of each unknown terrain or owner. It may be a typo or a rename, but it may also just be gone.
fn warn_of_unknown_names(reader: &mut TableReader, known: &Knowledge, warned_of: &mut HashSet<Name>) {
    let context = &reader.context;
    let [terrain, owner] = [&known.seen.terrain, &known.seen.owner]
        .map(|name| name.as_ref().filter(|name| !warned_of.contains(name)));
    let faults = [
        terrain
            .and_then(|name| Some((column::TERRAIN, name, context.find::<TerrainId>(name.as_str()).err()?))),
        owner.and_then(|name| Some((column::OWNER, name, context.find::<RealmId>(name.as_str()).err()?))),
    ];
    for (column, name, fault) in faults.into_iter().flatten().filter(|(_, _, fault)| !fault.is_echo) {
        warned_of.insert(name.clone());
        let cause = format!("{}, but its player is shown that name wherever this column has it", fault.cause);
        reader.warn(known.row, column, Fault { cause, ..fault });
    }
}
