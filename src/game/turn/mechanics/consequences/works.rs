//! Applies the consequences that give or take a building, a road or a discovery.

use super::cause::{Cause, CauseKind};
use super::step_context::StepContext;
use crate::base::{BuildingTypeId, Course, Hex, Name, RealmId};
use crate::game::rules::Consequences;
use crate::game::state::{Building, Progress, TopicProgress};
use crate::game::turn::log::{At, EconomyNews, StepResult};

/// The When built or Reward of something that a consequence has given, which is followed as the phase ends. A topic is
/// discovered only once, and a building sets off its When built once a month, so no chain of these can loop.
pub(super) struct SetOff {
    pub realm: RealmId,
    pub cause: Cause,
    pub consequences: Consequences,
}

impl StepContext<'_, '_> {
    fn set_off(&mut self, at: At, title: &Name, consequences: &Consequences) {
        let cause = Cause::named(title, CauseKind::Once);
        self.turn.gathered.push(at, SetOff { realm: self.realm, cause, consequences: consequences.clone() });
    }

    fn tell_no_change(&mut self, hex: Option<Hex>) {
        self.tell_at(At { hex, ..self.at }, StepResult::NoChange(self.step.words.clone()));
    }

    /// Puts up a finished building, or finishes one that is being built.
    pub(super) fn gain_building(&mut self, kind: BuildingTypeId) {
        let Some(hex) = self.own_hex() else { return };
        let plan = &self.turn.rules.building_types[kind];
        let buildings = &mut self.turn.state.map[hex].buildings;
        match buildings.binary_search_by_key(&kind, |building| building.kind) {
            Ok(place) if buildings[place].months_left == 0 => return self.tell_no_change(Some(hex)),
            Ok(place) => buildings[place].months_left = 0,
            Err(place) => {
                buildings.insert(place, Building { kind, hp: Some(plan.hp), ..Building::default() })
            }
        }
        buildings.retain(|building| building.kind != kind || !plan.is_only_a_road());
        let at = self.at.in_hex(hex);
        self.tell_at(at, StepResult::Building { gains: true, kind });
        if self.turn.buildings_gained.insert((hex, kind)) {
            self.set_off(at, &plan.name, &plan.when_built);
        }
    }

    /// Pulls a building down. With no hex, it is the one in the capital, or else the first by hex number.
    pub(super) fn lose_building(&mut self, kind: BuildingTypeId) {
        let state = &*self.turn.state;
        let has_it = |hex: &Hex| state.map[*hex].buildings.iter().any(|building| building.kind == kind);
        let realm = &state.realms[self.realm];
        let hex = match self.at.hex {
            Some(_) => self.own_hex(),
            None => {
                realm.capital.into_iter().chain(realm.hexes.iter().copied()).find(has_it).or(realm.capital)
            }
        };
        let Some(hex) = hex else { return };
        let buildings = &mut self.turn.state.map[hex].buildings;
        match buildings.binary_search_by_key(&kind, |building| building.kind) {
            Ok(place) => {
                buildings.remove(place);
                self.tell_at(self.at.in_hex(hex), StepResult::Building { gains: false, kind });
            }
            Err(_) => self.tell_no_change(Some(hex)),
        }
    }

    /// Lays a road or takes one up, in one of the realm's hexes or in one that nobody owns.
    pub(super) fn shift_road(&mut self, gains: bool) {
        let wild = self.at.hex.filter(|&hex| self.turn.state.map[hex].owner.is_none());
        let Some(hex) = wild.or_else(|| self.own_hex()) else { return };
        let land = &mut self.turn.state.map[hex];
        if land.ways.road.is_there() == gains {
            return self.tell_no_change(Some(hex));
        } else if gains && self.turn.rules.terrain[land.terrain].is_water {
            return self.tell_at(self.at.in_hex(hex), StepResult::Water(self.step.words.clone()));
        }
        land.ways.road = if gains { Course::ANY } else { Course::NONE };
        self.tell_at(self.at.in_hex(hex), StepResult::Road { gains });
    }

    pub(super) fn discover(&mut self, name: &Name) {
        // In a player's world the name is blank, as the names of its dummy topics are.
        if name.key().is_empty() {
            return;
        }
        let Some(id) = self.turn.rules.topic_called(name) else { return };
        let research = &mut self.turn.state.realms[self.realm].research;
        let place = research.binary_search_by_key(&id, |row| row.topic).unwrap_or_else(|place| {
            research.insert(place, TopicProgress { topic: id, ..TopicProgress::default() });
            place
        });
        if std::mem::replace(&mut research[place].status, Progress::Discovered) == Progress::Discovered {
            return self.tell_no_change(None);
        }
        let at = At { hex: None, ..self.at };
        let topic = &self.turn.rules.topics[id];
        self.turn.tell(at, EconomyNews::Discovered(id));
        self.set_off(at, &topic.name, &topic.reward);
    }
}
