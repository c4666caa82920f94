//! How a steward chooses buildings and research.

use super::almanac::best;
use super::briefing::{Estate, OpenField};
use super::council::Council;
use crate::base::{BuildingTypeId, Morale, Stock, Stocks, Word};
use crate::game::turn::Action;
use crate::game::turn::orders::build::Build;
use crate::game::turn::orders::research::{FieldName, Research};

/// What a steward reckons one Subsistence or Resource to be worth in gold, when it weighs one thing against another.
const FOOD: f64 = 1.5;
const SCARCE_FOOD: f64 = 4.0;
const RESOURCE: f64 = 1.5;
const SURPLUS_RESOURCE: f64 = 0.5;

/// The most buildings that a steward begins at one step. Monuments may bring the month's total to twice as many.
const MOST_BEGUN: usize = 4;

/// The least gold that a steward gives to one field of research.
const LEAST_FUNDING: i64 = 50;

impl Council<'_> {
    fn can_build(&self, building: BuildingTypeId) -> bool {
        let plan = &self.almanac.rules.building_types[building];
        self.can_pay(self.almanac.building_prices[building])
            && plan.needs.items.is_empty()
            && !plan.is_referees_own()
            && !plan.is_only_a_road()
    }

    fn has_a_site(&self, estate: &Estate, building: BuildingTypeId) -> bool {
        let build = Action::from(Build { hex: estate.hex, building });
        self.may_stand(estate, building) && !self.has(|action| *action == build)
    }

    fn may_stand(&self, estate: &Estate, building: BuildingTypeId) -> bool {
        !estate.has(building) && self.known.permits.allow_building(building, estate.hex, self.purse)
    }

    /// Returns an order to put this building in the most populous hex that lacks one, if the realm can pay for it.
    pub(super) fn best_site(&self, building: BuildingTypeId) -> Option<Build> {
        if !self.can_build(building) {
            return None;
        }
        let sites = self.estates().filter(|estate| self.has_a_site(estate, building));
        best(sites, |estate| estate.families as f64).map(|site| Build { hex: site.hex, building })
    }

    fn is_nearly_full(&self) -> bool {
        self.families > 0.75 * self.known.estates.len() as f64 * self.settings.families_per_hex as f64
    }

    pub(super) fn worth_of(&self, stock: Stock) -> f64 {
        match stock {
            Stock::Gold => 1.0,
            Stock::Subsistence if self.is_short_of_food => SCARCE_FOOD,
            Stock::Subsistence => FOOD,
            Stock::Resource if self.purse.resource as f64 > 1_000.0 + self.tax => SURPLUS_RESOURCE,
            Stock::Resource => RESOURCE,
            Stock::Families if self.is_nearly_full() => 0.0,
            Stock::Families => 100.0,
        }
    }

    /// Returns what a building in this hex would bring in a month, valued in gold, less its upkeep.
    pub(super) fn monthly_yield(&self, estate: &Estate, building: BuildingTypeId, worth: Stocks<f64>) -> f64 {
        let merits = &self.almanac.merits[building];
        let families = estate.families as f64;
        let workers = estate.workers as f64;
        let tax = families * estate.tax;
        let harvest = (families - workers) * estate.food;
        let food = (families - workers) * merits.food + harvest * merits.harvest
            - merits.spoilage * self.known.stocks.subsistence as f64;
        let gains: f64 = Stock::ALL.iter().map(|&stock| merits.gains[stock] * worth[stock]).sum();

        let mut sum = families * merits.tax
            + tax * merits.income
            + food * worth.subsistence
            + workers * merits.resource * worth.resource
            + gains;
        if merits.brings_loyalty && estate.morale != Morale::Loyal {
            let output = tax + harvest * worth.subsistence + workers * estate.resource * worth.resource;
            sum += output * (self.settings.boon_multiplier.to_f64() - 1.0) / 36.0;
        }
        sum - self.almanac.rules.building_types[building].upkeep as f64
    }

    pub(super) fn cost_in_gold(&self, building: BuildingTypeId, worth: Stocks<f64>) -> f64 {
        let price = self.almanac.building_prices[building];
        price.gold as f64 + price.resource as f64 * worth.resource
    }

    /// Begins the buildings that pay for themselves within `months`, starting with the one that does so soonest.
    pub(super) fn build_within(&mut self, months: f64) {
        let worth = Stocks::from_fn(|stock| self.worth_of(stock));
        let mut candidates = Vec::new();
        let plans =
            self.almanac.rules.building_types.entries().filter(|&(building, _)| self.can_build(building));
        for (building, plan) in plans.filter(|&(building, _)| self.almanac.merits[building].changes_yield()) {
            let cost = self.cost_in_gold(building, worth);
            for estate in self.estates() {
                let monthly = self.monthly_yield(estate, building, worth);
                if monthly * months > cost && self.may_stand(estate, building) {
                    candidates.push((cost / monthly + plan.months as f64, estate, building));
                }
            }
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, estate, building) in candidates.into_iter().take(MOST_BEGUN) {
            if self.has_a_site(estate, building) {
                self.order(Build { hex: estate.hex, building });
            }
        }
    }

    /// Pays for buildings that pay back quickly and research that is still cheap, which come even before new land.
    pub(super) fn build_what_pays_quickly(&mut self) {
        self.build_within(self.taste.quick_payback);
        self.study_what_is_cheap();
    }

    pub(super) fn study_what_is_cheap(&mut self) {
        self.study(self.taste.study * 0.4 * self.tax, 0.5 * self.tax + 1_000.0);
    }

    pub(super) fn spend_the_rest(&mut self) {
        self.build_within(self.taste.patience);
        // Spare gold beyond five months' tax all goes to research.
        let idle = (self.spare_gold() as f64 - 5.0 * self.tax).max(0.0);
        let budget = idle + self.taste.study * (self.spare_gold() as f64).min(self.tax);
        self.study(budget, if idle > 0.0 { f64::MAX } else { 3.0 * self.taste.study * self.tax });
        while self.raise_a_monument() {}
    }

    /// Spends up to `budget` on research, favouring the least funded fields, which are likeliest to be cheap. A field
    /// that has had `most_funded` already is left alone, unless its hint says that it is paid for.
    fn study(&mut self, mut budget: f64, most_funded: f64) {
        if budget.min(self.spare_gold() as f64) < LEAST_FUNDING as f64 {
            return;
        }
        let is_favourite =
            |study: &OpenField| self.taste.fields.iter().any(|field| study.field.is(field.word()));
        let is_promising = |it: &&OpenField| it.may_come_good || (it.funded as f64) < most_funded;
        let mut studies: Vec<&OpenField> = self.known.studies.iter().filter(is_promising).collect();
        studies.sort_by_cached_key(|study| {
            (!study.may_come_good, if is_favourite(study) { study.funded / 4 } else { study.funded + 1 })
        });
        for study in studies {
            let is_given =
                self.has(|action| matches!(action, Action::Research(it) if it.field.0 == *study.field));
            let funded = study.funded as f64;
            let wanted = if study.may_come_good {
                funded / 15.0
            } else {
                (funded / 3.0).max(400.0).max(self.tax / 5.0)
            };
            let gold = wanted.min(budget).min(self.spare_gold() as f64) as i64;
            if gold >= LEAST_FUNDING
                && !is_given
                && self.order(Research { gold, field: FieldName(study.field.clone()) })
            {
                budget -= gold as f64;
            }
        }
    }

    /// Begins the dearest building that is cheap to keep, for the sake of Renown. Returns whether one was begun.
    fn raise_a_monument(&mut self) -> bool {
        let begun = self.actions().filter(|action| matches!(action, Action::Build(_))).count();
        let plans = &self.almanac.rules.building_types;
        let gold = |building| self.almanac.building_prices[building].gold;
        let is_fit = |&id: &BuildingTypeId| {
            plans[id].upkeep.saturating_mul(100) <= gold(id) && gold(id) as f64 <= 4.0 * self.tax
        };
        let sites = plans.ids().filter(is_fit).filter_map(|building| self.best_site(building));
        let dearest = best(sites, |build| gold(build.building) as f64);
        dearest.is_some_and(|build| begun < 2 * MOST_BEGUN && self.order(build))
    }
}
