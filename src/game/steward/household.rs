//! How a steward manages food: what is invested, and what must be bought or can be sold.

use super::almanac::{Service, best, mean};
use super::briefing::Estate;
use super::council::Council;
use crate::base::{MOST, Morale, Stock};
use crate::game::state::Duty;
use crate::game::turn::Action;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::{AssignBest, Boon, Gain, Invest, Lose, Own};

impl Council<'_> {
    pub(super) fn feed(&mut self) {
        let settings = self.settings;
        let is_enterprising = self.taste.is_enterprising;
        if is_enterprising {
            self.call_in_boons();
            self.steer_growth();
        }
        let eaten = self.eaten();
        let most_harvest = self.most_harvest();
        // This much food is kept in hand against a bad event.
        let margin = 0.08 * eaten;
        let lot = settings.investment_cost as f64;
        let lots = if is_enterprising { self.lots_to_buy() } else { 0 };
        let wanted = lots as f64 * lot;
        self.is_short_of_food = most_harvest < eaten + wanted;
        let famine = eaten + margin - most_harvest - self.purse.subsistence as f64;
        // Food is bought for investment only if the land feeds everyone, or the newcomers would be a burden for ever.
        let is_worth_buying = most_harvest > eaten && self.spare_gold() as f64 > self.tax;
        let lacking = wanted - self.purse.subsistence as f64;
        self.buy_food(if is_worth_buying { famine.max(lacking) } else { famine });
        // The order may ask for more lots than the store can pay for, so that Assign best grows enough for next month.
        let in_store = self.purse.subsistence as f64;
        let lots = lots.min(((most_harvest + in_store - eaten - margin) / lot) as i64);
        if lots > 0 && in_store >= lot && most_harvest > eaten {
            self.order(Invest { lots: Quota::Number(lots) });
        }
        if is_enterprising && self.worth_of(Stock::Resource) < 1.0 {
            self.sell_food(most_harvest - eaten - wanted - 3.0 * margin);
        }
        if self.estates().next().is_some() && !self.assigns_best() {
            self.order(AssignBest);
        }
    }

    pub(super) fn assigns_best(&self) -> bool {
        self.has(|action| matches!(action, Action::AssignBest(_)))
    }

    /// Returns the Subsistence that the realm's families and soldiers eat in a month.
    fn eaten(&self) -> f64 {
        let soldiers =
            self.known.companies.iter().filter(|it| it.unit.duty == Duty::Mercenary || !it.is_at_home);
        let soldiers = soldiers.map(|it| it.unit.all_men() as f64).sum::<f64>();
        (self.families + soldiers / self.settings.people_per_family as f64)
            * self.settings.subsistence_per_family.to_f64()
    }

    /// Returns the month's harvest if everyone farms who is not named by an Assign.
    pub(super) fn most_harvest(&self) -> f64 {
        self.estates().map(|estate| self.harvest(estate, self.fixed_workers(estate).unwrap_or(0))).sum()
    }

    pub(super) fn is_fed_as_things_stand(&self) -> bool {
        let harvest: f64 = self.estates().map(|estate| self.harvest(estate, estate.workers)).sum();
        harvest + self.known.stocks.subsistence as f64 / 2.0 >= self.eaten()
    }

    /// Calls in a boon from each Loyal hex that isn't tiny. Loyalty comes again with time, so an unused boon is wasted.
    pub(super) fn call_in_boons(&mut self) {
        let mean = self.families / self.estates().count() as f64;
        for estate in self.estates().filter(|estate| estate.morale == Morale::Loyal) {
            if estate.families as f64 >= 0.25 * mean && !self.gives_a_boon(estate) {
                self.order(Boon { hex: estate.hex });
            }
        }
    }

    /// Sends Growth to the best land, and has Decline fall on the worst (N3).
    pub(super) fn steer_growth(&mut self) {
        let moved = mean(self.settings.growth_die) * self.estates().count() as f64;
        let worth = |estate: &Estate| estate.tax + (1.5 * estate.food).max(0.5 * estate.resource);
        let roomy =
            self.estates().filter(|it| (self.settings.families_per_hex - it.families) as f64 > 2.0 * moved);
        let populous = self.estates().filter(|it| it.families as f64 > 2.0 * moved + 30.0);
        if let Some(gains) = best(roomy, |it| worth(it))
            && let Some(loses) = best(populous, |it| -worth(it))
            && worth(gains) > worth(loses) + 0.5
            && !self.has(|action| matches!(action, Action::Gain(_) | Action::Lose(_)))
        {
            self.order(Gain { hex: gains.hex, families: Quota::All });
            self.order(Lose { hex: loses.hex, families: Quota::All });
        }
    }

    /// Sells up to `spare` food from the store.
    pub(super) fn sell_food(&mut self, spare: f64) {
        let Some(Service { kind, price, limit, .. }) = self.almanac.market else { return };
        let times = ((spare.min(self.purse.subsistence as f64) / price.subsistence as f64) as i64).min(limit);
        if times > 0 && !self.has(|action| matches!(action, Action::Own(_))) {
            self.order(Own { times, ..Own::new(kind, &self.almanac.rules) });
        }
    }

    fn gives_a_boon(&self, estate: &Estate) -> bool {
        estate.morale == Morale::Loyal
            && self.has(|action| matches!(action, Action::Boon(boon) if boon.hex == estate.hex))
    }

    fn harvest(&self, estate: &Estate, workers: i64) -> f64 {
        let times = if self.gives_a_boon(estate) { self.settings.boon_multiplier.to_f64() } else { 1.0 };
        (estate.families - workers) as f64 * estate.food * times
    }

    /// Returns the Resource workers that this month's last Assign order sets for the hex, if there is such an order.
    pub(super) fn fixed_workers(&self, estate: &Estate) -> Option<i64> {
        self.actions().fold(None, |workers, action| match action {
            Action::Assign(it) if it.hex == estate.hex => Some(it.workers.at_most(estate.families)),
            _ => workers,
        })
    }

    pub(super) fn buy_food(&mut self, wanted: f64) {
        let Some(Service { kind, price, merits, limit }) = self.almanac.grain else { return };
        let needed = (wanted / merits.gains.subsistence).ceil() as i64;
        let times = needed.min(limit).min(self.spare_gold() / price.gold.max(1));
        let is_given = self.has(|action| matches!(action, Action::Own(own) if own.kind == kind));
        if times > 0 && !is_given && self.order(Own { times, ..Own::new(kind, &self.almanac.rules) }) {
            let bought = (times as f64 * merits.gains.subsistence).min(MOST as f64) as i64;
            self.purse.subsistence = (self.purse.subsistence + bought).min(MOST);
        }
    }
}
