//! Applies the consequences of a Ruling, event, order, month, building or topic (section C of the rules).

mod abroad;
mod cause;
mod effects;
mod goods;
mod land;
mod standing;
mod step_context;
mod troops;
mod works;

pub use cause::{Cause, CauseKind};

use crate::base::{Name, RealmId, Stock};
use crate::game::rules::{Amount, Consequence, Consequences, Named, Scale, Step, Thing};
use crate::game::state::Event;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, ConsequenceNews, Grievance, StepResult};
use abroad::DeferredStep;
use land::WaitingLand;
use step_context::StepContext;
use works::SetOff;

impl Turn<'_> {
    pub fn follow(&mut self, realm: RealmId, at: At, cause: &Cause, consequences: &Consequences) {
        if cause.is_an_order() && consequences.steps().iter().any(Step::moves_land) {
            let waiting = WaitingLand { realm, cause: cause.clone(), consequences: consequences.clone() };
            return self.gathered.push(at, waiting);
        }
        consequences.steps().iter().for_each(|step| self.follow_step(realm, at, cause, step));
    }

    pub fn follow_step(&mut self, realm: RealmId, at: At, cause: &Cause, step: &Step) {
        if step.only_if.is_empty() {
            return self.apply(realm, at, cause, step);
        }
        // The conditions are judged afresh for each time that an order is given.
        let single = &Cause { times: 1, ..cause.clone() };
        for _ in 0..cause.times {
            if !self.situation(realm).meets(&step.only_if, at.hex) {
                let news = ConsequenceNews {
                    title: cause.title.clone(),
                    news_kind: cause.news_kind(),
                    what: StepResult::NotMet(step.words.clone()),
                };
                return self.tell(at, news);
            }
            self.apply(realm, at, single, step);
        }
    }

    fn apply(&mut self, realm: RealmId, at: At, cause: &Cause, step: &Step) {
        let mut context = StepContext { turn: self, realm, at, rolled_at: at, cause, step, times: 1 };
        if !step.is_theirs || context.pass_to_owner() {
            context.repeat();
        }
    }

    /// Applies all that consequences have set aside: land that orders move, `they`, what a gained building or a
    /// discovery sets off, and `reveal`. This is called as each phase ends.
    pub fn finish_consequences(&mut self) {
        land::follow_waiting(self);
        loop {
            for (rolled_at, DeferredStep { on, cause, step }) in self.gathered.take() {
                let at = At { owner: Some(on.into()), ..rolled_at };
                StepContext { turn: self, realm: on, at, rolled_at, cause: &cause, step: &step, times: 1 }
                    .repeat();
            }
            let set_off = self.gathered.take::<SetOff>();
            if set_off.is_empty() {
                break;
            }
            for (at, SetOff { realm, cause, consequences }) in set_off {
                // A building does nothing for a realm that has lost its hex in the meantime.
                if at.hex.is_none_or(|hex| self.state.owner_of(hex) == Some(realm)) {
                    self.follow(realm, at, &cause, &consequences);
                }
            }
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
                    Some(Named::Renown) => self.shift_renown(shift),
                    Some(Named::Wealth) => self.shift_wealth(shift),
                    // An event from the default tables may name an item or troop type that has since been removed.
                    None => {}
                },
            },
            &Consequence::Change { effect, raises, by, term } => self.change(effect, raises, by, term),
            Consequence::Start { title, months } => self.start(title, *months),
            Consequence::Reveal => self.reveal(),
            Consequence::Land { gains, hex } => self.shift_land(*gains, hex.as_ref()),
            Consequence::Building { gains, kind } => match self.turn.rules.building_called(kind) {
                Some(kind) if *gains => self.gain_building(kind),
                Some(kind) => self.lose_building(kind),
                None => {}
            },
            &Consequence::Road { gains } => self.shift_road(gains),
            Consequence::Discover(topic) => self.discover(topic),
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
        if !self.turn.situation(self.realm).meets(&card.only_if, self.at.hex) {
            return self.tell(StepResult::NotMet(self.step.words.clone()));
        }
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
