//! [`State`] holds everything that resolving a month reads and changes, apart from the rules and the orders.

use super::land::{Feature, Land, Map};
use super::letter::Letter;
use super::offer::StandingOffer;
use super::realm::{Knowledge, Realm, Sighting};
use super::steward::Stewardship;
use super::unit::Unit;
use super::voyage::{Corporation, Voyage};
use super::war::{Manoeuvre, Relation, Wish};
use crate::base::{
    Calendar, CorporationId, Hex, HexGrid, List, MOST, Month, Morale, Name, Owner, RealmId, VoyageId,
};
use crate::game::rules::Settings;

/// The realms, the map and the voyages as a month begins. Resolving the month changes it in place.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The month that is to be resolved next.
    pub month: Month,
    pub calendar: Calendar,
    pub grid: HexGrid,
    pub map: Map,
    pub realms: List<RealmId, Realm>,
    pub corporations: List<CorporationId, Corporation>,
    pub voyages: List<VoyageId, Voyage>,
    /// The offers that stand, sorted by [`StandingOffer::key`].
    pub offers: Vec<StandingOffer>,
    pub letters: Vec<Letter>,
    /// The wishes of realms towards other realms, sorted by [`Relation::key`].
    pub relations: Vec<Relation>,
    /// The wishes of realms towards corporations (R3), sorted by [`Relation::key`].
    pub charters: Vec<Relation<CorporationId>>,
    pub manoeuvres: Vec<Manoeuvre>,
}

impl State {
    /// Returns a copy for playing ahead, without the hexes that nobody owns, names or deals with. No coming month can
    /// reach those hexes, and they are most of a large map. `in_orders` lists the hexes that the orders name.
    pub fn without_unreachable_hexes(&self, in_orders: Vec<Hex>) -> Self {
        let mut hexes = in_orders;
        hexes.extend(self.voyages.iter().filter_map(|voyage| voyage.hex));
        hexes.extend(self.offers.iter().flat_map(StandingOffer::hexes));
        for realm in self.realms.iter() {
            hexes.extend(&realm.hexes);
            hexes.extend(realm.events.iter().filter_map(|event| event.hex));
        }
        let held = self.realms.iter().flat_map(|realm| &realm.knowledge);
        let contacts = held.filter(|known| known.status == Sighting::InContact).map(|known| known.hex);
        let lairs =
            hexes.iter().flat_map(|&hex| self.around(hex)).filter(|land| land.threats().next().is_some());
        hexes.extend(lairs.map(|land| land.hex).chain(contacts).collect::<Vec<_>>());
        hexes.sort();
        hexes.dedup();
        Self {
            month: self.month,
            calendar: self.calendar.clone(),
            grid: self.grid,
            map: self.map.part(hexes.into_iter().filter_map(|hex| self.map.get(hex).cloned()).collect()),
            realms: self.realms.clone(),
            corporations: self.corporations.clone(),
            voyages: self.voyages.clone(),
            offers: self.offers.clone(),
            letters: Vec::new(),
            relations: self.relations.clone(),
            charters: self.charters.clone(),
            manoeuvres: Vec::new(),
        }
    }

    /// Returns the name of the month that is to be resolved, such as "March 1247".
    pub fn month_in_words(&self) -> String {
        self.calendar.in_words(self.month)
    }

    pub fn next_month(&self) -> Month {
        self.calendar.next(self.month)
    }

    pub fn name_of(&self, owner: Owner) -> &Name {
        match owner {
            Owner::Realm(realm) => &self.realms[realm].name,
            Owner::Corporation(corporation) => &self.corporations[corporation].name,
        }
    }

    /// Returns the realm's hexes in order of number, including the Rebellious ones.
    pub fn owned(&self, realm: RealmId) -> impl Iterator<Item = &Land> {
        self.realms[realm].hexes.iter().map(|&hex| &self.map[hex])
    }

    /// Returns the realm's hexes that are not Rebellious (G6).
    pub fn controlled(&self, realm: RealmId) -> impl Iterator<Item = &Land> {
        self.owned(realm).filter(|land| land.morale != Some(Morale::Rebellious))
    }

    pub fn controlled_hexes(&self, realm: RealmId) -> Vec<Hex> {
        self.controlled(realm).map(|land| land.hex).collect()
    }

    pub fn hexes_with_morale(&self, realm: RealmId, morale: Morale) -> i64 {
        self.owned(realm).filter(|land| land.morale == Some(morale)).count() as i64
    }

    pub fn controls(&self, realm: RealmId, hex: Hex) -> bool {
        self.map.get(hex).is_some_and(|land| land.controller() == Some(realm))
    }

    /// Returns the hex's owner, or `None` if the hex is unowned or is not on the map.
    pub fn owner_of(&self, hex: Hex) -> Option<RealmId> {
        self.map.get(hex)?.owner
    }

