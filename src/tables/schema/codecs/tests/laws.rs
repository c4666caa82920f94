//! These laws must hold for each parser, whatever text it is given. The fuzz targets check them too.

use std::fmt::Debug;

use crate::base::{Hex, HexGrid, MOST};
use crate::formats::grid::Value;
use crate::tables::schema::codecs::{
    Codec, ConditionsCodec, ConsequencesCodec, Decimal, DiceCodec, HexNumber, PriceCodec, Share, WeightCodec,
    Whole,
};
use crate::tables::schema::context::Context;

/// Reads `text`, and asserts that any item which it yields reads back the same after being written.
fn read_twice<C: Codec<Item: PartialEq + Debug>>(codec: C, text: &str, context: &Context) -> Option<C::Item> {
    let cell = Some(Value::text(text)).filter(|cell| !cell.is_blank())?;
    let item = codec.read(&cell, context).ok()?;
    assert_eq!(codec.read(&codec.write(&item, context), context).as_ref(), Ok(&item));
    Some(item)
}

pub fn number(text: &str) {
    let mut context = Context::default();
    for may_have_decimal_commas in [false, true] {
        context.may_have_decimal_commas = may_have_decimal_commas;
        let gold = read_twice(Whole::GOLD, text, &context);
        assert!(gold.is_none_or(|gold| (0..=MOST).contains(&gold)));
        read_twice(Whole::ANY, text, &context);
        read_twice(Decimal::GOLD, text, &context);
        read_twice(Share::RATE, text, &context);
        read_twice(WeightCodec, text, &context);
    }
}

pub fn hex(text: &str) {
    let mut context = Context::default();
    for digits in [4, 6, 8] {
        context.grid = HexGrid { digits, ..HexGrid::default() };
        if let Some(hex) = read_twice(HexNumber, text, &context) {
            assert_eq!(context.grid.label(hex).len(), digits);
            assert!(context.on_map(hex).is_err());
        }
    }
}

pub fn dice(text: &str) {
    if let Some(dice) = read_twice(DiceCodec, text, &Context::default()) {
        assert!(0 <= dice.lowest() && dice.lowest() <= dice.highest() && dice.highest() <= MOST);
        assert!(dice.can_show(dice.lowest()) && dice.can_show(dice.highest()));
    }
}

pub fn consequence(text: &str) {
    let mut context = Context::default();
    context.register_hexes(vec![Hex { column: 4, row: 5 }], Default::default());
    read_twice(ConsequencesCodec, text, &context);
    if let Some(conditions) = read_twice(ConditionsCodec, text, &context) {
        assert_eq!(conditions.needs().is_empty(), conditions.is_empty());
    }
    read_twice(PriceCodec, text, &Context::default());
}
