//! What each order does, needs and costs, for a player who has never seen the rules.

use crate::base::{Text, Word};
use crate::rules::Settings;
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
    view.open_orders.iter().map(|&(order, _)| Advice {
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

/// The fixed prices, in one line.
pub fn prices(view: &PlayerView) -> String {
    let priced = |&(order, _): &(OrderKind, _)| {
        Some(format!("{} {}", order.word(), order.price(&view.rules.settings).fixed()?))
    };
    let prices: Vec<String> = view.open_orders.iter().filter_map(priced).collect();
    format!("Prices: {}. Building types and Troop types have the rest.", prices.join(", "))
}
