//! The campaign's calendar.

use std::fmt;

pub const MONTH_NAMES: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month {
    pub year: i64,
    /// From 1 to 12.
    pub number: u8,
}

impl Default for Month {
    fn default() -> Self {
        Self { year: 1, number: 1 }
    }
}

impl Month {
    pub const LAST_YEAR: i64 = 999_999;

    pub fn next(self) -> Self {
        match self.number {
            12 => Self { year: self.year + 1, number: 1 },
            number => Self { number: number + 1, ..self },
        }
    }

    /// "March 1247".
    pub fn in_words(self) -> String {
        format!("{} {}", MONTH_NAMES[usize::from(self.number) - 1], self.year)
    }

    /// "Mar 1247".
    pub fn in_short(self) -> String {
        format!("{} {}", &MONTH_NAMES[usize::from(self.number) - 1][..3], self.year)
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (year, number) = text.trim().split_once('-')?;
        let month = Self { year: year.parse().ok()?, number: number.parse().ok()? };
        let is_real = (0..=Self::LAST_YEAR).contains(&month.year) && (1..=12).contains(&month.number);
        is_real.then_some(month)
    }
}

/// "1247-03". File names and dice keys hold this, so it can never change.
impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}", self.year, self.number)
    }
}
