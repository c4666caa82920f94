//! This file finds research topics that can never be drawn, because their prerequisites form a cycle.

use super::reader::TableReader;
use crate::base::{Code, Fault, Id, List, TopicId};
use crate::game::rules::Topic;
use crate::tables::schema::column;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    UnderWay,
    Done,
}

/// Warns of each cycle. It is no error, since the month can be played and the referee can give a topic by hand.
pub fn warn_of_cycles(reader: &mut TableReader, topics: &List<TopicId, Topic>) {
    for (topic, need) in cycles(&topics.iter().collect::<Vec<_>>()) {
        let name = &topic.name;
        let other = &need.name;
        let mut cure = format!("take {other} out of these Prerequisites");
        let cause = if name == other {
            format!("{name} requires itself, so it can never be researched")
        } else {
            cure += &format!(", or change those of {other}");
            format!("{name} requires {other}, which can't come before {name}, so neither can be researched")
        };
        reader.warn(topic.row, column::PREREQUISITES, Fault::new(Code::Contradiction, cause, cure));
    }
}

/// Returns each topic that closes a cycle, with the prerequisite that does so. A chain may be too long for recursion.
fn cycles<'a>(topics: &[&'a Topic]) -> Vec<(&'a Topic, &'a Topic)> {
    let mut visits = vec![Visit::NotYet; topics.len()];
    let mut closing = Vec::new();
    for first in 0..topics.len() {
        let mut chain = vec![(first, topics[first].needs.iter())];
        while let Some((place, needs)) = chain.last_mut().filter(|(place, _)| visits[*place] != Visit::Done) {
            visits[*place] = Visit::UnderWay;
            match needs.next().map(|need| (need.index(), visits.get(need.index()))) {
                Some((need, Some(Visit::NotYet))) => chain.push((need, topics[need].needs.iter())),
                Some((need, Some(Visit::UnderWay))) => closing.push((*place, need)),
                Some(_) => {}
                None => {
                    visits[*place] = Visit::Done;
                    chain.pop();
                }
            }
        }
    }
    closing.sort_unstable();
    closing.dedup_by_key(|(place, _)| *place);
    closing.into_iter().map(|(place, need)| (topics[place], topics[need])).collect()
}
