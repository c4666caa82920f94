//! Suggests what to do about food. A player has only a few lines, so Assign best and Invest are made standing orders.

use super::adviser::Adviser;
use crate::base::{MOST, Stock, thousands};
use crate::game::steward::almanac::{best, mean};
use crate::game::steward::briefing::Estate;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::{Assign, AssignBest, Invest};
use crate::game::turn::{Action, amount_of};

/// The months over which the food in store is spread, when working out how much investment can be kept up.
const MONTHS_OF_STORE: f64 = 5.0;

impl<'a> Adviser<'a> {
    /// Returns the Subsistence that a month's harvest leaves once everyone has eaten, or can leave under Assign best.
    fn surplus(&self) -> f64 {
        let harvest =
            if self.council.assigns_best() { self.council.most_harvest() } else { self.ahead.harvest as f64 };
        harvest - self.ahead.food_needed as f64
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

    pub(super) fn avert_hunger(&mut self) {
        let wanted =
            self.lots_invested().saturating_add(self.council.lots_to_buy()) as f64 * self.lot_price();
        self.council.is_short_of_food = self.surplus() < wanted;
        // A store that is too small for a lot would have a standing Invest refused next month.
        let in_store = self.council.purse.subsistence as f64;
        let lack = |adviser: &Self| 2.0 * adviser.lot_price() - adviser.surplus() - in_store / 2.0;
        if lack(self) > 0.0 {
            self.assign_best();
        }
        let lack = lack(self);
        if lack > 0.0 && !self.farm_more(lack + wanted) {
            self.consider(1, |council| council.buy_food(lack));
        }
    }

    /// Suggests Assign best as a standing order, unless the realm has it or assigns every hex by hand.
    pub(super) fn assign_best(&mut self) {
        let has_a_free_hex =
            self.council.estates().any(|estate| self.council.fixed_workers(estate).is_none());
        if !self.is_full() && !self.council.assigns_best() && has_a_free_hex {
            self.council.order(AssignBest);
            self.list(
                AssignBest.into(),
                true,
                None,
                "Grows the food that you need, and sets the rest to Resource.".into(),
            );
        }
    }

    /// Suggests changing the Assign that keeps most of `wanted` from being grown. Returns whether there was one.
    fn farm_more(&mut self, wanted: f64) -> bool {
        if self.is_full() {
            return false;
        }
        let is_unchanged = |estate: &&Estate| !self.council.orders.iter().any(|it| assigns(it, estate));
        let assigned = self
            .council
            .estates()
            .filter(is_unchanged)
            .filter_map(|it| Some((it, self.council.fixed_workers(it)?)));
        let worked = assigned.filter(|&(estate, workers)| workers > 0 && estate.food > 0.0);
        let gain = |&(it, workers): &(&Estate, i64)| {
            (workers as f64 * it.food).min(wanted) / (it.resource / it.food + 1.0)
        };
        let Some((estate, workers)) = best(worked, gain) else { return false };
        let moved = ((wanted / estate.food).ceil() as i64).min(workers);
        let [food, resource] = [(estate.food, Stock::Subsistence), (estate.resource, Stock::Resource)]
            .map(|(each, stock)| amount_of((moved as f64 * each).round() as i64, stock));
        let action = Action::from(Assign { hex: estate.hex, workers: Quota::Number(workers - moved) });
        let repeats = self.given.iter().any(|order| order.form.repeats && assigns(&order.action, estate));
        self.council.order(action.clone());
        self.list(
            action,
            repeats,
            Some(format!("about {resource} a month")),
            format!("Brings about {food} more a month."),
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
        // Assign best grows what the order asks for, so under it the store need pay for only one lot now.
        let payable = (in_store / self.lot_price()) as i64;
        let is_stocked_later = self.council.was_given(|action| matches!(action, Action::AssignBest(_)))
            && payable + standing > 0;
        let more = room.min(sustained - standing).min(if is_stocked_later { MOST } else { payable });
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

    pub(super) fn sell_food(&mut self) {
        let spare = self.council.purse.subsistence as f64 - 0.45 * self.ahead.food_needed as f64;
        if !self.council.is_short_of_food {
            self.consider(1, |council| council.sell_food(spare));
        }
    }
}

fn assigns(action: &Action, estate: &Estate) -> bool {
    matches!(action, Action::Assign(assign) if assign.hex == estate.hex)
}
