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
    if !rules.settings.war {
        return Vec::new();
    }
    let diplomacy = Diplomacy::new(state, &rules.settings);
    let mut plans = Vec::new();
    for orders in submission.orders().chunk_by(|one, next| one.form.giver == next.form.giver) {
        let Owner::Realm(id) = orders[0].form.giver else { continue };
        let realm = &state.realms[id];
        let mut known_ground = None;
        let mut sent = BTreeSet::new();
        for order in orders.iter().filter(|order| order.is_in_force()) {
            let Action::March(march) = &order.action else { continue };
            let Some(unit) = realm.unit(&march.unit).filter(|unit| !sent.contains(&unit.name)) else {
                continue;
            };
            if march.men.is_none_or(|men| men.or_all(unit.men) == unit.men) {
                sent.insert(&unit.name);
            }
            let ground = known_ground.get_or_insert_with(|| KnownGround::new(id, state, rules, &diplomacy));
            if let Some(start) = realm.station(unit)
                && let Ok(route) = MarchRoute::plan(start, march.stops(), unit.duty.is_levy(), ground, state)
                && route.hexes.len() > 1
            {
                plans.push(MarchPlan {
                    realm: realm.name.clone(),
                    unit: unit.name.clone(),
                    hexes: route.hexes,
                });
            }
        }
    }
    plans
}
