//! Collects the cells that an order asks for, from which the form's help and dropdowns are made.

use super::cells::{Detail, Dropdown, Measure, OrderCell, OrderCells, Quota, Slot};
use crate::base::{Hex, Name, thousands};
use crate::game::rules::Settings;

/// The help and dropdown of one cell that an order uses.
pub struct CellPrompt {
    pub cell: OrderCell,
    /// The words that follow the cell's name. For an Amount, they say what is counted and what a blank means.
    pub help: String,
    pub measure: Option<Measure>,
    pub offers: Option<Dropdown>,
}

pub struct CellHelp<'a> {
    pub settings: &'a Settings,
    pub asked: Vec<CellPrompt>,
}

impl CellHelp<'_> {
    fn ask(&mut self, cell: OrderCell, help: &str, offers: Option<Dropdown>) {
        self.asked.push(CellPrompt { cell, help: help.into(), measure: None, offers });
    }

    /// Adds the prompt for an Amount, with help like "men (at least 10; blank is all)".
    fn amount<T>(&mut self, slot: Slot<T>, measure: Measure, or_all: &str, shown: fn(T) -> String) {
        let least = measure.least.map(|least| format!("at least {}", thousands(least(self.settings))));
        let (or_all, blank) = match slot {
            Slot::Needed(_) => (or_all, None),
            Slot::Or(_, blank) => ("", Some(format!("blank is {}", shown(blank)))),
            Slot::Maybe(_) => (or_all, Some("if you like".into())),
        };
        let asides: Vec<String> = least.into_iter().chain(blank).collect();
        let asides = if asides.is_empty() { String::new() } else { format!(" ({})", asides.join("; ")) };
        let help = format!("{}{or_all}{asides}", measure.name);
        self.asked.push(CellPrompt { cell: OrderCell::Amount, help, measure: Some(measure), offers: None });
    }
}

impl OrderCells for CellHelp<'_> {
    fn hex(&mut self, _: Slot<Hex>, help: &'static str) {
        self.ask(OrderCell::Hex, help, None);
    }

    fn number(&mut self, slot: Slot<i64>, measure: Measure) {
        self.amount(slot, measure, "", thousands);
    }

    fn quota(&mut self, slot: Slot<Quota>, measure: Measure) {
        self.amount(slot, measure, ", or all", |quota| match quota {
            Quota::All => "all".into(),
            Quota::Number(number) => thousands(number),
        });
    }

    fn unit(&mut self, _: Slot<Name>, help: &'static str) {
        self.ask(OrderCell::Unit, help, None);
    }

    fn detail<D: Detail>(&mut self, _: Slot<D>, help: &'static str, dropdown: Dropdown) {
        self.ask(OrderCell::Detail, help, Some(dropdown));
    }
}
