//! What each order does, needs and costs, for a player who has never seen the rules.

use crate::base::{Hundredths, Stock, Text, capitalised, joined};
use crate::rules::{BuildingType, Consequence, Settings, Step};
use crate::turn::OrderKind;
use crate::turn::ordering::Asked;
use crate::view::PlayerView;

#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub order: OrderKind,
    pub does: Text,
    pub needs: Text,
    pub cost: Text,
}

pub fn guide(view: &PlayerView) -> impl Iterator<Item = Advice> {
    let settings = &view.rules.settings;
    view.open_orders.iter().map(|order| order.kind).map(|order| Advice {
        order,
        does: order.guide(settings).into(),
        needs: needs(order, settings).into(),
        cost: format!("{}.", order.price(settings).in_words()).into(),
    })
}

/// "Hex: yours. Unit. Amount: men."
fn needs(order: OrderKind, settings: &Settings) -> String {
    let cell = |Asked { cell, help, .. }| {
        if help.is_empty() { format!("{cell}.") } else { format!("{cell}: {help}.") }
    };
    let cells: Vec<String> = order.asks(settings).into_iter().map(cell).collect();
    if cells.is_empty() { "Nothing more.".into() } else { cells.join(" ") }
}

/// Whom a building is of use to.
pub fn helps(plan: &BuildingType) -> String {
    let is_local = |step: &Step| match step.does {
        Consequence::Change { effect, .. } => effect.can_be_local(),
        Consequence::Gain(stock, _) | Consequence::Lose(stock, _) => stock == Stock::Families,
        Consequence::Become(_) | Consequence::Grievance => true,
    };
    let steps = plan.when_built.steps();
    let reaches = [
        (steps.iter().any(is_local), "its hex"),
        (plan.defence > Hundredths::ZERO || !steps.iter().all(is_local), "the realm"),
        (plan.attack > Hundredths::ZERO, "attacks nearby"),
    ];
    capitalised(&joined(reaches.into_iter().filter_map(|(helps, whom)| helps.then_some(whom)), "and"))
}
