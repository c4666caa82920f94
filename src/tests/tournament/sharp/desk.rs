//! One script's month while it is being decided: what its player knows, the orders so far, and what they leave.

use crate::base::{CorporationId, Hex, Name, RealmId, TroopTypeId};
use crate::game::knowledge::KnownWorld;
use crate::game::state::{Diplomacy, Land, Purchase, Realm};
use crate::game::turn::Action;
use crate::game::turn::orders::{Recruit, Route};

pub struct Desk<'a> {
    pub known: &'a KnownWorld,
    pub id: RealmId,
    pub realm: &'a Realm,
    pub orders: Vec<Action>,
    pub routes: Vec<(CorporationId, Route)>,
    pub purchases: Vec<(Name, Purchase)>,
    pub gold: i64,
    pub resource: i64,
    /// The gold that the steward must leave alone.
    pub savings: i64,
}

impl<'a> Desk<'a> {
    pub fn new(known: &'a KnownWorld) -> Self {
        let id = known.realms[0];
        let realm = &known.state.realms[id];
        Self {
            known,
            id,
            realm,
            orders: Vec::new(),
            routes: Vec::new(),
            purchases: Vec::new(),
            gold: realm.gold.get(),
            resource: realm.resource.get(),
            savings: 0,
        }
    }

    pub fn give(&mut self, order: impl Into<Action>) {
        self.orders.push(order.into());
    }

    /// Returns about what the realm takes in tax in a month.
    pub fn tax(&self) -> f64 {
        2.4 * self.realm.families.get() as f64
    }

    pub fn claim_price(&self) -> i64 {
        self.realm.land_price(0, &self.known.rules.settings)
    }

    pub fn distance_to(&self, hex: Hex) -> i64 {
        let own = self.known.state.controlled(self.id);
        own.map(|land| self.known.state.grid.distance(land.hex, hex)).min().unwrap_or(99)
    }

    pub fn nearest_own(&self, hex: Hex) -> Option<Hex> {
        let own = self.known.state.controlled(self.id).map(|land| land.hex);
        own.min_by_key(|&own| self.known.state.grid.distance(own, hex))
    }

    /// Lists the hexes whose terrain the player has seen, leaving out water.
    pub fn dry_land(&self) -> impl Iterator<Item = &'a Land> + use<'a> {
        let known = self.known;
        let seen =
            known.lands.iter().filter(|land| land.ground.is_some()).map(|land| &known.state.map[land.hex]);
        seen.filter(|land| !known.rules.terrain[land.terrain].is_water)
    }

    pub fn diplomacy(&self) -> Diplomacy {
        Diplomacy::new(&self.known.state, &self.known.rules.settings)
    }

    pub fn is_at_war(&self) -> bool {
        self.diplomacy().enemies_of(self.id).next().is_some()
    }

    pub fn troops(&self, name: &str) -> TroopTypeId {
        self.known.rules.troop_types.find(|kind| kind.name.is(name)).unwrap()
    }

    pub fn men_of(&self, unit: &Name) -> i64 {
        self.realm.unit(unit).map_or(0, |unit| unit.men)
    }

    /// Returns the gold and the Resource that so many recruits cost.
    pub fn price_of(&self, men: i64, troops: &str) -> [i64; 2] {
        let kind = &self.known.rules.troop_types[self.troops(troops)];
        [kind.gold, kind.resource].map(|each| (men.max(0) as f64 * each.to_f64()) as i64)
    }

    /// Recruits the men if they can be paid for, and returns whether they could.
    pub fn recruit(&mut self, men: i64, troops: &str, unit: &Name, hex: Hex) -> bool {
        let [gold, resource] = self.price_of(men, troops);
        let can_pay = gold <= self.gold && resource <= self.resource;
        if can_pay && men > 0 {
            self.gold -= gold;
            self.resource -= resource;
            self.give(Recruit { hex, men, unit: unit.clone(), troops: Some(self.troops(troops)) });
        }
        can_pay
    }
}
