//! Suggests what to do about food. A steward sets every hex to work anew each month, but a player has only a few lines,
//! so these suggestions each change one thing, and an Invest is made a standing order.

use super::adviser::Adviser;
use crate::base::{MOST, Stock, thousands};
use crate::game::steward::almanac::{best, mean};
use crate::game::steward::briefing::Estate;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::{Assign, Invest};
use crate::game::turn::{Action, amount_of};

/// The months over which the food in store is spread, when working out how much investment can be kept up.
const MONTHS_OF_STORE: f64 = 5.0;

impl<'a> Adviser<'a> {
    /// Returns the Subsistence that a month's harvest leaves once everyone has eaten.
    fn surplus(&self) -> f64 {
        (self.ahead.harvest - self.ahead.food_needed) as f64
    }

    fn lot_price(&self) -> f64 {
        self.council.settings.investment_cost as f64
    }

    /// Returns the lots that are invested already. An order for all lots counts as every lot that the land can take.
    fn lots_invested(&self) -> i64 {
        let most =
            self.council.settings.most_lots(self.council.estates().count() as i64, MOST).unwrap_or(MOST);
        self.council.investments().fold(0, |sum, lots| sum.saturating_add(lots.or_all(most)))
    }

    fn workers(&self, estate: &Estate) -> i64 {
        self.council.fixed_workers(estate).unwrap_or(estate.workers).min(estate.families)
    }

    pub(super) fn avert_hunger(&mut self) {
        let wanted =
            self.lots_invested().saturating_add(self.council.lots_to_buy()) as f64 * self.lot_price();
        self.council.is_short_of_food = self.surplus() < wanted;
        let in_store = self.council.purse.subsistence as f64;
        // A store that is too small for a lot would have a standing Invest refused next month.
        let lack = 2.0 * self.lot_price() - self.surplus() - in_store / 2.0;
        if lack > 0.0 && !self.farm_more(lack + wanted) {
            self.consider(1, |council| council.buy_food(lack));
        }
    }

    /// Suggests sending Resource workers to the fields of the hex where that brings most of `wanted`.
    fn farm_more(&mut self, wanted: f64) -> bool {
        let is_free = |estate: &&Estate| !self.council.orders.iter().any(|it| assigns(it, estate));
        let worked =
            self.council.estates().filter(|it| self.workers(it) > 0 && it.food > 0.0).filter(is_free);
        let Some(estate) = best(worked, |it| {
            (self.workers(it) as f64 * it.food).min(wanted) / (it.resource / it.food + 1.0)
        }) else {
            return false;
        };
        let moved = ((wanted / estate.food).ceil() as i64).min(self.workers(estate));
        self.assign(estate, -moved)
    }

    /// Suggests moving families to Resource, or to the fields if `moved` is negative.
    fn assign(&mut self, estate: &Estate, moved: i64) -> bool {
        if self.is_full() {
            return false;
        }
        let [food, resource] = [(estate.food, Stock::Subsistence), (estate.resource, Stock::Resource)]
            .map(|(each, stock)| amount_of((moved.abs() as f64 * each).round() as i64, stock));
        let (lost, gained) = if moved > 0 { (food, resource) } else { (resource, food) };
        let action =
            Action::from(Assign { hex: estate.hex, workers: Quota::Number(self.workers(estate) + moved) });
        // An Assign lasts, so it need only stand if it takes the place of one that does.
        let repeats = self.given.iter().any(|order| order.form.repeats && assigns(&order.action, estate));
        self.council.order(action.clone());
        self.list(
            action,
            repeats,
            Some(format!("about {lost} a month")),
            format!("Brings about {gained} more a month."),
        );
        true
    }

    /// Suggests as large a standing Invest as the food can keep up, or else more farmers if that is what it lacks.
    pub(super) fn invest(&mut self) {
        let standing = self.lots_invested();
        let room = self.council.lots_to_buy();
        if self.is_full() || self.council.investments().count() > 1 || self.surplus() <= 0.0 {
            return;
        }
        let in_store = self.council.purse.subsistence as f64;
        let sustained = ((self.surplus() + in_store / MONTHS_OF_STORE) / self.lot_price()) as i64;
        let more = room.min(sustained - standing).min((in_store / self.lot_price()) as i64);
        if more > 0 && self.council.order(Invest { lots: Quota::Number(more) }) {
            let lots = standing + more;
            let price = amount_of((lots as f64 * self.lot_price()) as i64, Stock::Subsistence);
            let families = |lots: i64| {
                thousands((lots as f64 * mean(self.council.settings.investment_dice)).round() as i64)
            };
            let now = if standing > 0 { format!(", up from {}", families(standing)) } else { String::new() };
            let gain = format!("Draws about {} families a month{now}.", families(lots));
            self.list(
                Invest { lots: Quota::Number(lots) }.into(),
                true,
                Some(format!("{price} a month")),
                gain,
            );
        } else if sustained < standing + room - 1
            && self.council.purse.resource as f64 > 0.5 * self.council.tax
        {
            self.farm_more((standing + room - sustained) as f64 * self.lot_price());
        }
    }

    /// Suggests sending to Resource the farmers whose food is not needed, even for all the investment there can be.
    pub(super) fn gather_resource(&mut self) {
        let invested =
            self.lots_invested().saturating_add(self.council.lots_to_buy()) as f64 * self.lot_price();
        let spare = self.surplus() - 1.2 * invested - 0.03 * self.ahead.food_needed as f64;
        let moved =
            |it: &Estate| ((spare / (it.food + 0.01)) as i64).clamp(0, it.families - self.workers(it));
        let gain = |it: &&Estate| moved(it) as f64 * it.resource;
        let is_settled = self.council.orders.iter().any(|action| matches!(action, Action::Assign(_)));
        if let Some(estate) = best(self.council.estates(), gain)
            && gain(&estate) >= 50.0_f64.max(0.2 * self.ahead.resource as f64)
            && !is_settled
        {
            self.assign(estate, moved(estate));
        }
    }

    pub(super) fn sell_food(&mut self) {
        let margin = 0.3 * self.ahead.food_needed as f64;
        self.consider(1, |council| {
            council.sell_food(margin);
        });
    }
}

fn assigns(action: &Action, estate: &Estate) -> bool {
    matches!(action, Action::Assign(assign) if assign.hex == estate.hex)
}
