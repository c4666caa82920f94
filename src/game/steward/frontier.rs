//! How a steward explores, clears and claims wild land. Rebels are fought in the same way as wild threats.

use super::almanac::{best, share};
use super::briefing::{Company, Outland, SeenFeature};
use super::council::Council;
use crate::base::{Hex, MOST, Name};
use crate::game::rules::Stance;
use crate::game::state::Sighting;
use crate::game::turn::Action;
use crate::game::turn::orders::common::{OrderRule, Payer, Quota};
use crate::game::turn::orders::{Attack, Claim, Explore, HireExplorer, Survey};

impl<'a> Council<'a> {
    /// Returns the indexes of the companies that can go on an errand, those with most Attack for their Defence first.
    pub(super) fn companies_fit_to_send(&self) -> Vec<usize> {
        let companies = &self.known.companies;
        let can_go = |&index: &usize| {
            companies[index].is_at_home && self.idle[index] >= self.settings.smallest_party.max(1)
        };
        let mut indexes: Vec<usize> = (0..companies.len()).filter(can_go).collect();
        let attack_ratio = |index: usize| companies[index].attack / (companies[index].defence + 0.01);
        indexes.sort_by(|&a, &b| attack_ratio(b).total_cmp(&attack_ratio(a)));
        indexes
    }

    fn is_in_range(&self, hex: Hex) -> bool {
        self.estates()
            .any(|estate| self.known.grid.distance(estate.hex, hex) <= self.settings.expedition_range)
    }

    fn has_an_errand_to(&self, hex: Hex) -> bool {
        self.has(|action| match action {
            Action::Explore(Explore { hex: to, .. })
            | Action::Attack(Attack { hex: to, .. })
            | Action::Survey(Survey { hex: to })
            | Action::HireExplorer(HireExplorer { hex: to })
            | Action::Claim(Claim { hex: to, .. }) => *to == hex,
            _ => false,
        })
    }

    /// Returns whether a hex is in range, and no errand has been sent there yet.
    fn can_send_to(&self, hex: Hex) -> bool {
        self.is_in_range(hex) && !self.has_an_errand_to(hex)
    }

    fn is_threatened(&self, hex: Hex) -> bool {
        self.known.finds.iter().any(|find| find.hex == hex && find.is_hostile)
    }

    /// Sends the `wanted` Attack against a target, recruiting riders if need be. Sends nobody if it can't send enough.
    fn attack(&mut self, hex: Hex, feature: Option<&Name>, mut wanted: f64) {
        let companies = &self.known.companies;
        let smallest = self.settings.smallest_party.max(1);
        let mut sent = Vec::new();
        for index in self.companies_fit_to_send() {
            let Company { attack, defence, .. } = companies[index];
            if attack >= defence && wanted > 0.0 {
                let men = ((wanted / (attack + 0.01)).ceil() as i64).clamp(smallest, self.idle[index]);
                sent.push((index, men));
                wanted -= men as f64 * attack;
            }
        }
        let mut recruits = None;
        if wanted > 0.0 {
            let men = (self.riders_needed(wanted, 0.0) as i64).max(smallest);
            let Some(home) = self.estates().next() else { return };
            if !self.can_raise_riders(men as f64) {
                return;
            }
            recruits = self.recruit_riders(men, home.hex);
        }
        sent.iter().for_each(|&(index, men)| self.idle[index] -= men);
        let sent = sent.into_iter().map(|(index, men)| (companies[index].unit.name.clone(), men));
        for (unit, men) in sent.chain(recruits) {
            self.order(Attack { hex, unit, men: Quota::Number(men), feature: feature.cloned() });
        }
    }

    pub(super) fn put_down_rebels(&mut self) {
        let rebels = self.known.estates.iter().filter(|it| !it.is_controlled() && self.can_send_to(it.hex));
        if let Some(estate) = best(rebels, |estate| estate.families as f64) {
            let walls: f64 =
                estate.buildings.iter().filter(|it| it.months_left == 0).map(|it| self.wall(it)).sum();
            let strength = estate.families as f64 * share(self.settings.rebel_strength) + walls;
            // The margin allows for a poor roll.
            self.attack(estate.hex, None, 1.7 * strength + 1.0);
        }
    }

    /// Attacks the nearest located threat. A threat's Strength is secret, so a larger realm simply sends more men.
    pub(super) fn clear_a_threat(&mut self) {
        let distance = |hex| {
            self.estates().map(|estate| self.known.grid.distance(estate.hex, hex)).min().unwrap_or(MOST)
        };
        let located =
            self.known.finds.iter().filter(|find| find.is_hostile && find.status >= Sighting::Located);
        let in_reach = located.filter(|find| {
            distance(find.hex) <= self.taste.roaming.min(self.settings.expedition_range)
                && !self.has_an_errand_to(find.hex)
        });
        if let Some(find) = best(in_reach, |find| -distance(find.hex) as f64) {
            let limit = (self.settings.threat_limit as f64).max(100.0);
            // The Attack grows with the realm, from a little under the strongest threat's to well over it.
            self.attack(find.hex, Some(find.name), (self.families / 8.0).clamp(0.75 * limit, 1.8 * limit));
        }
    }

