//! Events and Past events.

use std::collections::HashSet;

use super::reader::Reader;
use super::references::References;
use super::{house_rules, references};
use crate::base::RowId;
use crate::rules::Rules;
use crate::schema::tables::{EVENTS, PAST_EVENTS};
use crate::state::State;

pub fn read(reader: &mut Reader, state: &mut State, rules: &Rules) {
    let events = reader.rows_sound_in(&EVENTS, &["Event", "Realm"]);
    let events = reader.unique(events, "Event", |(realm, event)| (*realm, event.id.clone()));
    let mut names = References::new(reader);
    for (realm, event) in events {
        names.sound(event.row, event.heading(), references::endings(&event.story.endings, rules));
        state.realms[realm].events.push(event);
    }
    house_rules::warn_of_stray_choices(reader, state, rules);

    // A slip on a hidden sheet, or a realm that has been renamed, costs at most a repeat.
    let (mut past, faults) = reader.rows_and_faults(&PAST_EVENTS);
    let faulty: HashSet<RowId> = faults.into_iter().map(|(row, ..)| row).collect();
    past.retain(|(row, _)| !faulty.contains(row));
    past.sort_by_key(|(_, (realm, past))| (*realm, past.title.clone(), past.months_ago));
    past.dedup_by_key(|(_, (realm, past))| (*realm, past.title.clone()));
    past.into_iter().for_each(|(_, (realm, past))| state.realms[realm].past_events.push(past));
}
