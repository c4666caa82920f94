//! Counts and names the months of a campaign's own calendar (Y1).

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::name::{Name, normalise};

/// A month of the campaign, as a year and a number. The [`Calendar`] gives it a name.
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

const USUAL_NAMES: &str =
    "January February March April May June July August September October November December";

#[derive(Clone, Debug, PartialEq)]
pub struct Calendar {
    /// The names of the months, starting from the first of the year.
    pub names: Arc<[Name]>,
    /// The text that follows a year's number, such as "DR".
    pub era: Name,
}

impl Default for Calendar {
    fn default() -> Self {
        static USUAL: LazyLock<Calendar> = LazyLock::new(|| Calendar {
            names: USUAL_NAMES.split(' ').map(Name::new).collect(),
            era: Name::default(),
        });
        USUAL.clone()
    }
}

impl Calendar {
    pub fn months_in_a_year(&self) -> u8 {
        self.names.len() as u8
    }

    pub fn next(&self, month: Month) -> Month {
        if month.number < self.months_in_a_year() {
            Month { number: month.number + 1, ..month }
        } else {
            Month { year: month.year + 1, number: 1 }
        }
    }

    fn months_from_year_0(&self, month: Month) -> i64 {
        month.year * i64::from(self.months_in_a_year()) + i64::from(month.number) - 1
    }

    /// Returns the number of months from `then` to `now`, which is negative if `then` is later.
    pub fn months_since(&self, then: Month, now: Month) -> i64 {
        self.months_from_year_0(now) - self.months_from_year_0(then)
    }

    pub fn later(&self, month: Month, months: i64) -> Month {
        let all = self.months_from_year_0(month) + months;
        let length = i64::from(self.months_in_a_year());
        Month { year: all / length, number: (all % length) as u8 + 1 }
    }

    /// Returns the month's name, or its number if an old record names a month that the calendar no longer has.
    fn name(&self, month: Month) -> String {
        let name = self.names.get(usize::from(month.number).wrapping_sub(1));
        name.map_or_else(|| format!("Month {} of", month.number), Name::to_string)
    }

    /// Writes a month in full, such as "March 1247" or "Ches 1372 DR".
    pub fn in_words(&self, month: Month) -> String {
        format!("{} {} {}", self.name(month), month.year, self.era).trim_end().into()
    }

    /// Writes a month briefly, such as "Mar 1247". The whole name is kept if three letters would be ambiguous.
    pub fn in_short(&self, month: Month) -> String {
        let name = self.name(month);
        let short: String = name.chars().take(3).collect();
        let is_clear = self.number_of(&short) == Some(month.number) && !name.contains(' ');
        format!("{} {}", if is_clear { short } else { name }, month.year)
    }

    /// Returns the number of the month that has this name, or of the only one that begins with these 3 or more letters.
    pub fn number_of(&self, typed: &str) -> Option<u8> {
        let numbered = || (1..).zip(&*self.names);
        let whole = normalise(typed);
        if let Some((number, _)) = numbered().find(|(_, name)| name.key() == whole) {
            return Some(number);
        }
        let start = normalise(typed.trim_end_matches('.'));
        let mut begun = numbered().filter(|(_, name)| name.key().starts_with(&start));
        let (number, _) = begun.next()?;
        (start.chars().count() >= 3 && begun.next().is_none()).then_some(number)
    }

    /// Returns the typed text normalised, and without the era's name at its start or its end.
    pub fn without_era(&self, typed: &str) -> String {
        let typed = normalise(typed);
        let era = self.era.key();
        typed.strip_suffix(era).or(typed.strip_prefix(era)).unwrap_or(&typed).trim().into()
    }

    /// Parses a month written as "1247-03", or as [`Self::in_words`] writes it, with or without the era.
    pub fn read(&self, typed: &str) -> Option<Month> {
        let in_words = |typed: String| {
            let (name, year) = typed.rsplit_once(' ')?;
            Month::parse(&format!("{year}-{}", self.number_of(name.trim_end_matches(','))?))
        };
        let month = Month::parse(typed).or_else(|| in_words(self.without_era(typed)));
        month.or_else(|| in_words(normalise(typed))).filter(|it| it.number <= self.months_in_a_year())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seasons() -> Calendar {
        Calendar {
            names: ["Thaw", "Highsun", "Highwater", "Long night"].map(Name::new).into(),
            era: Name::new("DR"),
        }
    }

    #[test]
    fn y_a_year_ends_with_the_calendars_last_month() {
        let [third, last] = [3, 4].map(|number| Month { year: 9, number });
        assert_eq!(seasons().next(third), last);
        assert_eq!(seasons().next(last), Month { year: 10, number: 1 });
    }

    #[test]
    fn y_a_month_is_read_as_it_is_written() {
        let calendar = seasons();
        for number in 1..=4 {
            let month = Month { year: 1372, number };
            for written in [calendar.in_words(month), calendar.in_short(month), month.to_string()] {
                assert_eq!(calendar.read(&written), Some(month), "{written}");
            }
        }
        assert_eq!(calendar.in_words(Month { year: 1372, number: 4 }), "Long night 1372 DR");
        assert_eq!(calendar.in_short(Month { year: 1372, number: 2 }), "Highsun 1372");
        for unclear in ["High 1372", "March 1372", "1372-05", "Thaw", "Th 1372"] {
            assert_eq!(calendar.read(unclear), None, "{unclear}");
        }
    }
}
