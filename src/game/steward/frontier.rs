//! How a steward explores, clears and claims wild land. Rebels are fought in the same way as wild threats.

use super::almanac::best;
use super::briefing::{Company, Outland, SeenFeature};
use super::council::Council;
use crate::base::{Hex, MOST, Name};
use crate::game::rules::Stance;
use crate::game::state::{Sighting, ThreatSize};
use crate::game::turn::Action;
use crate::game::turn::mechanics::estimates::share;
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

    fn distance_to(&self, hex: Hex) -> i64 {
        self.estates().map(|estate| self.known.grid.distance(estate.hex, hex)).min().unwrap_or(MOST)
    }

    fn is_in_range(&self, hex: Hex) -> bool {
        self.distance_to(hex) <= self.settings.expedition_range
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

    /// Sets some men of a company aside for an errand. Those who stay within `Guard range` still guard the realm (T4).
    fn send(&mut self, index: usize, men: i64, hex: Hex) {
        self.idle[index] -= men;
        let defence = self.known.companies[index].power(men).defence;
        if self.is_within_guard_range(hex) {
            self.new_defence += defence;
        } else {
            self.away_defence += defence;
        }
    }

    fn is_within_guard_range(&self, hex: Hex) -> bool {
        self.settings.guard_range.is_some_and(|range| self.distance_to(hex) <= range)
    }

    /// Sends the `wanted` Attack against a target, recruiting riders if need be. If it can't send enough, it sends
    /// nobody and returns false. Foot go only where they still guard the realm, or can be spared.
    fn attack(&mut self, hex: Hex, feature: Option<&Name>, mut wanted: f64) -> bool {
        let companies = &self.known.companies;
        let smallest = self.settings.smallest_party.max(1);
        let mut spare = if self.is_within_guard_range(hex) { f64::MAX } else { self.spare_defence() };
        let mut sent = Vec::new();
        for index in self.companies_fit_to_send() {
            let Company { attack, defence, .. } = companies[index];
            let most = if attack > defence { MOST } else { (spare / (defence + 0.01)) as i64 };
            let men =
                ((wanted / (attack + 0.01)).ceil() as i64).max(smallest).min(self.idle[index]).min(most);
            if attack >= defence && wanted > 0.0 && men >= smallest {
                sent.push((index, men));
                wanted -= men as f64 * attack;
                spare -= men as f64 * defence;
            }
        }
        let mut recruits = None;
        if wanted > 0.0 {
            let men = ((wanted / (self.one_recruit(self.almanac.riders).attack + 0.01)).ceil() as i64)
                .max(smallest);
            let Some(home) = self.estates().next() else { return false };
            if !self.can_raise(self.almanac.riders, men) {
                return false;
            }
            recruits = self.recruit_to_send(self.almanac.riders, men, home.hex);
        }
        sent.iter().for_each(|&(index, men)| self.send(index, men, hex));
        let sent = sent.into_iter().map(|(index, men)| (companies[index].unit.name.clone(), men));
        for (unit, men) in sent.chain(recruits) {
            self.order(Attack { hex, unit, men: Quota::Number(men), feature: feature.cloned() });
        }
        true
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

    /// Attacks the weakest located threat in range, and returns whether it did. With no hint of a threat's Strength, it
    /// sends enough for a strong one.
    pub(super) fn clear_a_threat(&mut self) -> bool {
        let strength = |find: &SeenFeature| {
            let size = find.size.unwrap_or(ThreatSize::Strong);
            size.most().unwrap_or(2 * size.least()) as f64
        };
        let located =
            self.known.finds.iter().filter(|find| find.is_hostile && find.status >= Sighting::Located);
        let in_reach = located.filter(|find| self.can_send_to(find.hex));
        let Some(find) = best(in_reach, |find| -strength(find) - self.distance_to(find.hex) as f64) else {
            return false;
        };
        // At this margin an attack wins about nine times in ten.
        self.attack(find.hex, Some(find.name), 1.8 * strength(find))
    }

    /// Scores how good a hex would be to own. Food counts for most, since the settlers must be fed.
    pub(super) fn land_score(&self, land: &Outland) -> f64 {
        let [food, resource] =
            land.survey.or(land.terrain.map(|terrain| self.almanac.tendencies[terrain])).unwrap_or([1.0; 2]);
        let worth =
            2.0 * food + resource - if food < 1.0 { 2.0 * resource } else { 0.0 } - land.distance as f64;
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

    /// Sends parties to call on possible friends, to track down raiders and to look over new ground, in that order.
    pub(super) fn explore(&mut self) {
        let finds = || self.known.finds.iter();
        // Some features have nobody to talk to, so a call is tried once soon after the find, and then only yearly.
        let is_due = |find: &&SeenFeature| {
            (find.months_ago == 2 || find.months_ago >= 12) && !self.is_threatened(find.hex)
        };
        let strangers =
            finds().filter(|find| !find.is_hostile && find.status < Sighting::InContact).filter(is_due);
        let raiders = finds().filter(|find| find.is_hostile && find.status == Sighting::Known);
        let calls = strangers
            .map(|find| (find.hex, Stance::Diplomatic))
            .chain(raiders.map(|find| (find.hex, Stance::Passive)));
        let mut errands: Vec<(Hex, Stance)> = calls.filter(|&(hex, _)| self.is_in_range(hex)).collect();
        let is_wild = |it: &&Outland| {
            it.owner.is_none() && it.distance <= self.settings.expedition_range && self.is_dry(it)
        };
        let ground = || self.known.outlands.iter().filter(is_wild);
        errands.extend(ground().filter(|it| it.visited.is_none()).map(|it| (it.hex, Stance::Passive)));
        // A search may miss what is hidden, so one party goes back to ground that was last seen long ago.
        let forgotten = ground().find(|it| it.visited.is_some_and(|months| months > 24));
        errands.extend(forgotten.map(|it| (it.hex, Stance::Passive)));
        if errands.is_empty() {
            return;
        }

        let men = self.settings.smallest_party.max(1);
        let mut fit = self.companies_fit_to_send();
        let mut parties = 0;
        for (hex, stance) in errands {
            fit.retain(|&index| self.idle[index] >= men);
            // Foot search better than horse, and come last among those who are fit to send.
            let can_search =
                |&&index: &&usize| self.known.companies[index].attack >= self.known.companies[index].defence;
            let Some(&index) = fit.iter().rfind(can_search).or(fit.first()) else { return };
            let company = &self.known.companies[index];
            let can_be_spared = || {
                parties == 0
                    || self.is_within_guard_range(hex)
                    || company.power(men).defence <= self.spare_defence()
            };
            if parties == self.taste.parties || !can_be_spared() {
                return;
            } else if !self.has_an_errand_to(hex) {
                self.send(index, men, hex);
                self.order(Explore { hex, unit: company.unit.name.clone(), men: Quota::Number(men), stance });
                parties += 1;
            }
        }
    }

    /// Claims the best bordering hex, or else surveys one that may be better and saves for the claim.
    pub(super) fn expand(&mut self) {
        let price = self.land_price();
        if !self.has_room_for_a_hex() || price as f64 > self.taste.land_hunger * self.tax {
            return;
        }
        // A realm that has lost land may make it up at a distance (O11).
        let reach = if self.known.hexes_lost > 0 { self.settings.expedition_range.max(1) } else { 1 };
        let is_open = |land: &&Outland| {
            land.distance <= reach
                && land.owner.is_none()
                && self.is_dry(land)
                && !self.is_threatened(land.hex)
        };
        let (surveyed, unknown): (Vec<&Outland>, Vec<_>) =
            self.known.outlands.iter().filter(is_open).partition(|land| land.survey.is_some());
        let has_no_errand = |land: &&Outland| !self.has_an_errand_to(land.hex);
        let best_surveyed = best(surveyed.into_iter().filter(has_no_errand), |land| self.land_score(land));
        let best_unsurveyed = best(unknown.into_iter().filter(has_no_errand), |land| {
            self.land_score(land) + if land.visited.is_some() { 0.5 } else { 0.0 }
        });
        // Another survey is worth its price and its month only when a claim costs far more.
        let choosiness = 8.0 * self.settings.surveyor_cost as f64 / (price + 1) as f64;
        let is_better = best_unsurveyed.is_some_and(|best_unsurveyed| {
            best_surveyed.is_none_or(|best_surveyed| {
                self.land_score(best_unsurveyed) > self.land_score(best_surveyed) + choosiness
            })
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

    pub(super) fn has_room_for_a_hex(&self) -> bool {
        ((self.known.estates.len() + self.claims()) as i64) < self.settings.hexes_per_realm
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
