//! [`Month`] is a month of the campaign as a year and a number. The [`Calendar`](super::Calendar) gives it a name.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month {
    pub year: i64,
    /// The month's number within its year, counted from 1.
    pub number: u8,
}

impl Default for Month {
    fn default() -> Self {
        Self { year: 1, number: 1 }
    }
}

impl Month {
    pub const LAST_YEAR: i64 = 999_999;
    /// The largest number of months that any calendar's year may have.
    pub const MOST_IN_A_YEAR: u8 = 24;

    /// Parses a month in the form that `Display` writes, such as "1247-03".
    pub fn parse(text: &str) -> Option<Self> {
        let (year, number) = text.trim().split_once('-')?;
        let month = Self { year: year.parse().ok()?, number: number.parse().ok()? };
        let is_real =
            (0..=Self::LAST_YEAR).contains(&month.year) && (1..=Self::MOST_IN_A_YEAR).contains(&month.number);
        is_real.then_some(month)
    }
}

/// A month is displayed like "1247-03". File names and the keys of rolls contain this form, so it can never change.
impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}", self.year, self.number)
    }
}
