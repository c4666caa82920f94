//! Holds one expedition while it is in its hex, and records what it learns on the realm's Knowledge.

use crate::base::{Hex, Name, RealmId};
use crate::game::knowledge::glimpse;
use crate::game::state::{Attitude, Feature, Knowledge, Sighting};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::RollSubject;
use crate::game::turn::log::{At, ExpeditionNews, Party};

pub struct ActiveExpedition<'t, 'a> {
    pub turn: &'t mut Turn<'a>,
    pub realm: RealmId,
    pub hex: Hex,
    pub at: At,
}

impl ActiveExpedition<'_, '_> {
    /// Returns whether a party can still go, and logs why not. Since the order was given, its men may have been lost,
    /// or its levy may have gone home to a rebel hex (T2).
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

    /// Records that the hex has been explored, and returns the realm's report on it. An earlier survey still stands.
    pub fn note_visit(&mut self) -> &mut Knowledge {
        let report = self.look_at(None, Sighting::Explored);
        report.status = report.status.max(Sighting::Explored);
        report
    }

    /// Updates and returns the realm's report on the hex or on one of its features. A new report starts at `status`.
    fn look_at(&mut self, feature: Option<&Name>, status: Sighting) -> &mut Knowledge {
        let seen = glimpse(self.turn.state, self.turn.rules, self.hex, feature);
        let report = self.turn.state.realms[self.realm].report_mut(self.hex, feature, status);
        report.seen = seen;
        report
    }

    /// Records a feature as it is now, keeping what the realm knew before where that still holds.
    pub fn note(&mut self, name: &Name, seen: Sighting) {
        let Some(feature) = self.turn.state.map[self.hex].feature(name) else { return };
        let attitude = feature.attitude;
        let is_empty = feature.strength == 0;
        let report = self.look_at(Some(name), seen);
        report.attitude = Some(attitude);
        report.status = match report.status.max(seen) {
            Sighting::Cleared if !is_empty => seen.max(Sighting::Located),
            Sighting::Located | Sighting::InContact if is_empty && attitude == Attitude::Hostile => {
                Sighting::Cleared
            }
            status => status,
        };
    }
}