    /// Scores how good a hex would be to own. Food counts for most, since the settlers must be fed.
    fn land_score(&self, land: &Outland) -> f64 {
        let [food, resource] =
            land.survey.or(land.terrain.map(|terrain| self.almanac.tendencies[terrain])).unwrap_or([1.0; 2]);
        let worth = 2.0 * food + resource - if food < 1.0 { 2.0 * resource } else { 0.0 };
        if !self.taste.is_warlike || !self.settings.war {
            return worth;
        }
        // A Warlord that has no border to fight over prefers hexes towards another realm, or the middle of the map.
        let foreign = self.known.outlands.iter().filter(|it| it.owner.is_some());
        let lure = match foreign.map(|it| (it.distance, self.known.grid.distance(it.hex, land.hex))).min() {
            Some((1, _)) => 0,
            Some((_, distance)) => -3 * distance,
            None => -2 * self.known.grid.distance(self.known.middle_of_the_map, land.hex),
        };
        worth + lure as f64
    }

    fn is_dry(&self, land: &Outland) -> bool {
        land.terrain.is_none_or(|terrain| !self.almanac.rules.terrain[terrain].is_water)
    }

    /// Sends one party to call on possible friends, or else to track down raiders, or else to look over new ground.
    pub(super) fn explore(&mut self) {
        let Some(&index) = self.companies_fit_to_send().first() else { return };
        let finds = || self.known.finds.iter();
        let mut raiders = finds().filter(|find| find.is_hostile && find.status == Sighting::Known);
        let strangers = finds().filter(|find| !find.is_hostile && find.status < Sighting::InContact);
        // Some features have nobody to talk to, so a call is tried once soon after the find, and then only yearly.
        let is_due = |find: &&SeenFeature| {
            (find.months_ago == 2 || find.months_ago >= 12) && !self.is_threatened(find.hex)
        };
        // Ground counts as new again after three years.
        let new_ground = || {
            let unvisited = self.known.outlands.iter().filter(|it| {
                it.visited.is_none_or(|months| months > 36) && it.owner.is_none() && self.is_dry(it)
            });
            best(unvisited.filter(|it| !self.has_an_errand_to(it.hex)), |it| {
                self.land_score(it)
                    - 2.0 * it.distance as f64
                    - if it.visited.is_some() { 100.0 } else { 0.0 }
            })
        };
        let (hex, stance) =
            if let Some(find) = strangers.filter(is_due).find(|find| self.can_send_to(find.hex)) {
                (find.hex, Stance::Diplomatic)
            } else if let Some(find) = raiders.find(|find| self.can_send_to(find.hex))
                && self.known.whim("track", 2) == 0
            {
                (find.hex, Stance::Passive)
            } else if let Some(land) = new_ground()
                && self.is_in_range(land.hex)
            {
                (land.hex, Stance::Passive)
            } else {
                return;
            };
        let men = self.settings.smallest_party.max(1);
        let unit = self.known.companies[index].unit.name.clone();
        self.idle[index] -= men;
        self.order(Explore { hex, unit, men: Quota::Number(men), stance });
    }

    /// Claims the best bordering hex, or else surveys one that may be better and saves for the claim.
    pub(super) fn expand(&mut self) {
        let price = self.claim_price();
        if self.hexes_held() as i64 >= self.settings.hexes_per_realm
            || price as f64 > self.taste.land_hunger * self.tax
            || self.is_invaded()
        {
            return;
        }
        let is_open = |land: &&Outland| {
            land.distance == 1 && land.owner.is_none() && self.is_dry(land) && !self.is_threatened(land.hex)
        };
        let (surveyed, unknown): (Vec<&Outland>, Vec<_>) =
            self.known.outlands.iter().filter(is_open).partition(|land| land.survey.is_some());
        let has_no_errand = |land: &&Outland| !self.has_an_errand_to(land.hex);
        let best_surveyed = best(surveyed.into_iter().filter(has_no_errand), |land| self.land_score(land));
        let best_unsurveyed = best(unknown.into_iter().filter(has_no_errand), |land| {
            self.land_score(land) + if land.visited.is_some() { 0.5 } else { 0.0 }
        });
        let is_better = best_unsurveyed.is_some_and(|best_unsurveyed| {
            best_surveyed
                .is_none_or(|best_surveyed| self.land_score(best_unsurveyed) > self.land_score(best_surveyed))
        });
        if !is_better && best_surveyed.is_some_and(|land| self.claim(land)) {
            return;
        }
        if is_better
            && self.settings.expedition_range > 0
            && let Some(land) = best_unsurveyed
        {
            // When claims are dear, an explorer's fuller report is worth its price.
            let explorer = HireExplorer { hex: land.hex };
            if price / 10 > explorer.fee(self).total().gold {
                self.order(explorer);
            } else {
                self.order(Survey { hex: land.hex });
            }
        }
        if best_surveyed.or(best_unsurveyed).is_some() {
            self.put_by += price;
        }
    }

    fn claim(&mut self, land: &Outland) -> bool {
        let settings = self.settings;
        // A steward sometimes holds back beside a rival, or two that want one hex would foil each other for ever.
        let is_rivals = |it: &Outland| it.owner.is_some() && self.known.grid.distance(it.hex, land.hex) == 1;
        let holds_back = self.known.outlands.iter().any(is_rivals) && self.known.whim("claim", 3) == 0;
        let draws_from = |claim: &Claim, hex| claim.from.is_none_or(|from| from == hex);
        let sends_settlers =
            |hex| self.has(|action| matches!(action, Action::Claim(claim) if draws_from(claim, hex)));
        let sources = self.estates().filter(|estate| !sends_settlers(estate.hex));
        let Some(from) = best(sources, |estate| estate.families as f64) else { return false };
        let most = settings.most_families_to_claim.unwrap_or(2 * settings.families_to_claim);
        let families = most.min(settings.families_per_hex).min(from.families / 2);
        families >= settings.families_to_claim
            && !holds_back
            && self.order(Claim { hex: land.hex, families, from: Some(from.hex) })
    }
}
