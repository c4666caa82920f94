//! X. Expeditions go out and report.

mod explore;
mod fight;
mod hirelings;

use crate::base::{Hex, Name, RealmId};
use crate::state::{Attitude, Feature, OrderKind, Sighting};
use super::{Turn};
use super::agenda::{Errand, Expedition, Party};
use super::log::{At, ExpeditionNews};

/// X8: a threat can be cleared and its hex surveyed in one month.
const ORDER: [OrderKind; 4] =
    [OrderKind::Attack, OrderKind::Explore, OrderKind::HireExplorer, OrderKind::Survey];

pub fn run(turn: &mut Turn) {
    let mut all = Vec::new();
    for realm in turn.state.realms.ids() {
        all.extend(
            std::mem::take(&mut turn.agendas[realm].expeditions)
                .into_iter()
                .map(|expedition| (realm, expedition)),
        );
    }
    all.sort_by_key(|(realm, expedition)| {
        (ORDER.iter().position(|&kind| kind == expedition.errand.order()), *realm, expedition.hex)
    });
    for (realm, Expedition { source, hex, errand }) in all {
        let mut venture = Venture { turn, realm, hex, at: At::of(realm).in_hex(hex).from(source) };
        match errand {
            Errand::Attack { feature, parties } => venture.attack(feature, parties),
            Errand::Explore { party, stance } if venture.can_set_out(&party) => {
                venture.explore(party, stance)
            }
            Errand::Explore { .. } => {}
            Errand::HireExplorer => venture.send_explorer(),
            Errand::Survey => venture.send_surveyor(),
        }
    }
}

/// The part of the phase that meets nothing secret.
pub fn retake_only(turn: &mut Turn) {
    for agenda in turn.agendas.iter_mut() {
        agenda.expeditions.retain(|sent| matches!(sent.errand, Errand::Attack { feature: None, .. }));
    }
    run(turn);
}

/// One expedition in its hex.
struct Venture<'t, 'a> {
    turn: &'t mut Turn<'a>,
    realm: RealmId,
    hex: Hex,
    at: At,
}

impl Venture<'_, '_> {
    /// A levy may have gone home to its rebel hex since the order was given (T2).
    fn can_set_out(&mut self, party: &Party) -> bool {
        let is_there = self.turn.state.realms[self.realm].unit(&party.unit).is_some();
        if !is_there {
            self.turn.tell(self.at, ExpeditionNews::NeverSetsOut(party.unit.clone()));
        }
        is_there
    }

    fn features(&self) -> Vec<Feature> {
        self.turn.state.map[self.hex].features.clone()
    }

    fn subject(&self, name: &Name) -> String {
        self.turn.label_with(self.hex, name)
    }

    /// Someone has been there; a survey already made still stands.
    fn note_visit(&mut self) {
        self.turn.state.realms[self.realm].report_mut(self.hex, None, Sighting::Explored);
    }

    /// Writes down a feature as it is now, keeping what was known before where it still holds.
    fn note(&mut self, name: &Name, seen: Sighting) -> Sighting {
        let Some(feature) = self.turn.state.map[self.hex].feature(name) else { return seen };
        let (attitude, is_empty) = (feature.attitude, feature.strength == 0);
        let report = self.turn.state.realms[self.realm].report_mut(self.hex, Some(name), seen);
        report.attitude = Some(attitude);
        report.status = match report.status.max(seen) {
            Sighting::Cleared if !is_empty => seen.max(Sighting::Located),
            Sighting::Located | Sighting::InContact if is_empty && attitude == Attitude::Hostile => {
                Sighting::Cleared
            }
            status => status,
        };
        report.status
    }

    fn clear(&mut self, name: &Name) {
        let features = self.turn.state.map[self.hex].features.iter_mut();
        features.filter(|feature| feature.name == *name).for_each(|feature| feature.strength = 0);
    }
}
