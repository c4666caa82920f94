//! A script's search for threats, whose hoards and Renown are the best bargain of the first years.

use super::desk::Desk;
use crate::base::{Hex, Name};
use crate::game::rules::Stance;
use crate::game::state::{Attitude, Knowledge, Sighting, ThreatSize};
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::{Attack, Disband, Explore};

impl Desk<'_> {
    pub fn hunt(&mut self, parties: usize) {
        let range = self.known.rules.settings.expedition_range;
        let mut threats: Vec<&Knowledge> = self.realm.knowledge.iter().collect();
        threats.retain(|it| it.status == Sighting::Located && it.attitude == Some(Attitude::Hostile));
        threats.retain(|it| self.distance_to(it.hex) <= range);
        threats.sort_by_key(|it| (strongest(it), it.hex));
        threats.dedup_by_key(|it| it.hex);
        self.attack(&threats);
        self.explore(parties);
    }

    /// Sends Cavalry of twice its Strength against each threat, from the weakest up, while the men and the gold last.
    fn attack(&mut self, threats: &[&Knowledge]) {
        let unit = Name::new("Hunters");
        let mut idle = self.men_of(&unit);
        let Some(capital) = self.realm.capital else { return };
        for threat in threats.iter().take(3) {
            let men = (strongest(threat) / 2).max(10);
            if !self.recruit(men - idle, "Cavalry", &unit, capital) {
                return;
            }
            idle = (idle - men).max(0);
            let feature = threat.feature.clone();
            self.give(Attack { hex: threat.hex, unit: unit.clone(), men: Quota::Number(men), feature });
        }
    }

    /// Sends foot to each hex in range that has a friend to call on, a threat to locate, or no visit for a year.
    fn explore(&mut self, parties: usize) {
        let state = &self.known.state;
        let infantry = self.known.rules.infantry;
        let foot = self.realm.units.iter().filter(|unit| unit.kind == infantry);
        let Some(unit) = foot.max_by_key(|unit| unit.men) else { return };
        let age =
            |it: &Knowledge| it.seen.month.map_or(0, |then| state.calendar.months_since(then, state.month));
        let errand = |hex: Hex| {
            let mut finds = self.realm.knowledge.iter().filter(|it| it.hex == hex && it.feature.is_some());
            let has_a_threat = finds
                .clone()
                .any(|it| it.attitude == Some(Attitude::Hostile) && it.status != Sighting::Cleared);
            let visit = self.realm.report(hex, None).filter(|it| it.status > Sighting::Seen);
            if !has_a_threat
                && finds.clone().any(|it| it.status < Sighting::InContact && age(it) % 3 == 1)
                && state.month.year < 1250
            {
                Some((0, Stance::Diplomatic))
            } else if finds.any(|it| it.status == Sighting::Known) {
                Some((0, Stance::Passive))
            } else {
                visit.map_or(Some(1), |it| (age(it) > 6).then_some(2)).map(|rank| (rank, Stance::Passive))
            }
        };
        let lands = state.map.lands().iter().filter(|land| land.owner != Some(self.id));
        let in_range = lands.map(|land| (self.distance_to(land.hex), land.hex)).filter(|it| it.0 <= 3);
        let mut errands: Vec<_> = in_range
            .filter_map(|(far, hex)| errand(hex).map(|(rank, stance)| (rank, far, hex, stance)))
            .collect();
        errands.sort_by_key(|&(rank, far, hex, _)| (rank, far, hex));
        // Walls are cheaper than men, so only enough for the parties are kept once the near ground has been searched.
        let kept = if self.realm.knowledge.len() > 45 { 20 } else { unit.men };
        if unit.men > kept {
            self.give(Disband { unit: unit.name.clone(), men: Quota::Number(10) });
        }
        for (_, _, hex, stance) in errands.into_iter().take(parties.min(unit.men.min(kept) as usize / 10)) {
            self.give(Explore { hex, unit: unit.name.clone(), men: Quota::Number(10), stance });
        }
    }
}

/// Returns the greatest Strength that a threat can have, by how it looks.
fn strongest(threat: &Knowledge) -> i64 {
    threat.seen.size.and_then(ThreatSize::most).unwrap_or(200)
}
