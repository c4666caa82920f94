//! One expedition in its hex, and what it writes down.

use crate::base::{Hex, Name, RealmId};
use crate::game::knowledge::glimpse;
use crate::game::state::{Attitude, Feature, Knowledge, Sighting};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::RollSubject;
use crate::game::turn::log::{At, ExpeditionNews, Party};

pub struct Venture<'t, 'a> {
    pub turn: &'t mut Turn<'a>,
    pub realm: RealmId,
    pub hex: Hex,
    pub at: At,
}

impl Venture<'_, '_> {
    /// A levy may have gone home to its rebel hex since the order was given (T2), or the men been lost.
    pub fn can_set_out(&mut self, party: &Party) -> bool {
        let news = match self.turn.state.realms[self.realm].unit(&party.unit) {
            None => ExpeditionNews::NeverSetsOut(party.unit.clone()),
            Some(_) if party.men == 0 => ExpeditionNews::NoMenLeft(party.unit.clone()),
            Some(_) => return true,
        };
        self.turn.tell(self.at, news);
        false
    }

    pub fn features(&self) -> Vec<Feature> {
        self.turn.state.map[self.hex].features.clone()
    }

    pub fn subject(&self, name: &Name) -> RollSubject {
        self.turn.subject_in(self.hex, name)
    }

    /// Someone has been there; a survey already made still stands.
    pub fn note_visit(&mut self) -> &mut Knowledge {
        let report = self.look_at(None, Sighting::Explored);
        report.status = report.status.max(Sighting::Explored);
        report
    }

    /// The realm's report on the hex or a feature, begun at `status` if there is none, as it looks today.
    fn look_at(&mut self, feature: Option<&Name>, status: Sighting) -> &mut Knowledge {
        let seen = glimpse(self.turn.state, self.turn.rules, self.hex, feature);
        let report = self.turn.state.realms[self.realm].report_mut(self.hex, feature, status);
        report.seen = seen;
        report
    }

    /// Writes down a feature as it is now, keeping what was known before where it still holds.
    pub fn note(&mut self, name: &Name, seen: Sighting) -> Sighting {
        let Some(feature) = self.turn.state.map[self.hex].feature(name) else { return seen };
        let (attitude, is_empty) = (feature.attitude, feature.strength == 0);
        let report = self.look_at(Some(name), seen);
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
}
