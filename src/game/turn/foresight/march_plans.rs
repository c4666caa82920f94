//! Works out the routes of the Marches on the Orders sheet, for the maps and the reports.

use std::collections::BTreeSet;

use crate::base::{Hex, Name, Owner};
use crate::game::knowledge::KnownGround;
use crate::game::rules::Rules;
use crate::game::state::{Diplomacy, State};
use crate::game::turn::orders::Action;
use crate::game::turn::submission::Submission;
use crate::game::turn::war::routing::MarchRoute;

pub struct MarchPlan {
    pub realm: Name,
    pub unit: Name,
    /// The hexes of the route, starting with the one where the unit stands.
    pub hexes: Vec<Hex>,
}

/// Returns the route of each March that leads anywhere. Once a March takes a whole unit, that unit's later
/// Marches are left out.
pub fn plans(state: &State, rules: &Rules, submission: &Submission) -> Vec<MarchPlan> {
    let (diplomacy, mut plans) = (Diplomacy::new(state, &rules.settings), Vec::new());
    for orders in submission.orders().chunk_by(|one, next| one.form.giver == next.form.giver) {
        let Owner::Realm(realm) = orders[0].form.giver else { continue };
        let (books, mut known_ground, mut sent) = (&state.realms[realm], None, BTreeSet::new());
        let plan = |action: &Action| {
            let Action::March(march) = action else { return None };
            let unit = books.unit(&march.unit)?;
            if !rules.settings.war || sent.contains(&unit.name) {
                return None;
            }
            if march.men.is_none_or(|men| men.or_all(unit.men) == unit.men) {
                sent.insert(&unit.name);
            }
            let known_ground =
                known_ground.get_or_insert_with(|| KnownGround::new(realm, state, rules, &diplomacy));
            let route = MarchRoute::plan(
                books.station(unit)?,
                march.stops(),
                unit.duty.is_levy(),
                known_ground,
                state,
            )
            .ok()?;
            (route.hexes.len() > 1).then(|| MarchPlan {
                realm: books.name.clone(),
                unit: unit.name.clone(),
                hexes: route.hexes,
            })
        };
        plans.extend(orders.iter().map(|order| &order.action).filter_map(plan));
    }
    plans
}
