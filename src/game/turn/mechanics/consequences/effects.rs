//! Applies the consequences `raise` and `lower`.

use super::cause::CauseKind;
use super::step_context::StepContext;
use crate::base::{Exact, Hundredths, MOST};
use crate::game::rules::{Amount, Effect, Term};
use crate::game::state::{ActiveEffect, Lender};
use crate::game::turn::log::StepResult;

impl StepContext<'_, '_> {
    pub(super) fn change(&mut self, effect: Effect, raises: bool, by: Amount, term: Term) {
        let by = match by {
            Amount::Fixed(by) => Exact::from(by) * self.times,
            Amount::Rolled(_) => (0..self.times).map(|_| Exact::from(self.roll(by, raises))).sum(),
        };
        let by = by.hundredths().min(Hundredths::whole(MOST));
        let lender = self.cause.lender(term);
        let months_left = match term {
            Term::Months(months) => Some(self.roll_whole(months, raises)),
            Term::Unsaid | Term::ForGood => lender.map(|_| 1),
        };
        if by == Hundredths::ZERO || months_left == Some(0) {
            return;
        }

        let hex = if effect.can_be_local() { self.at.hex } else { None };
        let amount = if raises { by } else { -by };
        // An effect is refused only in another realm's hex, since this realm may yet claim an unowned one.
        if hex.and_then(|hex| self.turn.state.map[hex].owner).is_some_and(|owner| owner != self.realm) {
            return self.tell_no_hex();
        }
        let unit = if effect.is_of_a_unit() { self.unit_concerned(None) } else { None };
        if effect.is_of_a_unit() && unit.is_none() {
            return;
        }
        let source = self.cause.title.text();
        let serves = match self.cause.manner {
            CauseKind::Equipment { serves } if hex.is_some() || unit.is_some() => Some(serves),
            _ => None,
        };
        let started = ActiveEffect {
            hex,
            effect,
            amount,
            months_left,
            source,
            unit,
            serves,
            lender,
            ..Default::default()
        };
        // A building's effect is logged later, once it is known that the building will be paid for.
        if !matches!(lender, Some(Lender::Building(..))) {
            self.tell(StepResult::Effect(started.clone()));
        }
        self.begin(started);
    }

    /// Starts an effect. A permanent change to a unit goes into the unit's traits, and an effect whose cause recurs is
    /// added to a matching row of Effects if there is one.
    fn begin(&mut self, started: ActiveEffect) {
        let realm = &mut self.turn.state.realms[self.realm];
        if started.months_left.is_none()
            && started.serves.is_none()
            && let Some(unit) = started.unit.as_ref().and_then(|name| realm.unit_mut(name))
        {
            unit.traits = unit.traits.raised(started.effect, started.amount);
            return;
        }
        let is_alike = |other: &&mut ActiveEffect| {
            (other.hex, other.effect, other.months_left, &other.unit, &other.source)
                == (started.hex, started.effect, started.months_left, &started.unit, &started.source)
                && other.serves == started.serves
                && other.lender.is_none()
        };
        if self.cause.recurs()
            && started.lender.is_none()
            && let Some(row) = realm.effects.iter_mut().filter(is_alike).min_by_key(|it| it.amount)
        {
            row.amount =
                (row.amount + started.amount).clamp(Hundredths::whole(-MOST), Hundredths::whole(MOST));
        } else {
            self.turn.start_effect(self.realm, started);
        }
    }
}
