//! Gives `Turn` the methods with which phases and orders roll dice.

use super::Turn;
use super::roller::{RollSubject, Throw};
use crate::base::{Hex, Name, Percent};
use crate::game::dice::{Dice, RollName};
use crate::game::turn::log::{At, Happening, RollTarget, Rolled};

impl Turn<'_> {
    /// Makes a roll without logging it. The caller logs it, with its outcome, by [`Self::tell_roll`].
    pub fn throw(&mut self, throw: Throw) -> Rolled {
        self.roller.throw(throw, self.state)
    }

    pub fn tell_roll(&mut self, at: At, roll: Rolled, news: impl Into<Happening>) {
        self.add_entry(at, news, Some(roll));
    }

    /// Makes a roll, gives it a Log row of its own, and returns the result.
    pub fn roll(&mut self, throw: Throw) -> i64 {
        let at = throw.at;
        let roll = self.throw(throw);
        let result = roll.result;
        self.tell_roll(at, roll, Happening::Roll);
        result
    }

    /// Rolls a d100 and returns whether it is at or under the target's chance. At 0% nothing is rolled (G3).
    pub fn happens(
        &mut self,
        at: At,
        name: RollName,
        subject: impl Into<RollSubject>,
        target: impl Into<RollTarget>,
    ) -> bool {
        let target = target.into();
        let most = target.chance().map_or(0, Percent::on_d100);
        most > 0 && self.roll(Throw::new(at, name, subject, Dice::D100).against(target)) <= most
    }

    /// Draws one of `choices`, each equally likely, and logs the draw. Returns `None` if there are no choices.
    pub fn draw<T: Copy, N: Into<Happening>>(
        &mut self,
        at: At,
        name: RollName,
        subject: &str,
        choices: &[T],
        news: impl FnOnce(T) -> N,
    ) -> Option<T> {
        if choices.is_empty() {
            return None;
        }
        let roll = self.throw(Throw::new(at, name, subject, Dice::one(choices.len() as i64)));
        let drawn = choices[roll.result as usize - 1];
        self.tell_roll(at, roll, news(drawn));
        Some(drawn)
    }

    /// Returns a hex's number as text, such as "0305", for use as a roll's subject.
    pub fn label(&self, hex: Hex) -> String {
        self.state.grid.label(hex)
    }

    /// Returns the roll subject for a feature or unit in a hex, such as "0305 Old Mill".
    pub fn subject_in(&self, hex: Hex, name: &Name) -> RollSubject {
        RollSubject { text: [&self.label(hex), " ", name.as_str()].concat(), about: Some(name.clone()) }
    }
}
