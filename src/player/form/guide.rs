//! The form's Guide sheet, which says what each order does, needs and costs for a player who has never seen the rules.

use crate::base::{Hundredths, Name, Text, capitalised, joined};
use crate::game::rules::{BuildingType, Step};
use crate::player::view::{OpenOrder, PlayerView};

#[derive(Clone, Debug, Default)]
pub struct GuideRow {
    pub order: Name,
    pub does: Text,
    pub needs: Text,
    pub cost: Text,
    pub other_costs: Text,
}

/// Returns the rows of the Guide, beginning with the orders that are of use this month.
pub fn guide(view: &PlayerView) -> impl Iterator<Item = GuideRow> {
    let (now, later): (Vec<_>, Vec<_>) = view.open_orders.iter().partition(|order| order.is_offered);
    now.into_iter().chain(later).map(
        |OpenOrder { word, is_offered, does, needs, cost, other_costs, .. }| GuideRow {
            order: word.clone(),
            does: if *is_offered { does.clone() } else { format!("For later. {does}").into() },
            needs: needs.clone(),
            cost: cost.clone(),
            other_costs: other_costs.clone(),
        },
    )
}

/// Says what a type of building helps, like "Its hex and the realm".
pub fn helps(plan: &BuildingType) -> String {
    let steps = || plan.when_built.steps().iter().chain(plan.each_month.steps());
    let reaches = [
        (steps().any(Step::needs_own_hex), "its hex"),
        (plan.defence > Hundredths::ZERO || !steps().all(Step::needs_own_hex), "the realm"),
        (plan.attack > Hundredths::ZERO, "attacks nearby"),
    ];
    capitalised(&joined(reaches.into_iter().filter_map(|(helps, whom)| helps.then_some(whom)), "and"))
}
