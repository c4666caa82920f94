//! How a steward manages food: who farms, what is invested, and what must be bought or can be sold.

use super::almanac::{Service, best, mean};
use super::briefing::Estate;
use super::council::Council;
use crate::base::{MOST, Morale, Stock};
use crate::game::state::Duty;
use crate::game::turn::Action;
use crate::game::turn::orders::common::{OrderRule, Payer, Quota};
use crate::game::turn::orders::{Assign, Boon, Gain, Invest, Lose, Own};

impl Council<'_> {
    pub(super) fn feed(&mut self) {
        let settings = self.settings;
        let is_enterprising = self.taste.is_enterprising;
        if is_enterprising {
            self.call_in_boons();
            self.steer_growth();
        }
        let soldiers =
            self.known.companies.iter().filter(|it| it.unit.duty == Duty::Mercenary || !it.is_at_home);
        let mouths = self.families
            + soldiers.map(|it| it.unit.all_men() as f64).sum::<f64>() / settings.people_per_family as f64;
        let eaten = mouths * settings.subsistence_per_family.to_f64();
        let most_harvest: f64 =
            self.estates().map(|estate| self.harvest(estate, self.fixed_workers(estate).unwrap_or(0))).sum();
        // This much food is kept in hand against a bad event.
        let margin = 0.12 * eaten;

        let lot = Invest::default().fee(self.rules()).each().subsistence.to_f64();
        let lots = if is_enterprising { self.lots_to_buy() } else { 0 };
        let wanted = lots as f64 * lot;
        self.is_short_of_food = most_harvest < eaten + wanted;
        let famine = eaten + margin - most_harvest - self.purse.subsistence as f64;
        // Food is bought for investment only if the land feeds everyone, or the newcomers would be a burden for ever.
        let is_worth_buying = most_harvest > eaten && self.spare_gold() as f64 > self.tax;
        let lacking = wanted - self.purse.subsistence as f64;
        self.buy_food(if is_worth_buying { famine.max(lacking) } else { famine });

        let in_store = self.purse.subsistence as f64;
        let to_spare = in_store.min(most_harvest + in_store - eaten - margin);
        let lots = lots.min((to_spare / lot) as i64);
        if lots > 0 && most_harvest > eaten {
            self.order(Invest { lots: Quota::Number(lots) });
        }
        let standing: f64 = self.investments().map(|lots| lots.or_all(0) as f64 * lot).sum();
        let next_month = wanted.max(standing) + if is_enterprising { lot } else { 0.0 };
        let for_sale = if is_enterprising { self.sell_food(margin) } else { 0.0 };
        let to_store = (next_month + margin + for_sale) / (1.0 - self.known.spoilage);
        self.set_to_work(eaten + to_store - self.purse.subsistence as f64);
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

    /// Sells the food well above `margin`. Returns how much to grow for sale, which is 0 unless Resource is in surplus.
    pub(super) fn sell_food(&mut self, margin: f64) -> f64 {
        let Some(Service { kind, price, limit, .. }) = self.almanac.market else { return 0.0 };
        if self.is_short_of_food {
            return 0.0;
        }
        let times =
            (((self.purse.subsistence as f64 - 1.5 * margin) / price.subsistence as f64) as i64).min(limit);
        if times > 0 && !self.has(|action| matches!(action, Action::Own(_))) {
            self.order(Own { times, ..Own::new(kind, &self.almanac.rules) });
        }
        if self.worth_of(Stock::Resource) < 1.0 {
            limit as f64 * price.subsistence as f64 + margin / 2.0
        } else {
            0.0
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

    /// Assigns farmers, best farmland first, until they grow `wanted`. Everyone else gathers Resource, except that a
    /// Caretaker only ever moves families to the fields.
    fn set_to_work(&mut self, mut wanted: f64) {
        let mut free = Vec::with_capacity(self.known.estates.len());
        for estate in self.estates() {
            let fixed = self.fixed_workers(estate);
            let most =
                fixed.unwrap_or(if self.taste.is_enterprising { estate.families } else { estate.workers });
            wanted -= self.harvest(estate, most);
            free.extend(fixed.is_none().then_some((estate, most)));
        }
        let aptness = |estate: &Estate| estate.food / (estate.resource + 0.01);
        free.sort_by(|(a, _), (b, _)| aptness(b).total_cmp(&aptness(a)));
        for (estate, most) in free {
            let each = self.harvest(estate, estate.families - 1);
            let moved =
                if each > 0.0 && wanted > 0.0 { ((wanted / each).ceil() as i64).min(most) } else { 0 };
            wanted -= moved as f64 * each;
            // Moving fewer than ten families to Resource isn't worth an order.
            let workers = most - moved;
            if workers < estate.workers || workers > estate.workers + 9 {
                self.order(Assign { hex: estate.hex, workers: Quota::Number(workers) });
            }
        }
    }
}
