//! What must hold of each parser, whatever the text. The parsers are private to the program, so
//! their source files are included here under the names that they have there.

#![allow(dead_code, unused_imports)]

#[path = "../../src/base/mod.rs"]
mod base;
#[path = "../../src/campaign/mod.rs"]
mod campaign;
#[path = "../../src/dice/mod.rs"]
mod dice;
#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/rules/mod.rs"]
mod rules;

#[path = "../../src/sheets"]
mod sheets {
    pub mod codecs;
    pub mod context;
}

#[path = "../../src/files"]
mod files {
    mod block;
    pub mod ods;
    mod package;
    mod refusal;
    pub mod xlsx;
    mod xml;

    pub use package::Package;
    use refusal::Refusal;
}

mod parts;

use std::fmt::Debug;

use base::{HexGrid, MOST};
use grid::Value;
use sheets::codecs::{Codec, Decimal, Expression, HexNumber, Outcomes, Share, WeightOf, Whole};
use sheets::context::Context;

/// Whatever is understood must read the same once it has been written.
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
        read_twice(WeightOf, text, &context);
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
    if let Some(dice) = read_twice(Expression, text, &Context::default()) {
        assert!(0 <= dice.lowest() && dice.lowest() <= dice.highest() && dice.highest() <= MOST);
        assert!(dice.can_show(dice.lowest()) && dice.can_show(dice.highest()));
    }
}

pub fn consequence(text: &str) {
    read_twice(Outcomes, text, &Context::default());
}

/// The text stands in for each XML part of a small workbook in turn, as its first letter says.
pub fn xml(text: &str) {
    let Some(bytes) = parts::workbook(text) else { return };
    let Ok(package) = files::Package::open(&bytes) else { return };
    let read = if package.has("content.xml") { files::ods::read } else { files::xlsx::read };
    let Ok(grid) = read(package) else { return };
    for sheet in &grid.sheets {
        let addresses: Vec<_> = sheet.cells().map(|(address, _)| address).collect();
        assert!(addresses.is_sorted_by(|a, b| a < b));
        let mut named = addresses.iter().chain(sheet.notes.keys()).chain(sheet.links.keys());
        assert!(named.all(|cell| grid::Address::checked(cell.row, cell.column).is_some()));
        assert!(sheet.widths.values().chain(sheet.heights.values()).all(|size| (0.0..500.0).contains(size)));
        assert!(sheet.cells().filter_map(|(_, cell)| cell.style).all(|style| usize::from(style) < grid.styles.len()));
    }
}
