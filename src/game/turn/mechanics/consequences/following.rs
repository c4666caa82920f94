//! One consequence as it falls on one realm.

use super::cause::{Cause, Manner};
use crate::base::{Exact, Hex, Hundredths, Percent, RealmId};
use crate::game::dice::RollName;
use crate::game::rules::{Amount, Scale, Shift, Step};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, Basis, Befalls, ConsequenceNews};

pub struct Following<'t, 'a> {
    pub turn: &'t mut Turn<'a>,
    pub realm: RealmId,
    pub at: At,
    /// Whose dice they are: under `they`, the other realm's, so that its orders change nobody else's rolls (G4).
    pub rolled_at: At,
    pub cause: &'t Cause,
    pub step: &'t Step,
    /// How many times over it counts at one go.
    pub times: i64,
}

impl Following<'_, '_> {
    fn news(&self, what: Befalls) -> ConsequenceNews {
        ConsequenceNews { title: self.cause.title.clone(), news_kind: self.cause.news_kind(), what }
    }

    pub fn tell(&mut self, what: Befalls) {
        self.tell_at(self.at, what);
    }

    pub fn tell_at(&mut self, at: At, what: Befalls) {
        if self.turn.keeps_records {
            self.turn.tell(at, self.news(what));
        }
    }

    /// Words that need a hex and have none mean the capital.
    pub fn own_hex(&mut self) -> Option<Hex> {
        let state = &self.turn.state;
        let hex = self.at.hex.or(state.realms[self.realm].capital);
        let hex = hex.filter(|&hex| state.map[hex].owner == Some(self.realm));
        if hex.is_none() {
            self.tell_no_hex();
        }
        hex
    }

    /// A colony that is not yet founded would have the referee warned in every month.
    pub fn tell_no_hex(&mut self) {
        if !matches!(self.cause.manner, Manner::EachMonth(_)) {
            self.tell(Befalls::NoHex(self.cause.row));
        }
    }

    pub fn roll(&mut self, amount: Amount, high_is_good: bool) -> Hundredths {
        let dice = match amount {
            Amount::Fixed(number) => return number,
            Amount::Rolled(dice) => dice,
        };
        let (at, words) = (self.rolled_at, self.step.words.clone());
        let throw = Throw::new(at, RollName::Consequence, format!("{}, {words}", self.cause.id), dice);
        let roll = self.turn.throw(Throw { high_is_good, ..throw });
        let amount = Hundredths::whole(roll.result);
        self.turn.tell_roll(at, roll, self.news(Befalls::HowMuch(words)));
        amount
    }

    pub fn roll_whole(&mut self, amount: Amount, high_is_good: bool) -> i64 {
        Exact::from(self.roll(amount, high_is_good)).floor()
    }

    /// The change that it calls for, of something of which so much is `held`, and the sum behind that.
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
                // How many live in another realm's hex is not the player's to learn.
                let is_known = hex.is_none_or(|hex| state.map[hex].owner == Some(self.realm));
                let basis = if is_known { Basis::Families { amount, each, families } } else { Basis::Flat };
                (Exact::from(families) * amount / each, basis)
            }
        };
        (if shift.gains { size.floor() } else { -size.floor() }, basis)
    }
}
