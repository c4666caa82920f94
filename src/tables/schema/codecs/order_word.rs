//! This codec handles the cell that says which order a row is: a built-in order, or a row of Order types.

use super::codec::{CellKind, Choices, Codec, CodecResult, Shape};
use super::words::OneOf;
use crate::base::{Fault, Name, OrderTypeId, Word, suggest};
use crate::formats::grid::Value;
use crate::game::turn::OrderKind;
use crate::tables::schema::context::Context;
use crate::tables::schema::{column, loose};

/// The name of the hidden sheet that lists the built-in orders and the referee's own, for the Order dropdown.
pub const ORDER_NAMES_SHEET: &str = "Order names";

pub struct OrderWord;

impl Codec for OrderWord {
    /// The kind of order, and its name if it is one of the referee's own. The name is blank for a built-in order.
    type Item = (OrderKind, Name);

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Self::Item> {
        let fault = match OneOf::called("an order").read(cell, context) {
            Ok(kind) => return Ok((kind, Name::default())),
            Err(fault) => fault,
        };
        let typed = cell.shown();
        if context.find::<OrderTypeId>(&typed).is_err()
            && let Some(meant) = loosely(&typed, context)
        {
            return meant;
        }
        let own = context.find::<OrderTypeId>(&typed).map_err(|unlisted| {
            let words = [OrderKind::words(), context.names_like::<OrderTypeId>(&typed)].concat();
            let is_a_march =
                ["move", "sack", "conquer", "defend", "invade", "raid"].contains(&Name::new(&typed).key());
            let cure = if is_a_march {
                "use March, with Defend, Sack or Conquer under Detail".into()
            } else {
                suggest(&typed, &words, "pick one from the cell's dropdown")
            };
            Fault { cure, is_echo: unlisted.is_echo, ..fault }
        })?;
        Ok((OrderKind::Own, context.name(own).clone()))
    }

    fn write(&self, (kind, name): &Self::Item, _: &Context) -> Value {
        if *kind == OrderKind::Own { Value::text(name.text()) } else { Value::text(kind.word()) }
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: Choices::Column(ORDER_NAMES_SHEET, column::ORDER) }
    }
}

/// Finds the order that a word like "Hire explorers" means, among the built-in orders and the referee's own.
fn loosely(typed: &str, context: &Context) -> Option<CodecResult<(OrderKind, Name)>> {
    let words: Vec<Name> = OrderKind::words().into_iter().map(Name::new).collect();
    let built_in = words.iter().zip(OrderKind::ALL).map(|(word, &kind)| (word, (kind, Name::default())));
    let own = context.loose_candidates::<OrderTypeId>(typed).into_iter();
    loose::only_meaning(typed, built_in.chain(own.map(|(name, _)| (name, (OrderKind::Own, name.clone())))))
}
