//! Runs the projects phase, in which building work goes on and funded research may succeed (B1, B2).

use crate::base::{Exact, RealmId};
use crate::game::dice::RollName;
use crate::game::state::{Progress, TopicProgress};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, EconomyNews, RollTarget};
use crate::game::turn::mechanics::consequences::{Cause, CauseKind};

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        build(turn, realm);
        research(turn, realm);
    }
}

/// Runs the building work without the research. A rehearsal uses this, since it needs no hidden roll.
pub fn build_only(turn: &mut Turn) {
    turn.state.realms.ids().for_each(|realm| build(turn, realm));
}

/// Does a month of work on each unfinished building, unless its hex is in rebellion (B1).
fn build(turn: &mut Turn, realm: RealmId) {
    for hex in turn.state.realms[realm].hexes.clone() {
        let at = At::for_owner(realm).in_hex(hex);
        let is_stopped = !turn.state.controls(realm, hex);
        // A When built may put up or pull down other buildings, so each is found afresh by its type.
        let begun = turn.state.map[hex].buildings.iter().filter(|building| building.months_left > 0);
        for kind in begun.map(|building| building.kind).collect::<Vec<_>>() {
            let buildings = &mut turn.state.map[hex].buildings;
            let Some(building) = buildings.iter_mut().find(|it| it.kind == kind && it.months_left > 0) else {
                continue;
            };
            building.months_left -= i64::from(!is_stopped);
            let months_left = building.months_left;
            let plan = &turn.rules.building_types[kind];
            if months_left == 0 && plan.is_only_a_road() {
                buildings.retain(|building| building.kind != kind);
            }
            turn.tell(at, EconomyNews::Building { kind, months_left, is_stopped });
            if months_left == 0 {
                turn.follow(realm, at, &Cause::named(&plan.name, CauseKind::Once), &plan.when_built);
            }
        }
    }
}

/// Rolls for the discovery of each topic that is fully funded (B2).
fn research(turn: &mut Turn, realm: RealmId) {
    let settings = &turn.rules.settings;
    let at = At::for_owner(realm);
    // A Reward may discover other topics, which adds rows, so each topic's row is found afresh.
    let funding = turn.state.realms[realm].research.iter().filter(|row| row.status == Progress::Funding);
    for id in funding.map(|row| row.topic).collect::<Vec<_>>() {
        let index = turn.state.realms[realm].research.partition_point(|row| row.topic < id);
        let TopicProgress { funded, status, .. } = turn.state.realms[realm].research[index];
        let topic = &turn.rules.topics[id];
        if status == Progress::Discovered || funded < topic.cost {
            continue;
        }
        let tenths = (Exact::from(funded - topic.cost) * 10 / topic.cost).floor();
        let chance = (settings.discovery_chance + settings.discovery_per_tenth.times(tenths)).capped();
        let target = RollTarget::Discovery { tenths, chance };
        if turn.happens(at, RollName::Discovery, topic.field.as_str(), target) {
            turn.state.realms[realm].research[index].status = Progress::Discovered;
            turn.tell(at, EconomyNews::Discovered(id));
            turn.follow(realm, at, &Cause::named(&topic.name, CauseKind::Once), &topic.reward);
        }
    }
}
