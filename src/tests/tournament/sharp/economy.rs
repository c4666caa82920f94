//! What a script buys before its steward can spend the gold on anything else: cheap land, and larger ships.

use super::desk::Desk;
use crate::game::knowledge::KnownWorld;
use crate::game::state::Land;
use crate::game::turn::orders::{Claim, Export, Survey};

impl Desk<'_> {
    pub fn improve(&mut self) {
        if self.claim_price() as f64 <= 1.5 * self.tax() {
            self.claim();
        }
    }

    /// Exports all the Resource that no Borough is waiting for, since larger ships bring more settlers.
    pub fn export(&mut self) {
        let KnownWorld { state, rules, .. } = self.known;
        let has_a_borough =
            |land: &Land| land.buildings.iter().any(|it| rules.building_types[it.kind].name.is("Borough"));
        let kept =
            4_000 * (1 + state.controlled(self.id).filter(|land| !has_a_borough(land)).count().min(2)) as i64;
        if let Some(ship) = state.voyages.iter().find(|ship| ship.is_due_for_treasure(rules))
            && self.resource > kept
        {
            self.give(Export { resource: self.resource - kept, voyage: ship.name.clone() });
        }
    }

    /// Claims the best surveyed hex on the border, or has the likeliest one surveyed and saves for it.
    fn claim(&mut self) {
        let is_free = |land: &&Land| {
            land.owner.is_none() && self.distance_to(land.hex) == 1 && land.threats().next().is_none()
        };
        let promise = |land: &&Land| {
            let usual = self.known.rules.terrain[land.terrain].values[0][5];
            (self.realm.has_surveyed(land.hex), usual)
        };
        let Some(land) = self.dry_land().filter(is_free).max_by_key(promise) else { return };
        let from = self.known.state.controlled(self.id).max_by_key(|land| land.families.get());
        if !self.realm.has_surveyed(land.hex) && self.gold >= self.known.rules.settings.surveyor_cost {
            self.give(Survey { hex: land.hex });
        } else if self.realm.has_surveyed(land.hex) && self.gold >= self.claim_price() {
            return self.give(Claim { hex: land.hex, families: 60, from: from.map(|land| land.hex) });
        }
        self.savings += self.claim_price();
    }
}
