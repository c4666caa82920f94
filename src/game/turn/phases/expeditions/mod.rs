//! Runs the expeditions phase, in which attacks, parties, explorers and surveyors go out and report (X1 to X8).

mod active_expedition;
mod explore;
mod fight;
mod hirelings;

use crate::base::{Hex, RealmId};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::{Errand, Expedition};
use crate::game::turn::log::At;
use active_expedition::ActiveExpedition;

pub fn run(turn: &mut Turn) {
    let mut all = Vec::new();
    for realm in turn.state.realms.ids() {
        let expeditions = std::mem::take(&mut turn.agendas[realm].expeditions);
        all.extend(expeditions.into_iter().map(|expedition| (realm, expedition)));
    }
    all.sort_by_key(|(realm, expedition)| (expedition.errand.rank(), *realm, expedition.hex));
    for (realm, Expedition { source, hex, errand }) in all {
        let mut active =
            ActiveExpedition { turn, realm, hex, at: At::for_owner(realm).in_hex(hex).from(source) };
        match errand {
            Errand::Attack { feature, parties } => active.attack(feature, parties),
            Errand::Explore { party, stance } if active.can_set_out(&party) => active.explore(party, stance),
            Errand::Explore { .. } => {}
            Errand::HireExplorer => active.send_explorer(),
            Errand::Survey => active.send_surveyor(),
        }
    }
}

pub fn reveal(turn: &mut Turn, realm: RealmId, hex: Hex, at: At) {
    ActiveExpedition { turn, realm, hex, at }.reveal();
}

/// Runs only the attacks on a realm's own rebels, which meet nothing secret. A rehearsal uses this for its lucky run.
pub fn retake_only(turn: &mut Turn) {
    for agenda in turn.agendas.iter_mut() {
        agenda.expeditions.retain(|sent| matches!(sent.errand, Errand::Attack { feature: None, .. }));
    }
    run(turn);
}
