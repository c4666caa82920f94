//! S4. One figure for how a realm has done.

use super::board::State;
use super::land::Land;
use super::realm::Progress;
use crate::base::{Exact, RealmId};
use crate::rules::Rules;

impl State {
    pub fn renown(&self, id: RealmId, rules: &Rules) -> i64 {
        let (realm, weights) = (&self.realms[id], &rules.settings);
        let buildings = self.owned(id).flat_map(Land::finished_buildings);
        let built: Exact =
            buildings.map(|building| Exact::of(rules.building_types[building.kind].gold)).sum();
        let topics = realm.research.iter().filter(|topic| topic.status == Progress::Discovered).count();
        let parts = [
            Exact::of(realm.families.get()) * weights.renown_per_family,
            Exact::of(realm.hexes.len() as i64) * weights.renown_per_hex,
            built * weights.renown_per_100_gold_built / 100,
            Exact::of(topics as i64) * weights.renown_per_topic,
            Exact::of(realm.threats_cleared) * weights.renown_per_threat,
        ];
        parts.into_iter().sum::<Exact>().floor()
    }
}
