//! How a steward keeps up the Defence against bandits (T4): with walls for the long run, and men until those stand.

use super::almanac::{best, mean};
use super::briefing::Company;
use super::council::Council;
use crate::base::{BuildingTypeId, Exact, Hex, Hundredths, MOST, Name, TroopTypeId};
use crate::game::state::{Building, Duty};
use crate::game::turn::Action;
use crate::game::turn::mechanics::estimates::{Power, share};
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::{Disband, Levy, Recruit};

impl<'a> Council<'a> {
    pub(super) fn guard(&mut self) {
        let needed = (self.families * share(self.settings.defence_needed)).ceil();
        let [standing, begun] = self.walls;
        if self.taste.is_enterprising {
            const MONTHS_AHEAD: f64 = 5.0;
            let lots = self.investments().map(|lots| lots.or_all(0) as f64);
            let coming = lots.sum::<f64>() * mean(self.settings.investment_dice) * MONTHS_AHEAD;
            self.raise_walls(needed + coming * share(self.settings.defence_needed) - standing - begun);
        }
        // The need is taken 3% higher, since it grows by the month's end, when the chance of banditry is worked out.
        let spare = self.defence_at_home() - 1.03 * needed;
        // Men on an errand are back next month, so it costs less to put up with bandits than to replace them.
        let lacking = -spare - self.away_defence;
        if lacking > 0.0 && self.may_recruit() {
            let each = self.almanac.rules.troop_types[self.almanac.guards].defence.to_f64()
                * self.known.power_factors[1];
            if each > 0.0
                && self.upkeep < 0.9 * self.tax
                && let Some(home) = best(self.estates(), |estate| estate.families as f64)
            {
                self.recruit(self.almanac.guards, (lacking / each).ceil() as i64, home.hex);
            }
        } else if self.taste.is_enterprising && !self.is_invaded() {
            self.pay_off(spare - 0.03 * needed);
        }
    }

    /// Returns the Defence of the realm's finished buildings, and the Defence of those that are still being built.
    pub(super) fn count_walls(&self) -> [f64; 2] {
        let mut walls = [0.0; 2];
        for building in self.estates().flat_map(|estate| estate.buildings) {
            walls[usize::from(building.months_left > 0)] += self.wall(building) * self.known.power_factors[1];
        }
        walls
    }

    pub(super) fn wall(&self, building: &Building) -> f64 {
        let plan = &self.almanac.rules.building_types[building.kind];
        plan.defence.to_f64() * building.hp.unwrap_or(plan.hp) as f64 / plan.hp as f64
    }

    /// Returns the Defence at home after the orders so far. Units that the rows already on Orders name aren't counted.
    pub(super) fn defence_at_home(&self) -> f64 {
        let companies = self.known.companies.iter().zip(&self.idle);
        let counted = companies.filter(|(company, _)| company.is_at_home && !company.unit.duty.is_levy());
        self.walls[0]
            + self.new_defence
            + counted.map(|(company, &men)| men as f64 * company.defence).sum::<f64>()
    }

    /// Returns the Defence at home beyond what keeps bandits away, after the orders so far.
    pub(super) fn spare_defence(&self) -> f64 {
        self.defence_at_home() - self.families * share(self.settings.defence_needed)
    }

    /// Returns the power of one new man of a type.
    pub(super) fn one_recruit(&self, kind: TroopTypeId) -> Power {
        let Power { attack, defence } = Power::of_one_man(&self.almanac.rules.troop_types[kind]);
        Power { attack: attack * self.known.power_factors[0], defence: defence * self.known.power_factors[1] }
    }

    /// Returns whether so many men can be recruited and paid for a month.
    pub(super) fn can_raise(&self, kind: TroopTypeId, men: i64) -> bool {
        let price = self.almanac.troop_prices[kind].map(|each| each.to_f64() * men as f64);
        let wages = men as f64 * self.almanac.rules.troop_types[kind].upkeep.to_f64();
        let unpaid = (self.upkeep + wages - 0.9 * self.tax).clamp(0.0, wages);
        price.gold + unpaid <= self.spare_gold() as f64
            && price.resource <= self.spare_resource() as f64
            && self.may_recruit()
    }

    fn raise_walls(&mut self, wanted: f64) {
        let rules = &self.almanac.rules;
        let is_fit = |&building: &BuildingTypeId| {
            let defence = rules.building_types[building].defence.to_f64();
            wanted > 0.0 && defence >= wanted.min(40.0) / 4.0 && defence <= 2.0 * wanted + 30.0
        };
        let guards = &rules.troop_types[self.almanac.guards];
        let value = |building: BuildingTypeId| {
            let plan = &rules.building_types[building];
            let price = self.almanac.building_prices[building];
            plan.defence.to_f64() / (plan.upkeep as f64 + (price.gold + price.resource) as f64 / 120.0)
        };
        let beats_guards =
            |&id: &BuildingTypeId| value(id) * guards.upkeep.to_f64() > guards.defence.to_f64();
        let walls = rules.building_types.ids().filter(is_fit).filter(beats_guards);
        let sites = walls.filter_map(|building| self.best_site(building));
        if let Some(build) = best(sites, |build| value(build.building)) {
            self.order(build);
        }
    }

