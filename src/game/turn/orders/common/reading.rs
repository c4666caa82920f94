//! Reads an order from its cells, spells an order as cells, and finds the hexes and realms that its Detail names.

use std::borrow::Cow;
use std::fmt::Display;

use super::cells::{Detail, Dropdown, Lexicon, Measure, OrderCell, OrderCells, Quota, Slot};
use crate::base::{Code, Fault, Hex, Name, Text, Word, with_article};
use crate::game::knowledge::Mentions;
use crate::game::rules::Rules;
use crate::game::state::State;

/// The four cells of a row as they were typed, whether or not the row's order has a use for them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FilledCells {
    pub hex: Option<Hex>,
    pub amount: Option<Quota>,
    pub unit: Option<Name>,
    pub detail: Text,
}

/// Fills an order's fields from its cells. It goes on after a fault, so that one run lists all of a row's faults.
pub struct OrderReader<'a, L> {
    order: Cow<'static, str>,
    filled: &'a FilledCells,
    lexicon: &'a L,
    pub faults: Vec<(OrderCell, Fault)>,
    pub unused: Vec<OrderCell>,
}

impl<'a, L> OrderReader<'a, L> {
    pub fn new(order: Cow<'static, str>, filled: &'a FilledCells, lexicon: &'a L) -> Self {
        Self { order, filled, lexicon, faults: Vec::new(), unused: OrderCell::ALL.into() }
    }

    /// Puts a cell's value in its slot, or records a fault. `wanted` says what to type in a needed cell that is blank.
    fn fill<T>(
        &mut self,
        cell: OrderCell,
        slot: Slot<T>,
        read: Option<Result<T, Fault>>,
        wanted: impl Display,
    ) {
        self.unused.retain(|&unused| unused != cell);
        match (read, slot) {
            (Some(Err(fault)), _) => self.faults.push((cell, fault)),
            (Some(Ok(value)), Slot::Needed(field) | Slot::Or(field, _)) | (None, Slot::Or(field, value)) => {
                *field = value
            }
            (read, Slot::Maybe(field)) => *field = read.and_then(Result::ok),
            // Whether this cell is needed may depend on the Detail, so a Detail that can't be read is the only fault.
            (None, Slot::Needed(_)) if self.faults.iter().any(|&(cell, _)| cell == OrderCell::Detail) => {}
            (None, Slot::Needed(_)) => {
                let cause = format!("{} needs {}", self.order, with_article(cell));
                let cure = format!("under {cell}, type {wanted}");
                self.faults.push((cell, Fault::new(Code::BlankCell, cause, cure)));
            }
        }
    }
}

impl<L: Lexicon> OrderCells for OrderReader<'_, L> {
    fn hex(&mut self, slot: Slot<Hex>, _: &'static str) {
        self.fill(OrderCell::Hex, slot, self.filled.hex.map(Ok), "the hex's number");
    }

    fn number(&mut self, slot: Slot<i64>, measure: Measure) {
        let number = self.filled.amount.map(|amount| match amount {
            Quota::Number(number) => Ok(number),
            Quota::All => {
                let cause = format!("{} can't take \"all\"", self.order);
                Err(Fault::new(Code::NotANumber, cause, format!("type a number ({})", measure.name)))
            }
        });
        self.fill(OrderCell::Amount, slot, number, format_args!("a number ({})", measure.name));
    }

    fn quota(&mut self, slot: Slot<Quota>, measure: Measure) {
        let amount = self.filled.amount.map(Ok);
        self.fill(OrderCell::Amount, slot, amount, format_args!("a number of {}, or \"all\"", measure.name));
    }

    fn unit(&mut self, slot: Slot<Name>, help: &'static str) {
        self.fill(OrderCell::Unit, slot, self.filled.unit.clone().map(Ok), format_args!("a name ({help})"));
    }

    fn detail<D: Detail>(&mut self, slot: Slot<D>, help: &'static str, _: Dropdown) {
        let typed = Some(&*self.filled.detail).filter(|typed| !typed.is_empty());
        self.fill(OrderCell::Detail, slot, typed.map(|typed| D::read(typed, self.lexicon)), help);
    }
}

/// Fills in the cells of an order that code has made.
pub struct OrderSpeller<'a> {
    pub state: &'a State,
    pub rules: &'a Rules,
    pub filled: FilledCells,
}

impl OrderCells for OrderSpeller<'_> {
    fn hex(&mut self, slot: Slot<Hex>, _: &'static str) {
        self.filled.hex = slot.value().copied();
    }

    fn number(&mut self, slot: Slot<i64>, _: Measure) {
        self.filled.amount = slot.value().copied().map(Quota::Number);
    }

    fn quota(&mut self, slot: Slot<Quota>, _: Measure) {
        self.filled.amount = slot.value().copied();
    }

    fn unit(&mut self, slot: Slot<Name>, _: &'static str) {
        self.filled.unit = slot.value().cloned();
    }

    fn detail<D: Detail>(&mut self, slot: Slot<D>, _: &'static str, _: Dropdown) {
        let spelt = slot.value().map(|detail| detail.spell(self.state, self.rules));
        self.filled.detail = spelt.unwrap_or_default().into();
    }
}

/// Finds the hexes and realms that an order's Detail names.
pub struct MentionFinder<'a>(pub &'a mut Mentions);

impl OrderCells for MentionFinder<'_> {
    fn hex(&mut self, _: Slot<Hex>, _: &'static str) {}

    fn number(&mut self, _: Slot<i64>, _: Measure) {}

    fn quota(&mut self, _: Slot<Quota>, _: Measure) {}

    fn unit(&mut self, _: Slot<Name>, _: &'static str) {}

    fn detail<D: Detail>(&mut self, slot: Slot<D>, _: &'static str, _: Dropdown) {
        slot.value().into_iter().for_each(|detail| detail.mention(self.0));
    }
}
