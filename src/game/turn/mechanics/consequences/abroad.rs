//! Applies `they` and `reveal`. Both finish at the end of the phase, so that the order of realms never matters.

use super::cause::{Cause, CauseKind};
use super::step_context::StepContext;
use crate::base::{Hex, Name, RealmId};
use crate::game::rules::Step;
use crate::game::state::{NewsKind, Sighting};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{ConsequenceNews, HexForces, StepResult};
use crate::game::turn::phases::expeditions;

/// The title that a hex's owner is told in place of the real cause of a `they` consequence.
const UNSEEN: &str = "By unknown hands";

/// A `they` consequence that waits to be applied to the realm `on` at the end of the phase.
pub(super) struct DeferredStep {
    pub on: RealmId,
    pub cause: Cause,
    pub step: Step,
}

struct Revealed(RealmId, Hex, Cause);

impl StepContext<'_, '_> {
    /// Sets a `they` step aside for the hex's owner. Returns true if the owner is this very realm, in which case the
    /// caller applies the step at once.
    pub(super) fn pass_to_owner(&mut self) -> bool {
        match self.at.hex.and_then(|hex| self.turn.state.map[hex].owner) {
            Some(owner) if owner == self.realm => return true,
            Some(on) => {
                let title = Name::new(UNSEEN);
                let cause = Cause { title, manner: CauseKind::Unseen, unit: None, ..self.cause.clone() };
                self.tell(StepResult::Turned { on, words: self.step.words.clone() });
                self.turn.gathered.push(self.at, DeferredStep { on, cause, step: self.step.clone() });
            }
            None => self.tell(StepResult::NobodyThere(self.step.words.clone())),
        }
        false
    }

    /// Reveals the hex's land at once, so that a Claim can follow. Its buildings and troops wait for the phase's end.
    pub(super) fn reveal(&mut self) {
        match self.at.hex {
            Some(hex) => {
                expeditions::reveal(self.turn, self.realm, hex, self.at);
                self.turn.gathered.push(self.at, Revealed(self.realm, hex, self.cause.clone()));
            }
            None => self.tell(StepResult::NobodyThere(self.step.words.clone())),
        }
    }
}

/// Reports the buildings and the owner's troops in each hex that was revealed during this phase.
pub(super) fn report_revealed_hexes(turn: &mut Turn) {
    for (at, Revealed(realm, hex, cause)) in turn.gathered.take() {
        let state = &*turn.state;
        let land = &state.map[hex];
        let buildings = land.buildings.iter().map(|it| (it.kind, it.months_left == 0)).collect();
        let holder = land.owner.map(|owner| &state.realms[owner]);
        let quartered = holder.into_iter().flat_map(|holder| {
            holder.units.iter().filter(move |unit| unit.men > 0 && holder.station(unit) == Some(hex))
        });
        let forces = HexForces::new(buildings, quartered.map(|unit| (unit.kind, unit.men)));
        let seen = format!("In {}: {}.", state.month_in_words(), forces.tell(turn.rules));
        turn.state.realms[realm].report_mut(hex, None, Sighting::Surveyed).seen.description = seen.into();
        turn.agendas[realm].scouted.push(hex);
        let news = ConsequenceNews {
            title: cause.title,
            news_kind: NewsKind::Report,
            what: StepResult::Muster(forces),
        };
        turn.tell(at.in_hex(hex), news);
    }
}
