//! Passes a hex from one realm to another, by a deal, by conquest or by a consequence (D4, W15, C).

use std::cmp::Reverse;

use crate::base::{Hex, Morale, RealmId, Stock};
use crate::game::knowledge::glimpse;
use crate::game::state::{ActiveEffect, Reason, Sighting, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, DealNews, SpoilsNews};

impl Turn<'_> {
    /// Gives a hex to the realm `to`, or to nobody, with its families, buildings and effects. The hex's levies and standing orders
    /// end. The old owner's units there go home, except those for which `stays` returns true.
    pub fn hand_over(
        &mut self,
        hex: Hex,
        to: Option<RealmId>,
        reason: fn(RealmId) -> Reason,
        stays: fn(&Unit) -> bool,
    ) {
        let Some(from) = self.state.map[hex].owner else { return };
        self.transfer(hex, from, to, reason);
        self.lost_hexes.push((from, hex));

        // Loyalty is to a ruler, so a Loyal hex becomes Stable. An Unstable or Rebellious hex stays so.
        let land = &mut self.state.map[hex];
        land.morale = land.morale.map(|morale| morale.max(Morale::Stable));
        land.good_months = 0;

        let old = &mut self.state.realms[from];
        let levies: Vec<_> = old.units.extract_if(.., |unit| unit.is_levy_of(hex)).collect();
        for unit in &mut old.units {
            if unit.hex.or(unit.home) == Some(hex) {
                unit.hex = (stays(unit) || old.capital.is_none() && unit.hex.is_some()).then_some(hex);
            }
            if unit.home == Some(hex) {
                unit.home = old.capital;
            }
        }
        let is_local = |active: &mut ActiveEffect| active.hex == Some(hex) && active.effect.can_be_local();
        let effects: Vec<_> = old.effects.extract_if(.., is_local).collect();
        if let Some(to) = to {
            self.state.realms[to].effects.extend(effects);
        }
        for levy in levies.into_iter().filter(|levy| levy.all_men() > 0) {
            self.tell(At::for_owner(from).in_hex(hex), DealNews::LevyStays(levy.name));
        }
    }

    /// Ends the events in a hex that its owner is about to lose, but for those that wait for the referee.
    pub fn end_events_in(&mut self, owner: RealmId, hex: Hex) {
        let events = &mut self.state.realms[owner].events;
        let mut ended: Vec<_> =
            events.extract_if(.., |it| it.hex == Some(hex) && !it.referee_decides).collect();
        ended.sort_by(|a, b| a.id.cmp(&b.id));
        for event in ended.iter().filter(|event| event.is_shown()) {
            self.tell(At::for_owner(owner).in_hex(hex), SpoilsNews::EventEnds(event.heading().clone()));
        }
    }

    /// Returns the hex with the most families, and of equals the one with the lowest number.
    pub fn most_populous(&self, hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
        hexes.min_by_key(|&hex| (Reverse(self.state.map[hex].families.get()), hex))
    }

    /// Returns the hex that gets whatever goes to a realm's capital. With no capital, that is its most populous hex.
    pub fn seat_of(&self, realm: RealmId) -> Option<Hex> {
        let realm = &self.state.realms[realm];
        realm.capital.or_else(|| self.most_populous(realm.hexes.iter().copied()))
    }

    /// Moves a realm's capital, or leaves it with none.
    pub fn move_capital(&mut self, realm: RealmId, capital: Option<Hex>) {
        let realm_state = &mut self.state.realms[realm];
        let old = std::mem::replace(&mut realm_state.capital, capital);
        // A unit with a blank Hex and Home stands in the capital, so its hex is written in to keep it from moving.
        realm_state.units.iter_mut().for_each(|unit| unit.hex = unit.hex.or(unit.home).or(old));
        self.tell(At::for_owner(realm), SpoilsNews::NewCapital(capital));
    }

    /// Takes the price of a hex that a realm gains by a deal or by conquest (O10).
    pub fn pay_for_land(&mut self, realm: RealmId, hex: Hex, price: i64) {
        let makes_up = self.state.realms[realm].hexes_lost > 0;
        self.state.realms[realm].make_up_a_hex();
        if price > 0 || makes_up {
            self.post(realm, Some(hex), Stock::Gold, -price, Reason::LandPrice);
            self.tell(At::for_owner(realm).in_hex(hex), DealNews::LandPaid(price));
        }
    }

    /// Changes a hex's owner from `realm` to `to`. The old owner's Knowledge keeps what was in plain view there
    /// beforehand, and who owns the hex now.
    fn transfer(&mut self, hex: Hex, realm: RealmId, to: Option<RealmId>, reason: fn(RealmId) -> Reason) {
        let land = &self.state.map[hex];
        let in_view = land.features.iter().filter(|feature| land.is_in_plain_view(feature, realm));
        let features: Vec<_> = in_view
            .filter_map(|feature| Some((feature.clone(), self.state.sighting(realm, land, feature)?)))
            .collect();
        let values = land.values;
        match to {
            Some(to) => self.ledger.transfer(self.state, hex, to, reason),
            None => self.ledger.release(self.state, hex),
        }
        let seen = glimpse(self.state, self.rules, hex, None);
        let report = self.state.realms[realm].report_mut(hex, None, Sighting::Surveyed);
        report.status = Sighting::Surveyed;
        report.values = values;
        report.seen = seen;
        for (feature, status) in features {
            let seen = glimpse(self.state, self.rules, hex, Some(&feature.name));
            let report = self.state.realms[realm].report_mut(hex, Some(&feature.name), status);
            report.status = status;
            report.attitude = Some(feature.attitude);
            report.seen = seen;
        }
    }
}
