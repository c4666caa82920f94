//! Holds one consequence while it is applied to one realm, with the helpers that every kind of consequence uses.

use super::cause::{Cause, CauseKind};
use crate::base::{Exact, Hex, Hundredths, Percent, RealmId};
use crate::game::dice::RollName;
use crate::game::rules::{Amount, Scale, Shift, Step};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, Basis, ConsequenceNews, StepResult};

pub struct StepContext<'t, 'a> {
    pub turn: &'t mut Turn<'a>,
    pub realm: RealmId,
    pub at: At,
    /// The owner and hex that dice are rolled for. Under `they` this is the realm that caused the consequence, so that
    /// its orders change no other realm's rolls (G4).
    pub rolled_at: At,
    pub cause: &'t Cause,
    pub step: &'t Step,
    /// The number of repeats that one application stands for.
    pub times: i64,
}

impl StepContext<'_, '_> {
    fn news(&self, what: StepResult) -> ConsequenceNews {
        ConsequenceNews { title: self.cause.title.clone(), news_kind: self.cause.news_kind(), what }
    }

    pub fn tell(&mut self, what: StepResult) {
        self.tell_at(self.at, what);
    }

    pub fn tell_at(&mut self, at: At, what: StepResult) {
        if self.turn.keeps_records {
            self.turn.tell(at, self.news(what));
        }
    }

    /// Returns the consequence's hex, or the capital if it has none. Logs and returns `None` unless the realm owns it.
    pub fn own_hex(&mut self) -> Option<Hex> {
        let state = &self.turn.state;
        let hex = self.at.hex.or_else(|| self.turn.seat_of(self.realm));
        let hex = hex.filter(|&hex| state.map[hex].owner == Some(self.realm));
        if hex.is_none() {
            self.tell_no_hex();
        }
        hex
    }

    /// Logs that the consequence needs one of the realm's hexes. An Each month is not logged, or a colony that is
    /// not yet founded would cause a warning every month.
    pub fn tell_no_hex(&mut self) {
        if !matches!(self.cause.manner, CauseKind::EachMonth(_)) {
            self.tell(StepResult::NoHex(self.cause.row));
        }
    }

    pub fn roll(&mut self, amount: Amount, high_is_good: bool) -> Hundredths {
        let dice = match amount {
            Amount::Fixed(number) => return number,
            Amount::Rolled(dice) => dice,
        };
        let at = self.rolled_at;
        let words = self.step.words.clone();
        let throw = Throw::new(at, RollName::Consequence, format!("{}, {words}", self.cause.id), dice);
        let roll = self.turn.throw(Throw { high_is_good, ..throw });
        let amount = Hundredths::whole(roll.result);
        self.turn.tell_roll(at, roll, self.news(StepResult::HowMuch(words)));
        amount
    }

    pub fn roll_whole(&mut self, amount: Amount, high_is_good: bool) -> i64 {
        Exact::from(self.roll(amount, high_is_good)).floor()
    }

    /// Returns the signed change that `shift` calls for when the realm has `held` of the thing, and how that change
    /// was worked out.
    pub fn due(&self, shift: &Shift, amount: Hundredths, held: i64, hex: Option<Hex>) -> (i64, Basis) {
        let state = &self.turn.state;
        let (size, basis) = match shift.scale {
            Scale::Flat => (Exact::from(amount) * self.times, Basis::Flat),
            Scale::Share => {
                (Exact::from(held) * Percent(amount), Basis::Share { share: Percent(amount), held })
            }
            Scale::Per(each) => {
                let families =
                    hex.map_or(state.realms[self.realm].families, |hex| state.map[hex].families).get();
                // The player must not learn how many families live in another realm's hex.
                let is_known = hex.is_none_or(|hex| state.map[hex].owner == Some(self.realm));
                let basis = if is_known { Basis::Families { amount, each, families } } else { Basis::Flat };
                (Exact::from(families) * amount / each, basis)
            }
        };
        (if shift.gains { size.floor() } else { -size.floor() }, basis)
    }
}
