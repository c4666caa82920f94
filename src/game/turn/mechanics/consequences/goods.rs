//! Applies the consequences `gain` and `lose` to stocks, families and items.

use super::step_context::StepContext;
use crate::base::{Exact, Hex, Hundredths, MOST, Name, Stock};
use crate::game::rules::{Scale, Shift};
use crate::game::state::{Reason, Ware};
use crate::game::turn::log::{At, Basis, StepResult};

impl StepContext<'_, '_> {
    fn reason(&self) -> Reason {
        Reason::Consequence(self.cause.title.clone())
    }

    pub(super) fn shift_stock(&mut self, shift: &Shift, stock: Stock) {
        let amount = self.roll(shift.amount, shift.gains);
        let held = self.turn.state.realms[self.realm].stock(stock);
        let (due, basis) = match (self.due(shift, amount, held, self.at.hex), self.cause.stakes) {
            ((each, Basis::Flat), stakes @ 2..) => {
                ((Exact::from(each) * stakes).floor(), Basis::Stakes { each: each.abs(), stakes })
            }
            (plain, _) => plain,
        };
        let change = self.turn.post(self.realm, self.at.hex, stock, due, self.reason());
        self.tell_change(self.at, Ware::Stock(stock), [change, due], basis);
    }

    /// Adds or removes families. A share or proportion that has no hex applies to each hex that the realm controls.
    pub(super) fn shift_families(&mut self, shift: &Shift) {
        let hexes = match (self.at.hex, shift.scale) {
            (None, Scale::Share | Scale::Per(_)) => self.turn.state.controlled_hexes(self.realm),
            _ => self.own_hex().into_iter().collect(),
        };
        if hexes.is_empty() {
            return;
        }
        let amount = self.roll(shift.amount, shift.gains);
        let crowded_out: i64 = hexes.into_iter().map(|hex| self.shift_families_of(hex, shift, amount)).sum();
        self.turn.settle_anywhere(self.realm, self.at, crowded_out.min(MOST), &self.reason());
    }

    /// Adds or removes families in one hex, and returns the number of new families who found no room there.
    fn shift_families_of(&mut self, hex: Hex, shift: &Shift, amount: Hundredths) -> i64 {
        let (due, basis) = self.due(shift, amount, self.turn.state.map[hex].families.get(), Some(hex));
        let change = if shift.gains {
            self.turn.settle_in(self.realm, hex, due, &self.reason())
        } else {
            self.turn.post(self.realm, Some(hex), Stock::Families, due, self.reason())
        };
        self.tell_change(self.at.in_hex(hex), Ware::Stock(Stock::Families), [change, due], basis);
        (due - change).max(0)
    }

    pub(super) fn shift_item(&mut self, shift: &Shift, item: &Name) {
        let amount = self.roll(shift.amount, shift.gains);
        let ware = Ware::Item(item.clone());
        let held = self.turn.state.realms[self.realm].holds(&ware);
        let (due, basis) = self.due(shift, amount, held, self.at.hex);
        let change = due.clamp(-held, (MOST - held).max(0));
        match change {
            0 => {}
            1.. => self.turn.store(self.realm, item.clone(), None, change),
            _ => drop(self.turn.take(self.realm, &ware, -change, self.reason())),
        }
        self.tell_change(self.at, ware, [change, due], basis);
    }

    /// Logs what was gained or lost. If more was due, only the referee is told, since the consequence is secret.
    fn tell_change(&mut self, at: At, ware: Ware, [change, due]: [i64; 2], basis: Basis) {
        if change != 0 {
            let basis = if change == due { basis } else { Basis::Flat };
            self.tell_at(at, StepResult::Wares { ware: ware.clone(), change, basis });
        }
        if change != due {
            self.tell_at(at, StepResult::FallsShort { ware, change, due });
        }
    }
}
