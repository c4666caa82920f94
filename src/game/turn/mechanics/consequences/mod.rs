//! Applies the consequences of a Ruling, event, order, month, building or topic (section C of the rules).

mod abroad;
mod cause;
mod effects;
mod goods;
mod step_context;
mod troops;

pub use cause::{Cause, CauseKind};

use crate::base::{Name, RealmId, Stock};
use crate::game::rules::{Amount, Consequence, Consequences, Named, Scale, Step, Thing};
use crate::game::state::Event;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, Grievance, StepResult};
use abroad::DeferredStep;
use step_context::StepContext;

impl Turn<'_> {
    pub fn follow(&mut self, realm: RealmId, at: At, cause: &Cause, consequences: &Consequences) {
        consequences.steps().iter().for_each(|step| self.follow_step(realm, at, cause, step));
    }

    pub fn follow_step(&mut self, realm: RealmId, at: At, cause: &Cause, step: &Step) {
        let mut context = StepContext { turn: self, realm, at, rolled_at: at, cause, step, times: 1 };
        if !step.is_theirs || context.pass_to_owner() {
            context.repeat();
        }
    }

    /// Applies the parts of `they` and `reveal` that were set aside. This is called as each phase ends.
    pub fn finish_consequences(&mut self) {
        for (rolled_at, DeferredStep { on, cause, step }) in self.gathered.take() {
            let at = At { owner: Some(on.into()), ..rolled_at };
            StepContext { turn: self, realm: on, at, rolled_at, cause: &cause, step: &step, times: 1 }
                .repeat();
        }
        abroad::report_revealed_hexes(self);
    }
}

impl StepContext<'_, '_> {
    /// Applies the step as many times as its cause says. A rolled or proportional gain or loss is worked out afresh
    /// each time. Any other step is applied once and multiplied, so ten loads of grain make one row of the Log.
    fn repeat(&mut self) {
        match &self.step.does {
            Consequence::Shift(shift) if !shift.amount.is_fixed() || shift.scale != Scale::Flat => {
                (0..self.cause.times).for_each(|_| self.once())
            }
            _ => {
                self.times = self.cause.times;
                self.once();
            }
        }
    }

    fn once(&mut self) {
        match &self.step.does {
            Consequence::Shift(shift) => match &shift.thing {
                Thing::Stock(Stock::Families) => self.shift_families(shift),
                Thing::Stock(stock) => self.shift_stock(shift, *stock),
                Thing::Men => self.shift_men(shift, None),
                Thing::Named(name) => match self.turn.rules.named(name) {
                    Some(Named::Item(item)) => self.shift_item(shift, item),
                    Some(Named::Troops(kind)) => self.shift_men(shift, Some(kind)),
                    // An event from the default tables may name an item or troop type that has since been removed.
                    None => {}
                },
            },
            &Consequence::Change { effect, raises, by, term } => self.change(effect, raises, by, term),
            Consequence::Start { title, months } => self.start(title, *months),
            Consequence::Reveal => self.reveal(),
            Consequence::Become(_) | Consequence::Grievance if self.cause.manner == CauseKind::Adventure => {}
            &Consequence::Become(morale) => {
                let Some(hex) = self.own_hex() else { return };
                let is_change = self.turn.state.map[hex].morale != Some(morale);
                self.tell_at(self.at.in_hex(hex), StepResult::Morale { morale, is_change });
                self.turn.set_morale(self.realm, hex, morale);
            }
            Consequence::Grievance => {
                let Some(hex) = self.own_hex() else { return };
                self.turn.mark(hex).grievances.push(Grievance::Wronged(self.cause.title.clone()));
                self.tell_at(self.at.in_hex(hex), StepResult::Grievance);
            }
        }
    }

    /// Puts a sequel on the Events sheet, unless it is already pending in that hex. A sequel always waits at least
    /// a month, so no chain of events can loop.
    fn start(&mut self, title: &Name, months: Amount) {
        let Some(card) = self.turn.rules.sequel(title).filter(|card| !card.is_left_out) else { return };
        let realm = &self.turn.state.realms[self.realm];
        let is_here = |event: &Event| event.hex.or(realm.capital) == self.at.hex.or(realm.capital);
        if realm.events.iter().any(|event| *event.heading() == card.title && is_here(event)) {
            return self.tell(StepResult::Sequel { title: card.title.clone(), months: None });
        }
        let months_to_wait = self.roll_whole(months, true).max(1);
        let event = self.turn.new_event(self.realm, &card.title, self.at.hex, &card.title, &card.story);
        self.turn.state.realms[self.realm].events.push(Event { months_to_wait, ..event });
        self.tell(StepResult::Sequel { title: card.title.clone(), months: Some(months_to_wait) });
    }
}
