//! Parses and prints dice expressions such as `2d6`, `1d6+2` and `2d6x10`.

use std::fmt;
use std::str::FromStr;

use crate::base::{Exact, MOST, normalise};

/// A dice expression: the sum of `count` dice with `sides` faces is multiplied by `times`, and then `plus` is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub count: i64,
    pub sides: i64,
    times: i64,
    plus: i64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("is not dice")]
    NotDice,
    #[error("is more than the limit of 1,000 dice")]
    TooMany,
    #[error("can roll more than the limit of 1,000,000,000,000")]
    TooLarge,
}

impl Default for Dice {
    fn default() -> Self {
        Self::one(1)
    }
}

impl Dice {
    pub const D10: Self = Self::one(10);
    pub const D20: Self = Self::one(20);
    pub const D100: Self = Self::one(100);
    const MOST_DICE: i64 = 1_000;

    pub const fn one(sides: i64) -> Self {
        Self { count: 1, sides, times: 1, plus: 0 }
    }

    /// Returns the expression for throwing these dice `throws` times and adding up the results.
    pub fn repeated(self, throws: i64) -> Self {
        Self { count: self.count * throws, plus: (Exact::from(self.plus) * throws).floor(), ..self }
    }

    /// Returns the expression's value when the dice's faces add up to `faces`. The value is never below 0 (G2).
    pub fn result(self, faces: i64) -> i64 {
        (Exact::from(faces) * self.times + self.plus).floor().max(0)
    }

    pub fn lowest(self) -> i64 {
        self.result(self.count)
    }

    pub fn highest(self) -> i64 {
        self.result(self.count.saturating_mul(self.sides))
    }

    /// Lists each result with its chance, or returns `None` if there are too many results to list.
    pub fn chances(self) -> Option<Vec<(i64, f64)>> {
        const MOST_RESULTS: i64 = 200;
        if self.count.saturating_mul(self.sides) > MOST_RESULTS {
            return None;
        }
        let sides = self.sides as usize;
        let mut chances = vec![1.0];
        for _ in 0..self.count {
            let ways_to =
                |sum: usize| chances.iter().take(sum + 1).skip((sum + 1).saturating_sub(sides)).sum::<f64>();
            chances = (0..chances.len() + sides - 1).map(|sum| ways_to(sum) / sides as f64).collect();
        }
        Some((self.count..).map(|faces| self.result(faces)).zip(chances).collect())
    }

    pub fn can_show(self, result: i64) -> bool {
        let is_on_a_step = result == self.lowest() || (result - self.plus) % self.times == 0;
        (self.lowest()..=self.highest()).contains(&result) && is_on_a_step
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text = normalise(text);
        let (count, rest) = text.split_once('d').ok_or(DiceError::NotDice)?;
        let (rest, plus) = match rest.find(['+', '-']).map(|sign| rest.split_at(sign)) {
            Some((rest, plus)) if plus.starts_with('-') => (rest, -number(&plus[1..])?),
            Some((rest, plus)) => (rest, number(&plus[1..])?),
            None => (rest, 0),
        };
        let (sides, times) = rest.split_once(['x', '×', '*']).unwrap_or((rest, "1"));
        let count = if count.is_empty() { 1 } else { number(count)? };
        let dice = Self { count, sides: number(sides)?, times: number(times)?, plus };
        if dice.count == 0 || dice.sides == 0 || dice.times == 0 {
            return Err(DiceError::NotDice);
        }
        if dice.count > Self::MOST_DICE {
            return Err(DiceError::TooMany);
        }
        let highest = (dice.count * dice.sides).saturating_mul(dice.times).saturating_add(plus);
        if highest > MOST { Err(DiceError::TooLarge) } else { Ok(dice) }
    }
}

fn number(digits: &str) -> Result<i64, DiceError> {
    let digits = digits.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(DiceError::NotDice);
    }
    digits.parse().ok().filter(|&number| number <= MOST).ok_or(DiceError::TooLarge)
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "d{}", self.sides)?;
        if self.times != 1 {
            write!(f, "x{}", self.times)?;
        }
        if self.plus != 0 {
            write!(f, "{:+}", self.plus)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_have_the_range_they_say() {
        for (text, lowest, highest) in
            [("d6", 1, 6), ("2D6", 2, 12), ("1d6 + 2", 3, 8), ("2d6x10", 20, 120), ("d4-2", 0, 2)]
        {
            let dice: Dice = text.parse().unwrap();
            assert_eq!((dice.lowest(), dice.highest()), (lowest, highest), "{text}");
        }
    }

    #[test]
    fn multiplied_dice_show_only_multiples() {
        let dice: Dice = "2d6x10".parse().unwrap();
        assert_eq!([10, 20, 25, 120, 130].map(|n| dice.can_show(n)), [false, true, false, true, false]);
    }

    #[test]
    fn limits_and_nonsense_are_told_apart() {
        assert!("1000d6".parse::<Dice>().is_ok());
        assert_eq!("1001d6".parse::<Dice>(), Err(DiceError::TooMany));
        assert_eq!("2d999999999999".parse::<Dice>(), Err(DiceError::TooLarge));
        for text in ["", "d", "0d6", "2d0", "gold", "2d6+", "1 2d6", "2d6+1x10"] {
            assert_eq!(text.parse::<Dice>(), Err(DiceError::NotDice), "{text}");
        }
    }
}
