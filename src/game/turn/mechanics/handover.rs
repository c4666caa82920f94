//! Passes a hex from one realm to another, by a deal or by conquest (D4, W15).

use crate::base::{Hex, Morale, RealmId};
use crate::game::knowledge::glimpse;
use crate::game::state::{Reason, Sighting, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, DealNews};

impl Turn<'_> {
    /// Gives a hex to the realm `to`, with its families, buildings and effects. The hex's levies and standing orders
    /// end. The old owner's units there go home, except those for which `stays` returns true.
    pub fn hand_over(
        &mut self,
        hex: Hex,
        to: RealmId,
        reason: fn(RealmId) -> Reason,
        stays: fn(&Unit) -> bool,
    ) {
        let Some(from) = self.state.map[hex].owner else { return };
        self.remember(from, hex, |turn| turn.ledger.transfer(turn.state, hex, to, reason));
        self.lost_hexes.push((from, hex));

        // Loyalty is to a ruler, so a Loyal hex becomes Stable. An Unstable or Rebellious hex stays so.
        let land = &mut self.state.map[hex];
        land.morale = land.morale.max(Some(Morale::Stable));
        land.good_months = 0;

        let old = &mut self.state.realms[from];
        let levies: Vec<_> = old.units.extract_if(.., |unit| unit.is_levy_of(hex)).collect();
        for unit in &mut old.units {
            if unit.hex.or(unit.home) == Some(hex) {
                unit.hex = Some(hex).filter(|_| stays(unit) || old.capital.is_none() && unit.hex.is_some());
            }
            if unit.home == Some(hex) {
                unit.home = old.capital;
            }
        }
        let effects: Vec<_> = old
            .effects
            .extract_if(.., |active| active.hex == Some(hex) && active.effect.can_be_local())
            .collect();
        self.state.realms[to].effects.extend(effects);
        for levy in levies.into_iter().filter(|levy| levy.all_men() > 0) {
            self.tell(At::for_owner(from).in_hex(hex), DealNews::LevyStays(levy.name));
        }
    }

    /// Runs `parting`, which takes the hex from `realm`, and records on the realm's Knowledge what was in plain view
    /// there beforehand and who owns the hex afterwards.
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
