//! Applies the consequences `gain` and `lose` to a realm's Renown and to a corporation's Wealth.

use super::step_context::StepContext;
use crate::base::{CorporationId, MOST};
use crate::game::rules::Shift;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{Basis, StepResult};

impl StepContext<'_, '_> {
    pub(super) fn shift_renown(&mut self, shift: &Shift) {
        let amount = self.roll(shift.amount, shift.gains);
        let held = self.turn.state.renown(self.realm, self.turn.rules);
        let (due, basis) = self.due(shift, amount, held, self.at.hex);
        let granted = &mut self.turn.state.realms[self.realm].renown_granted;
        let change = (*granted + due.max(-held)).clamp(-MOST, MOST) - *granted;
        *granted += change;
        if change != 0 {
            self.tell(StepResult::Renown { change, basis: if change == due { basis } else { Basis::Flat } });
        }
    }

    pub(super) fn shift_wealth(&mut self, shift: &Shift) {
        let Some(corporation) = self.turn.state.corporation_of(self.realm) else {
            return self.tell(StepResult::NoCorporation);
        };
        let amount = self.roll(shift.amount, shift.gains);
        let held = self.turn.state.corporations[corporation].wealth.max(0);
        let (due, _) = self.due(shift, amount, held, self.at.hex);
        let result = self.turn.change_wealth(corporation, due);
        self.tell(result);
    }
}

impl Turn<'_> {
    /// Changes a corporation's Wealth, which a loss takes no lower than 0, and returns the news of it.
    pub fn change_wealth(&mut self, corporation: CorporationId, due: i64) -> StepResult {
        let wealth = &mut self.state.corporations[corporation].wealth;
        let was = *wealth;
        *wealth = (was + due).clamp(was.min(0), MOST);
        StepResult::Wealth { corporation, was, now: *wealth }
    }
}
