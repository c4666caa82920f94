//! The cells that a row has no use for. Whoever fills one in expects it to do something.

use super::schema::column;
use crate::base::{Name, normalise};
use crate::formats::grid::Value;
use crate::game::rules::{Effect, Rules};
use crate::game::state::Goods;

/// The columns of Purchases that a line makes no use of.
pub fn of_purchase(goods: Goods, item: Option<&Name>, rules: &Rules) -> Vec<&'static str> {
    match goods {
        Goods::Mercenaries => vec![column::WEIGHT],
        Goods::Equipment => vec![column::SPECIFICATIONS, column::TRAITS],
        Goods::Food | Goods::Materials | Goods::Settlers => {
            // Any other Item is only a label, such as "Grain".
            let names_equipment = item.is_some_and(|item| rules.item(item).is_some());
            names_equipment
                .then_some(column::ITEM)
                .into_iter()
                .chain([column::SPECIFICATIONS, column::TRAITS, column::PRICE, column::WEIGHT])
                .collect()
        }
    }
}

/// The columns of Effects that a row makes no use of.
pub fn of_effect(effect: Effect) -> impl Iterator<Item = &'static str> {
    let uses = [(column::HEX, effect.can_be_local()), (column::UNIT, effect.is_of_a_unit())];
    uses.into_iter().filter(|&(_, is_used)| !is_used).map(|(column, _)| column)
}

/// Whether an unused cell says no more than a blank one would: a dash, "none", or an Amount of 1.
pub fn asks_for_nothing(column: &str, cell: &Value) -> bool {
    let typed = normalise(&cell.shown());
    typed.chars().all(|letter| letter == '-')
        || ["n/a", "none"].contains(&&*typed)
        || column == column::AMOUNT && typed == "1"
}
