//! All that a month reads and changes.

use super::land::{Feature, Land, Map};
use super::letter::Letter;
use super::offer::StandingOffer;
use super::realm::{Realm, Sighting};
use super::steward::Stewardship;
use super::unit::Unit;
use super::voyage::{Corporation, Voyage};
use super::war::{Manoeuvre, Relation, Wish};
use crate::base::{
    Calendar, CorporationId, Exact, Hex, HexGrid, List, Month, Morale, Name, Owner, RealmId, VoyageId,
};
use crate::game::rules::Settings;

#[derive(Clone, Debug, Default)]
pub struct State {
    /// The month to be resolved next.
    pub month: Month,
    pub calendar: Calendar,
    pub grid: HexGrid,
    pub map: Map,
    pub realms: List<RealmId, Realm>,
    pub corporations: List<CorporationId, Corporation>,
    pub voyages: List<VoyageId, Voyage>,
    /// Sorted by their key.
    pub offers: Vec<StandingOffer>,
    pub letters: Vec<Letter>,
    /// Sorted by their key.
    pub relations: Vec<Relation>,
    /// The rows of Relations that are towards a corporation (R3). Sorted by their key.
    pub charters: Vec<Relation<CorporationId>>,
    pub manoeuvres: Vec<Manoeuvre>,
}

impl State {
    /// A copy to play ahead on, without the hexes that nobody owns, names or has dealings with: no month
    /// to come can reach those, and they are most of a large map.
    pub fn in_play(&self, in_orders: Vec<Hex>) -> Self {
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

    /// "March 1247".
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

    /// The realm's hexes, Rebellious ones included, by hex number.
    pub fn owned(&self, realm: RealmId) -> impl Iterator<Item = &Land> {
        self.realms[realm].hexes.iter().map(|&hex| &self.map[hex])
    }

    /// Its hexes that are not Rebellious (G6).
    pub fn controlled(&self, realm: RealmId) -> impl Iterator<Item = &Land> {
        self.owned(realm).filter(|land| land.morale != Some(Morale::Rebellious))
    }

    pub fn controlled_hexes(&self, realm: RealmId) -> Vec<Hex> {
        self.controlled(realm).map(|land| land.hex).collect()
    }

    pub fn hexes_feeling(&self, realm: RealmId, morale: Morale) -> i64 {
        self.owned(realm).filter(|land| land.morale == Some(morale)).count() as i64
    }

    pub fn controls(&self, realm: RealmId, hex: Hex) -> bool {
        self.map.get(hex).is_some_and(|land| land.controller() == Some(realm))
    }

    /// None for a hex that nobody owns, or that is not on the map.
    pub fn owner_of(&self, hex: Hex) -> Option<RealmId> {
        self.map.get(hex)?.owner
    }

    /// Whether the unit stands in its realm's own land (W7), as all do with War off.
    pub fn is_in_own_land(&self, realm: RealmId, unit: &Unit, settings: &Settings) -> bool {
        !settings.war || self.realms[realm].station(unit).is_none_or(|hex| self.owner_of(hex) == Some(realm))
    }

    pub fn has_troops_abroad(&self, settings: &Settings) -> bool {
        self.realms
            .entries()
            .any(|(id, realm)| realm.units.iter().any(|unit| !self.is_in_own_land(id, unit, settings)))
    }

    pub fn relation(&self, realm: RealmId, towards: RealmId) -> Option<&Relation> {
        let place = self.relations.binary_search_by_key(&(realm, towards), Relation::key);
        place.ok().map(|place| &self.relations[place])
    }

    /// Whether the realm wishes Alliance with the corporation, and so lets its ships call (R3).
    pub fn has_charter(&self, corporation: CorporationId, from: RealmId) -> bool {
        self.charters.iter().any(|it| it.key() == (from, corporation) && it.last_word() == Wish::Alliance)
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

    /// How many more families its controlled hexes can take (N4).
    pub fn room(&self, realm: RealmId, settings: &Settings) -> i64 {
        self.controlled(realm).map(|land| Exact::from(land.room(settings))).sum::<Exact>().floor()
    }

    /// The month in which its Next wish takes effect (W2).
    pub fn next_wish_from(&self, relation: &Relation, settings: &Settings) -> Month {
        self.calendar.later(self.month, relation.months_left.unwrap_or(settings.months_of_warning).max(1))
    }

    pub fn wish(&self, realm: RealmId, towards: RealmId) -> Wish {
        self.relation(realm, towards).map_or(Wish::Peace, |relation| relation.wish)
    }

    /// Its neighbours that are on the map.
    pub fn around(&self, hex: Hex) -> impl Iterator<Item = &Land> {
        self.grid.neighbours(hex).filter_map(|next| self.map.get(next))
    }

    /// Whether the hex is next to one that the realm controls.
    pub fn borders(&self, realm: RealmId, hex: Hex) -> bool {
        self.grid.neighbours(hex).any(|next| self.controls(realm, next))
    }

    /// Whether a hex that `from` controls is within `range` of one that `to` owns (D4). Whether that one is in
    /// rebellion is not the sender's to learn.
    pub fn is_within(&self, range: i64, from: RealmId, to: RealmId) -> bool {
        let is_near =
            |hex| self.realms[to].hexes.iter().any(|&other| self.grid.distance(hex, other) <= range);
        self.controlled(from).any(|land| is_near(land.hex))
    }

    /// Those that `from` has made to `to`, and that its player has been shown.
    pub fn offers_shown(&self, from: RealmId, to: RealmId) -> impl Iterator<Item = &StandingOffer> {
        let first = self.offers.partition_point(|offer| (offer.from, offer.to) < (from, to));
        let between =
            self.offers[first..].iter().take_while(move |offer| (offer.from, offer.to) == (from, to));
        between.filter(|offer| offer.is_shown)
    }

    /// What the realm knows of a feature. It needs no report of an Obvious one at home.
    pub fn sighting(&self, realm: RealmId, land: &Land, feature: &Feature) -> Option<Sighting> {
        let reported = self.realms[realm].report(land.hex, Some(&feature.name)).map(|known| known.status);
        let is_in_plain_view = land.is_in_plain_view(feature, realm);
        let has_come_back = |status: &Sighting| *status == Sighting::Cleared && feature.strength > 0;
        let reported = reported.filter(|status| !(is_in_plain_view && has_come_back(status)));
        reported.max(is_in_plain_view.then_some(Sighting::Located))
    }
}
