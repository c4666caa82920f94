//! This file reads Events and Past events.

use std::collections::HashSet;

use super::house_rules;
use super::reader::TableReader;
use super::references::{self, ReferenceChecker};
use crate::base::{Name, RealmId, RowId};
use crate::game::rules::Rules;
use crate::game::state::State;
use crate::tables::schema::column;
use crate::tables::schema::tables::{EVENTS, PAST_EVENTS, REALMS};

pub fn read(reader: &mut TableReader, state: &mut State, rules: &Rules) {
    let events = reader.unique_rows(&EVENTS, column::EVENT, |(realm, event)| (*realm, event.id.clone()));
    let mut references = ReferenceChecker::new(reader);
    for (realm, event) in events {
        references.report(event.row, event.heading(), references::endings(&event.story.endings, rules));
        state.realms[realm].events.push(event);
    }
    house_rules::check_choices(reader, state, rules);

    // Faults on this hidden sheet are not reported, since one costs at most a repeated event.
    let (mut past, faults) = reader.rows_and_faults(&PAST_EVENTS);
    let mut faulty = HashSet::new();
    for (row, column, _) in faults {
        let place = past.partition_point(|&(other, _)| other < row);
        match renamed_realm(reader, row) {
            Some(realm) if column == column::REALM => past[place].1.0 = realm,
            _ => drop(faulty.insert(row)),
        }
    }
    past.retain(|(row, _)| !faulty.contains(row));
    past.sort_by_key(|(_, (realm, past))| (*realm, past.title.clone(), past.months_ago));
    past.dedup_by_key(|(_, (realm, past))| (*realm, past.title.clone()));
    past.into_iter().for_each(|(_, (realm, past))| state.realms[realm].past_events.push(past));
}

/// Returns the realm that a row names by its old name, if exactly one realm has been renamed. A spreadsheet's Replace
/// skips hidden sheets, so the referee can't be expected to have renamed the realm on Past events.
fn renamed_realm(reader: &TableReader, row: RowId) -> Option<RealmId> {
    let renamed = reader.renamed.iter().find(|renamed| renamed.sheet == REALMS.sheet)?;
    match (&renamed.gone[..], &renamed.new[..]) {
        ([old], [new]) if *old == Name::new(&reader.value(row, column::REALM).as_text()) => {
            reader.context.find(new.as_str()).ok()
        }
        _ => None,
    }
}
