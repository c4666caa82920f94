//! C. Doing what a ruling, event, building or topic says.

use super::log::{At, EventNews, Grievance};
use super::roller::Throw;
use super::under_way::Turn;
use crate::base::{Exact, Hex, Hundredths, Name, RealmId, RowId, Stock};
use crate::dice::RollName;
use crate::rules::{Amount, Consequence, Consequences, Step};
use crate::state::{ActiveEffect, Reason};

/// Where consequences come from.
pub struct Cause {
    /// As the subject of a roll: an event's id, a building, a topic, or "Ruling".
    pub id: Name,
    /// As the Log, the Ledger and the Effects sheet name it.
    pub title: Name,
    /// An event's own row, which names its hex.
    pub row: RowId,
    /// An adventure leaves every hex's morale alone (O1).
    pub sways_morale: bool,
}

impl Cause {
    pub fn named(name: &Name) -> Self {
        Self { id: name.clone(), title: name.clone(), row: RowId::NEW, sways_morale: true }
    }
}

impl Turn<'_> {
    pub(super) fn follow(&mut self, realm: RealmId, at: At, cause: &Cause, consequences: &Consequences) {
        for step in consequences.steps() {
            self.follow_step(realm, at, cause, step);
        }
    }

    fn follow_step(&mut self, realm: RealmId, at: At, cause: &Cause, step: &Step) {
        let title = cause.title.clone();
        match step.does {
            Consequence::Gain(Stock::Families, amount) => {
                let Some(hex) = self.hex_for(realm, at, cause) else { return };
                let families = self.whole(at, cause, step, amount, true);
                let reason = Reason::Consequence(title.clone());
                let change = self.settle_in(realm, hex, families, &reason);
                self.tell_change(at.in_hex(hex), title, Stock::Families, change, families);
                self.settle_anywhere(realm, at, families - change, &reason);
            }
            Consequence::Lose(Stock::Families, amount) => {
                let Some(hex) = self.hex_for(realm, at, cause) else { return };
                let due = -self.whole(at, cause, step, amount, false);
                self.change_stock(realm, at.in_hex(hex), title, Stock::Families, due);
            }
            Consequence::Gain(stock, amount) => {
                let due = self.whole(at, cause, step, amount, true);
                self.change_stock(realm, at, title, stock, due);
            }
            Consequence::Lose(stock, amount) => {
                let due = -self.whole(at, cause, step, amount, false);
                self.change_stock(realm, at, title, stock, due);
            }
            Consequence::Change { effect, raises, by, months } => {
                let by = self.amount(at, cause, step, by, raises);
                let months_left = months.map(|months| self.whole(at, cause, step, months, raises));
                if by == Hundredths::ZERO || months_left == Some(0) {
                    return;
                }
                let (hex, amount) = (at.hex.filter(|_| effect.can_be_local()), if raises { by } else { -by });
                // An unowned hex may yet be claimed.
                if hex.and_then(|hex| self.state.map[hex].owner).is_some_and(|owner| owner != realm) {
                    return self.tell(at, EventNews::NoHex { title, row: cause.row });
                }
                let started = ActiveEffect {
                    hex,
                    effect,
                    amount,
                    months_left,
                    source: title.text(),
                    ..ActiveEffect::default()
                };
                self.start_effect(realm, started.clone());
                self.tell(at, EventNews::EffectBegins(started));
            }
            Consequence::Become(_) | Consequence::Grievance if !cause.sways_morale => {}
            Consequence::Become(morale) => {
                let Some(hex) = self.hex_for(realm, at, cause) else { return };
                let is_change = self.state.map[hex].morale != Some(morale);
                self.tell(at.in_hex(hex), EventNews::MoraleSet { title, morale, is_change });
                self.set_morale(realm, hex, morale);
            }
            Consequence::Grievance => {
                let Some(hex) = self.hex_for(realm, at, cause) else { return };
                self.mark(hex).grievances.push(Grievance::Wronged(title.clone()));
                self.tell(at.in_hex(hex), EventNews::Aggrieved { title });
            }
        }
    }

    fn change_stock(&mut self, realm: RealmId, at: At, title: Name, stock: Stock, due: i64) {
        let change = self.post(realm, at.hex, stock, due, Reason::Consequence(title.clone()));
        self.tell_change(at, title, stock, change, due);
    }

    /// The player sees what was gained or lost. What was due is part of the secret consequence.
    fn tell_change(&mut self, at: At, title: Name, stock: Stock, change: i64, due: i64) {
        if change != 0 {
            self.tell(at, EventNews::StockChanged { title: title.clone(), stock, change });
        }
        if change != due {
            self.tell(at, EventNews::FallsShort { title, stock, change, due });
        }
    }

    /// Words that need a hex and have none mean the capital.
    fn hex_for(&mut self, realm: RealmId, at: At, cause: &Cause) -> Option<Hex> {
        let hex = at
            .hex
            .or(self.state.realms[realm].capital)
            .filter(|&hex| self.state.map[hex].owner == Some(realm));
        if hex.is_none() {
            self.tell(at, EventNews::NoHex { title: cause.title.clone(), row: cause.row });
        }
        hex
    }

    fn amount(
        &mut self,
        at: At,
        cause: &Cause,
        step: &Step,
        amount: Amount,
        high_is_good: bool,
    ) -> Hundredths {
        match amount {
            Amount::Fixed(number) => number,
            Amount::Rolled(dice) => {
                let throw =
                    Throw::new(at, RollName::Consequence, format!("{}, {}", cause.id, step.words), dice);
                let roll = self.throw(Throw { high_is_good, ..throw });
                let amount = Hundredths::whole(roll.result);
                self.tell_roll(
                    at,
                    roll,
                    EventNews::HowMuch { title: cause.title.clone(), words: step.words.clone() },
                );
                amount
            }
        }
    }

    fn whole(&mut self, at: At, cause: &Cause, step: &Step, amount: Amount, high_is_good: bool) -> i64 {
        Exact::of(self.amount(at, cause, step, amount, high_is_good)).floor()
    }
}
