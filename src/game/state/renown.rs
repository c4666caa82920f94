//! Works out Renown, the single score that says how well a realm has done (S4).

use std::cmp::Reverse;

use super::land::Land;
use super::realm::{Progress, Realm};
use super::world::State;
use crate::base::{Exact, RealmId};
use crate::game::rules::{Rules, Settings};

/// The counts from which a realm's Renown is summed.
#[derive(Clone, Copy)]
pub struct Achievements {
    pub families: i64,
    pub hexes: i64,
    /// The total price in gold of the realm's finished buildings.
    pub built: i64,
    pub topics: i64,
    pub threats: i64,
    pub granted: i64,
}

impl Achievements {
    pub fn renown(self, weights: &Settings) -> i64 {
        let parts = [
            Exact::from(self.families) * weights.renown_per_family,
            Exact::from(self.hexes) * weights.renown_per_hex,
            Exact::from(self.built) * weights.renown_per_100_gold_built / 100,
            Exact::from(self.topics) * weights.renown_per_topic,
            Exact::from(self.threats) * weights.renown_per_threat,
            Exact::from(self.granted),
        ];
        parts.into_iter().sum::<Exact>().floor().max(0)
    }
}

impl State {
    /// The most realms that the Gazette's standings name.
    pub const MOST_RANKED: usize = 12;

    /// Ranks the realms that have a player or a steward, from the highest of the `renown` that each is given down.
    pub fn ranked(&self, renown: impl Fn(&Realm) -> Option<i64>) -> Vec<(i64, RealmId)> {
        let contenders = self.realms.entries().filter(|(_, realm)| realm.is_a_contender());
        let mut ranked: Vec<(i64, RealmId)> =
            contenders.filter_map(|(id, realm)| Some((renown(realm)?, id))).collect();
        ranked.sort_by_key(|&(renown, id)| (Reverse(renown), id));
        ranked
    }

    pub fn achievements(&self, id: RealmId, rules: &Rules) -> Achievements {
        let realm = &self.realms[id];
        let buildings = self.owned(id).flat_map(Land::finished_buildings);
        let prices = buildings.map(|building| Exact::from(rules.building_types[building.kind].gold));
        Achievements {
            families: realm.families.get(),
            hexes: realm.hexes.len() as i64,
            built: prices.sum::<Exact>().floor(),
            topics: realm.research.iter().filter(|topic| topic.status == Progress::Discovered).count() as i64,
            threats: realm.threats_cleared,
            granted: realm.renown_granted,
        }
    }

    pub fn renown(&self, id: RealmId, rules: &Rules) -> i64 {
        self.achievements(id, rules).renown(&rules.settings)
    }
}
