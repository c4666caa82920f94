//! Gives each order and purchase its one spelling as a line, which reports and receipts use.

use super::purchases::USUAL_SPECIFICATIONS;
use crate::base::{Owner, Word, tidy};
use crate::game::knowledge::KnownWorld;
use crate::game::state::{Goods, Purchase, Quantity, Voyage, Ware};
use crate::game::turn::orders::common::{LineSpeller, in_quotes, optional};
use crate::game::turn::{Order, OrderKind};

const STANDING: &str = " every month";

/// Spells an order. Its giver is named first if the player has another realm or corporation that could have given it.
pub fn spell_order(Order { form, action }: &Order, known: &KnownWorld) -> String {
    let speller = LineSpeller { known };
    let is_unclear = match form.giver {
        Owner::Realm(_) => known.realms.len() > 1,
        Owner::Corporation(_) if form.kind == OrderKind::Message && !known.realms.is_empty() => true,
        Owner::Corporation(_) => known.own_corporations.len() > 1,
    };
    let giver = if is_unclear { speller.name(known.state.name_of(form.giver)) + ": " } else { String::new() };
    let line = action.spell_line(&speller) + if form.repeats { STANDING } else { "" };
    match tidy(&form.note) {
        note if form.kind == OrderKind::Message => format!("{giver}{line}: {note}"),
        note if note.is_empty() => giver + &line,
        note => format!("{giver}{line}. Note: {note}"),
    }
}

/// Spells a purchase, without the cells that are the referee's to set.
pub fn spell_purchase(voyage: &Voyage, line: &Purchase, known: &KnownWorld) -> String {
    let speller = LineSpeller { known };
    let modifiers = &known.rules.modifiers;
    let quantity = match line.quantity {
        Quantity::Number(number) => number.to_string(),
        Quantity::Size(size) => format!("a {} of", speller.name(&modifiers.band(size).size)),
    };
    let quality = optional(" ", line.quality.map(|quality| speller.name(&modifiers.band(quality).quality)));
    let goods = match (line.goods, &line.item) {
        (Goods::Equipment, Some(item)) => speller.ware(&Ware::Item(item.clone())),
        (Goods::Mercenaries, Some(name)) => format!("Mercenaries called {}", in_quotes(name)),
        (goods, _) => goods.word().into(),
    };
    let specifications = &*line.specifications;
    let is_usual = specifications.split(", ").all(|word| USUAL_SPECIFICATIONS.contains(&word));
    let traits: Vec<&str> = line.traits.iter().map(|which| which.word()).collect();
    let parts = [
        match specifications {
            "" => String::new(),
            _ if is_usual => format!(", {specifications}"),
            _ => format!(", specified {}", in_quotes(specifications)),
        },
        optional(", traits ", (!traits.is_empty()).then(|| traits.join(", "))),
        optional(", labelled ", line.line.as_ref().map(in_quotes)),
        optional(", fallback ", line.if_failed.as_ref().map(in_quotes)),
        optional(", rolled ", line.roll),
        if line.repeats { STANDING } else { "" }.into(),
        optional(". Note: ", Some(tidy(&line.note)).filter(|note| !note.is_empty())),
    ];
    format!("Buy {quantity}{quality} {goods} for {}{}", speller.name(&voyage.name), parts.concat())
}