    /// Returns whether the unit stands in its realm's own land (W7). Every unit does if the War setting is off.
    pub fn is_in_own_land(&self, realm: RealmId, unit: &Unit, settings: &Settings) -> bool {
        !settings.war || self.realms[realm].station(unit).is_none_or(|hex| self.owner_of(hex) == Some(realm))
    }

    pub fn has_troops_abroad(&self, settings: &Settings) -> bool {
        let is_abroad = |id, unit| !self.is_in_own_land(id, unit, settings);
        self.realms.entries().any(|(id, realm)| realm.units.iter().any(|unit| is_abroad(id, unit)))
    }

    pub fn relation(&self, realm: RealmId, towards: RealmId) -> Option<&Relation> {
        let place = self.relations.binary_search_by_key(&(realm, towards), Relation::key);
        place.ok().map(|place| &self.relations[place])
    }

    /// Returns whether the realm wishes Alliance with the corporation, and so lets the corporation's ships call (R3).
    pub fn has_charter(&self, corporation: CorporationId, from: RealmId) -> bool {
        self.charters.iter().any(|it| it.key() == (from, corporation) && it.eventual_wish() == Wish::Alliance)
    }

    pub fn stewardship(&self, owner: Owner) -> Stewardship {
        match owner {
            Owner::Realm(realm) => self.realms[realm].stewardship,
            Owner::Corporation(corporation) => self.corporations[corporation].stewardship,
        }
    }

    pub fn stewardship_mut(&mut self, owner: Owner) -> &mut Stewardship {
        match owner {
            Owner::Realm(realm) => &mut self.realms[realm].stewardship,
            Owner::Corporation(corporation) => &mut self.corporations[corporation].stewardship,
        }
    }

    /// Returns how many more families fit in the hexes that the realm controls (N4).
    pub fn room(&self, realm: RealmId, settings: &Settings) -> i64 {
        self.controlled(realm).map(|land| land.room(settings)).fold(0, i64::saturating_add).min(MOST)
    }

    /// Returns the month in which the relation's Next wish takes effect (W2).
    pub fn next_wish_from(&self, relation: &Relation, settings: &Settings) -> Month {
        self.calendar.later(self.month, relation.months_left.unwrap_or(settings.months_of_warning).max(1))
    }

    pub fn wish(&self, realm: RealmId, towards: RealmId) -> Wish {
        self.relation(realm, towards).map_or(Wish::Peace, |relation| relation.wish)
    }

    /// Returns those of the hex's six neighbours that are on the map.
    pub fn around(&self, hex: Hex) -> impl Iterator<Item = &Land> {
        self.grid.neighbours(hex).filter_map(|next| self.map.get(next))
    }

    /// Returns whether the hex is at most `range` from one that the realm controls.
    pub fn is_near(&self, realm: RealmId, hex: Hex, range: i64) -> bool {
        self.controlled(realm).any(|land| self.grid.distance(land.hex, hex) <= range)
    }

    /// Returns a threat in the hex that the realm knows of, which keeps it from settling there (O2).
    pub fn known_threat(&self, realm: RealmId, hex: Hex) -> Option<&Feature> {
        let is_known = |it: &&Feature| {
            self.realms[realm].report(hex, Some(&it.name)).is_some_and(Knowledge::is_of_a_threat)
        };
        self.map[hex].threats().find(is_known)
    }

    /// Returns whether the hex is next to one that the realm controls.
    pub fn borders(&self, realm: RealmId, hex: Hex) -> bool {
        self.grid.neighbours(hex).any(|next| self.controls(realm, next))
    }

    /// Returns whether a hex that `from` controls is within `range` of one that `to` owns (D4). Rebellious hexes of
    /// `to` count, so that the sender can't learn of a rebellion from a refusal.
    pub fn is_within(&self, range: i64, from: RealmId, to: RealmId) -> bool {
        let is_near =
            |hex| self.realms[to].hexes.iter().any(|&other| self.grid.distance(hex, other) <= range);
        self.controlled(from).any(|land| is_near(land.hex))
    }

    /// Returns the offers from `from` to `to` that have already been shown in a report.
    pub fn offers_shown(&self, from: RealmId, to: RealmId) -> impl Iterator<Item = &StandingOffer> {
        let first = self.offers.partition_point(|offer| (offer.from, offer.to) < (from, to));
        let between =
            self.offers[first..].iter().take_while(move |offer| (offer.from, offer.to) == (from, to));
        between.filter(|offer| offer.is_shown)
    }

    /// Returns how well the realm knows a feature. An Obvious feature in its own hex is Located without a report.
    pub fn sighting(&self, realm: RealmId, land: &Land, feature: &Feature) -> Option<Sighting> {
        let reported = self.realms[realm].report(land.hex, Some(&feature.name)).map(|known| known.status);
        let is_in_plain_view = land.is_in_plain_view(feature, realm);
        let has_come_back = |status: &Sighting| *status == Sighting::Cleared && feature.strength > 0;
        let reported = reported.filter(|status| !(is_in_plain_view && has_come_back(status)));
        reported.max(is_in_plain_view.then_some(Sighting::Located))
    }
}
