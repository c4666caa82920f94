//! These property tests check the cell parsers, with a fixed seed.

mod laws;

use proptest::prelude::*;

use super::{Codec, Decimal, HexNumber, Share, Whole};
use crate::base::{Hex, HexGrid, Hundredths, MOST, Percent, seeded, thousands};
use crate::formats::grid::Value;
use crate::tables::schema::context::Context;

fn read<C: Codec>(codec: C, text: &str, context: &Context) -> Option<C::Item> {
    codec.read(&Value::text(text), context).ok()
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_whole_number_is_the_same_with_any_marks_spaces_and_unit(
        number in prop_oneof![0..2_000_i64, 0..=MOST],
        mark in prop::sample::select(&["", ",", " ", "\u{a0}", "\u{202f}", "'", "’"][..]),
        unit in prop::sample::select(&["", "gp", " GP", " gold", " gp."][..]),
        space in "[ \u{a0}]{0,2}",
    ) {
        let typed = format!("{space}{}{unit}{space}", thousands(number).replace(',', mark));
        prop_assert_eq!(read(Whole::GOLD, &typed, &Context::default()), Some(number));
    }

    #[test]
    fn a_rule_value_keeps_its_hundredths_as_text_or_as_a_float(
        hundredths in prop_oneof![0..1_000_i64, 0..=MOST * 100],
        mark in "[.,]",
    ) {
        let typed = format!("{}{mark}{:02}", hundredths / 100, hundredths % 100);
        let context = Context::default();
        let value = Hundredths(hundredths);
        prop_assert_eq!(read(Decimal::VALUE, &typed, &context), Some(value));
        prop_assert_eq!(Decimal::VALUE.read(&Value::Number(hundredths as f64 / 100.0), &context), Ok(value));
    }

    #[test]
    fn a_chance_is_the_same_as_text_a_percent_cell_or_a_share(hundredths in 0..10_000_i64) {
        let context = Context::default();
        let share = hundredths as f64 / 10_000.0;
        let typed = Value::text(format!("{}.{:02} %", hundredths / 100, hundredths % 100));
        for cell in [typed, Value::Percent(share), Value::Number(share)] {
            prop_assert_eq!(Share::CHANCE.read(&cell, &context), Ok(Percent(Hundredths(hundredths))));
        }
    }

    #[test]
    fn a_hex_is_the_same_as_text_or_as_a_number(half in 2..=4_usize, column: u16, row: u16) {
        let base = 10_u16.pow(half as u32);
        let mut context = Context::default();
        let (column, row) = (column % base, row % base);
        context.grid = HexGrid { digits: 2 * half, ..HexGrid::default() };
        let number = Value::Number(f64::from(column) * f64::from(base) + f64::from(row));
        for cell in [Value::text(format!(" {column:0half$}{row:0half$}")), number] {
            prop_assert_eq!(HexNumber.read(&cell, &context), Ok(Hex { column, row }));
        }
    }

    #[test]
    fn any_text_is_refused_or_reads_back_the_same(
        text in "(gain |raise tax by |[0-9]{1,14}|[-+.,' ()%edx]|gp|kg| gold|\\PC){0,6}"
    ) {
        for law in [laws::number, laws::hex, laws::dice, laws::consequence] {
            law(&text);
        }
    }
}
