//! Parses the amount in a consequence or a price, which is either a number or dice.

use crate::base::{Code, Cure, Fault, Hundredths, MOST};
use crate::game::dice::{Dice, DiceError};

/// Returns the fault for text that is not a valid part of a consequence.
pub(super) fn wrong<T>(typed: &str, complaint: &str, cure: impl Into<Cure>) -> Result<T, Fault> {
    Err(Fault::about_value(Code::NotAConsequence, typed, complaint, cure))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Fixed(Hundredths),
    Rolled(Dice),
}

impl Amount {
    pub(super) fn read(text: &str) -> Result<Self, Fault> {
        match (fixed(text), text.parse::<Dice>()) {
            (Some(number), _) if number <= Hundredths::whole(MOST) => Ok(Self::Fixed(number)),
            (Some(_), _) => {
                wrong(text, "is more than the limit of 1,000,000,000,000", "use a smaller number")
            }
            (_, Ok(dice)) => Ok(Self::Rolled(dice)),
            (_, Err(DiceError::NotDice)) => wrong(
                text,
                "is neither a number nor dice",
                "write it like 50, 0.5, 2d6 or 2d6x10, and put \";\" between consequences",
            ),
            (_, Err(limit)) => wrong(text, &limit.to_string(), "use fewer or smaller dice"),
        }
    }

    pub(super) fn whole(self) -> Result<Self, Fault> {
        match self {
            Self::Fixed(number) if number.as_whole().is_none() => {
                wrong(&number.to_string(), "is not a whole number", "round it up or down")
            }
            amount => Ok(amount),
        }
    }

    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Fixed(_))
    }
}

/// Parses a number. A rule value has at most two decimals, so a comma before three digits separates thousands.
fn fixed(text: &str) -> Option<Hundredths> {
    let (whole, decimals) = match text.rsplit_once(['.', ',']) {
        Some((whole, decimals)) if (1..=2).contains(&decimals.len()) => (whole, decimals),
        _ => (text, ""),
    };
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
    let is_leading_zero = whole.contains(',') && whole.starts_with(['0', ',']);
    let digits = format!("{}{decimals:0<2}", whole.replace(',', ""));
    let is_number = !text.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && is_grouped && !is_leading_zero).then(|| Hundredths(digits.parse().unwrap_or(i64::MAX)))
}
