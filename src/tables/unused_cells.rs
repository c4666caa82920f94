//! Lists the cells that a row has no use for. They are reported, since whoever fills one in expects it to matter.

use super::schema::column;
use super::schema::loose::stands_for_blank;
use crate::base::{Name, normalise};
use crate::formats::grid::Value;
use crate::game::rules::{Effect, Rules};
use crate::game::state::Goods;

/// Returns the columns of Purchases that a line for these goods doesn't use.
pub fn in_purchase(goods: Goods, item: Option<&Name>, rules: &Rules) -> Vec<&'static str> {
    match goods {
        Goods::Mercenaries => vec![column::WEIGHT],
        Goods::Equipment => vec![column::SPECIFICATIONS, column::TRAITS],
        Goods::Food | Goods::Materials | Goods::Settlers => {
            let mut unused = vec![column::SPECIFICATIONS, column::TRAITS, column::PRICE, column::WEIGHT];
            // An Item that names no equipment is allowed, since it is only a label, such as "Grain".
            if item.is_some_and(|item| rules.item(item).is_some()) {
                unused.insert(0, column::ITEM);
            }
            unused
        }
    }
}

/// Returns the columns of Effects that a row with this effect doesn't use.
pub fn in_effect(effect: Effect) -> impl Iterator<Item = &'static str> {
    let uses = [(column::HEX, effect.can_be_local()), (column::UNIT, effect.is_of_a_unit())];
    uses.into_iter().filter(|&(_, is_used)| !is_used).map(|(column, _)| column)
}

/// Returns whether an unused cell says no more than a blank would: a dash, "n/a", "none", or an Amount of 1.
pub fn asks_for_nothing(column: &str, cell: &Value) -> bool {
    let typed = normalise(&cell.shown());
    typed.is_empty()
        || stands_for_blank(&typed)
        || typed == "none"
        || column == column::AMOUNT && typed == "1"
}
