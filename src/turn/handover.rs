//! D4. A hex passes from one realm to another.

use super::log::{At, DealNews};
use super::under_way::Turn;
use crate::base::{Hex, Morale, RealmId};
use crate::knowledge::glimpse;
use crate::state::{Reason, Sighting};

impl Turn<'_> {
    /// Its families, buildings and effects go with it. Its levies and the standing orders for it end.
    pub(super) fn hand_over(&mut self, hex: Hex, to: RealmId) {
        let Some(from) = self.state.map[hex].owner else { return };
        self.remember(from, hex, |turn| turn.ledger.transfer(turn.state, hex, to, Reason::DealWith));
        self.lost_hexes.push((from, hex));

        // Loyalty is to a ruler, and has to be earned again. Unrest stays.
        let land = &mut self.state.map[hex];
        land.morale = land.morale.max(Some(Morale::Stable));
        land.good_months = 0;

        let old = &mut self.state.realms[from];
        let levies: Vec<_> = old.units.extract_if(.., |unit| unit.is_levy_of(hex)).collect();
        old.units.iter_mut().filter(|unit| unit.home == Some(hex)).for_each(|unit| unit.home = old.capital);
        let effects: Vec<_> = old
            .effects
            .extract_if(.., |active| active.hex == Some(hex) && active.effect.can_be_local())
            .collect();
        self.state.realms[to].effects.extend(effects);
        for levy in levies {
            self.tell(At::of(from).in_hex(hex), DealNews::LevyStays(levy.name));
        }
    }

    /// The old ruler goes on knowing what was in plain view there before `parting`, and whose it then became.
    fn remember(&mut self, realm: RealmId, hex: Hex, parting: impl FnOnce(&mut Self)) {
        let land = &self.state.map[hex];
        let in_view = land.features.iter().filter(|feature| land.is_in_plain_view(feature, realm));
        let features: Vec<_> = in_view
            .filter_map(|feature| Some((feature.clone(), self.state.sighting(realm, land, feature)?)))
            .collect();
        let values = land.values;
        parting(self);
        let seen = glimpse(self.state, self.rules, hex, None);
        let report = self.state.realms[realm].report_mut(hex, None, Sighting::Surveyed);
        (report.status, report.values, report.seen) = (Sighting::Surveyed, values, seen);
        for (feature, status) in features {
            let seen = glimpse(self.state, self.rules, hex, Some(&feature.name));
            let report = self.state.realms[realm].report_mut(hex, Some(&feature.name), status);
            (report.status, report.attitude, report.seen) = (status, Some(feature.attitude), seen);
        }
    }
}
