//! This file folds the errors of many cells that name the same missing thing into one error.

use std::collections::HashMap;

use crate::base::{Code, Name, Place, Problem, joined, thousands};
use crate::tables::schema::tables::{ORDERS, PURCHASES};

/// Replaces three or more errors about the same unknown name or hex with one that lists the other cells. One or two are
/// separate typos, but more suggest a single cause: the thing was renamed or removed.
pub fn fold(problems: &mut Vec<Problem>) {
    const FEWEST: usize = 3;
    const MOST_NAMED: usize = 5;
    let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, problem) in problems.iter().enumerate() {
        if problem.is_error() && matches!(problem.code, Code::UnknownName | Code::UnknownHex) {
            alike.entry(problem.facts.cause.clone()).or_default().push(place);
        }
    }
    let mut is_folded = vec![false; problems.len()];
    for places in alike.values().filter(|places| places.len() >= FEWEST) {
        let others: Vec<Place> = places[1..].iter().map(|&other| (*problems[other].place).clone()).collect();
        // Cells on Orders and Purchases are not named, as a player's own file may number those rows differently.
        let placed = others.iter().filter(|place| {
            let sheet = Name::new(place.sheet.as_deref().unwrap_or_default());
            !sheet.is(ORDERS.sheet) && !sheet.is(PURCHASES.sheet)
        });
        let named: Vec<String> = placed.take(MOST_NAMED).map(Place::reference).collect();
        let such_as = if named.len() < others.len() { "such as " } else { "" };
        let cells =
            if named.is_empty() { String::new() } else { format!(" ({such_as}{})", joined(named, "and")) };
        problems[places[0]]
            .append(&format!(", here and in {} other cells{cells}", thousands(others.len() as i64)));
        problems[places[0]].facts.other_places = others;
        places[1..].iter().for_each(|&other| is_folded[other] = true);
    }
    let mut is_folded = is_folded.into_iter();
    problems.retain(|_| is_folded.next() == Some(false));
}