    /// Recruits as many men as can be paid for, up to `men`. Returns their unit's name and their number, if any.
    pub(super) fn recruit(&mut self, kind: TroopTypeId, men: i64, hex: Hex) -> Option<(Name, i64)> {
        let troops = &self.almanac.rules.troop_types[kind];
        let companies = &self.known.companies;
        let affordable = |held: i64, each: Hundredths| {
            if each > Hundredths::ZERO { (Exact::from(held) / each).floor() } else { MOST }
        };
        let price = self.almanac.troop_prices[kind];
        let men = men
            .min(affordable(self.spare_gold(), price.gold))
            .min(affordable(self.purse.subsistence, price.subsistence))
            .min(affordable(self.spare_resource(), price.resource));
        let can_join = |(company, idle): &(&Company, &i64)| {
            let is_alike = (company.unit.kind, company.unit.duty) == (kind, Duty::Garrison);
            is_alike && company.is_at_home && **idle > 0 && (company.hex == hex || !self.is_at_war())
        };
        let joined = best(companies.iter().zip(&self.idle).filter(can_join), |(_, idle)| **idle as f64);
        let is_taken = |name: &Name| {
            companies.iter().any(|company| company.unit.name == *name)
                || self.has(|action| matches!(action, Action::Recruit(Recruit { unit, .. }) | Action::Levy(Levy { unit, .. }) if unit == name))
        };
        let unit =
            joined.map_or_else(|| troops.name.numbered(is_taken), |(company, _)| company.unit.name.clone());
        (men > 0 && self.order(Recruit { hex, men, unit: unit.clone(), troops: Some(kind) })).then(|| {
            self.upkeep += men as f64 * troops.upkeep.to_f64();
            self.put_by = self.put_by.max(self.wages_in_doubt());
            self.new_defence += men as f64 * troops.defence.to_f64() * self.known.power_factors[1];
            (unit, men)
        })
    }

    /// Recruits men who are to leave at once, and so add nothing to the Defence at home.
    pub(super) fn recruit_to_send(&mut self, kind: TroopTypeId, men: i64, hex: Hex) -> Option<(Name, i64)> {
        let at_home = self.new_defence;
        let recruits = self.recruit(kind, men, hex);
        self.new_defence = at_home;
        recruits
    }

    /// Disbands up to `spare` Defence, starting with the worst value for money, but keeps the riders that are needed.
    fn pay_off(&mut self, mut spare: f64) {
        if self.has(|action| matches!(action, Action::Recruit(_) | Action::Levy(_))) {
            return;
        }
        let companies = &self.known.companies;
        let rules = &self.almanac.rules;
        let mut places: Vec<usize> = (0..companies.len()).filter(|&place| self.idle[place] > 0).collect();
        let cost = |place: usize| {
            rules.troop_types[companies[place].unit.kind].upkeep.to_f64() / (companies[place].defence + 0.01)
        };
        // Units that have a leader are the last to go.
        places.sort_by(|&a, &b| {
            let is_led = |place: usize| !companies[place].unit.leader.is_empty();
            is_led(a).cmp(&is_led(b)).then(cost(b).total_cmp(&cost(a)))
        });
        let riders = places.iter().filter(|&&place| companies[place].unit.kind == self.almanac.riders);
        let mut spare_riders = riders.map(|&place| self.idle[place]).sum::<i64>() - self.riders_to_keep();
        for place in places {
            let Company { unit, defence, is_at_home, .. } = companies[place];
            let mut men =
                if is_at_home { self.idle[place].min((spare / (defence + 0.01)) as i64) } else { 0 };
            if unit.kind == self.almanac.riders {
                men = men.min(spare_riders);
                spare_riders -= men.max(0);
            }
            if men >= self.idle[place].min(3) && !unit.duty.is_levy() {
                let quota = if men == unit.men { Quota::All } else { Quota::Number(men) };
                self.order(Disband { unit: unit.name.clone(), men: quota });
                self.idle[place] -= men;
                spare -= men as f64 * defence;
            }
        }
    }

    /// Returns how many riders to keep in peace: enough for a party of explorers, and more as the tax grows.
    fn riders_to_keep(&self) -> i64 {
        let upkeep = self.almanac.rules.troop_types[self.almanac.riders].upkeep.to_f64();
        let kept = if self.taste.is_warlike { 0.06 } else { 0.02 } * self.tax / (upkeep + 0.01);
        (kept.min(MOST as f64) as i64).max(self.settings.smallest_party)
    }
}
