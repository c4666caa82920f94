//! Applies the consequences `gain` and `lose` to men.

use std::cmp::Reverse;

use super::step_context::StepContext;
use crate::base::{MOST, Name, TroopTypeId};
use crate::game::rules::Shift;
use crate::game::state::{Duty, Unit};
use crate::game::turn::log::{Basis, StepResult};

impl StepContext<'_, '_> {
    /// Returns the unit that the cause names if that unit `fits`, or else the realm's largest unit that does.
    fn unit_that(&self, fits: impl Fn(&Unit) -> bool) -> Option<&Unit> {
        let realm = &self.turn.state.realms[self.realm];
        let named = self.cause.unit.as_ref().and_then(|name| realm.unit(name)).filter(|unit| fits(unit));
        named.or_else(|| realm.units.iter().filter(|unit| fits(unit)).min_by_key(|unit| Reverse(unit.men)))
    }

    /// Returns the unit that the consequence applies to, or tells the referee that there is none. If the cause names
    /// a unit that doesn't exist, no other unit takes its place.
    pub(super) fn unit_concerned(&mut self, kind: Option<TroopTypeId>) -> Option<Name> {
        let realm = &self.turn.state.realms[self.realm];
        let missing = self.cause.unit.clone().filter(|name| realm.unit(name).is_none());
        let unit = self.unit_that(|unit| kind.is_none_or(|kind| unit.kind == kind));
        let name = if missing.is_some() { None } else { unit.map(|unit| unit.name.clone()) };
        if name.is_none() {
            self.tell(StepResult::NoUnit(missing));
        }
        name
    }

    /// Adds or removes men. `kind` is `None` for plain `men`, who become Infantry if the realm has no unit to join.
    pub(super) fn shift_men(&mut self, shift: &Shift, kind: Option<TroopTypeId>) {
        let has_no_army = self.turn.state.realms[self.realm].units.is_empty();
        let name = match kind.or(has_no_army.then_some(self.turn.rules.infantry)) {
            Some(kind) if shift.gains => Some(self.garrison_of(kind)),
            _ => self.unit_concerned(kind),
        };
        let Some(name) = name else { return };
        let amount = self.roll(shift.amount, shift.gains);
        let held = self.turn.state.realms[self.realm].unit(&name).map_or(0, |unit| unit.men);
        let (due, basis) = self.due(shift, amount, held, self.at.hex);
        let change = due.clamp(-held, MOST - held);
        if change == 0 {
            return;
        }
        let home = self.at.hex.filter(|&hex| self.turn.state.map[hex].owner == Some(self.realm));
        let realm = &mut self.turn.state.realms[self.realm];
        let kind = realm.unit(&name).map(|unit| unit.kind).or(kind).unwrap_or(self.turn.rules.infantry);
        match realm.unit_mut(&name) {
            Some(unit) => {
                unit.men += change;
                let beyond_home = (unit.away - unit.men).max(0);
                unit.away -= beyond_home;
                self.turn.agendas[self.realm].thin_parties(&name, beyond_home);
            }
            None => {
                let home = home.or(realm.capital);
                realm.enlist(Unit { name: name.clone(), kind, men: change, home, ..Unit::default() });
            }
        }
        let basis = if change == due { basis } else { Basis::Flat };
        self.tell(StepResult::Men { unit: name, kind, change, basis });
    }

    /// Returns the name of the garrison unit that new men of this type join, or an unused name if there is none.
    fn garrison_of(&self, kind: TroopTypeId) -> Name {
        let realm = &self.turn.state.realms[self.realm];
        let is_at_home =
            |unit: &Unit| self.turn.state.is_in_own_land(self.realm, unit, &self.turn.rules.settings);
        match self.unit_that(|unit| (unit.kind, unit.duty) == (kind, Duty::Garrison) && is_at_home(unit)) {
            Some(unit) => unit.name.clone(),
            None => self.turn.rules.troop_types[kind].name.numbered(|name| realm.unit(name).is_some()),
        }
    }
}
