//! The value that a cell holds.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::DateTime;

use crate::base::{Code, Fault, Text, tidy};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Empty,
    Text(Text),
    Number(f64),
    /// A number in a percent cell: 0.3 shows as 30%.
    Percent(f64),
    Bool(bool),
    /// A date or time, as a spreadsheet's count of days.
    Date(f64),
    /// An error value, such as `#DIV/0!`.
    Error(Text),
    /// A formula with no saved result.
    Uncalculated,
}

impl Value {
    /// Refuses a date, an error value or an uncalculated formula in a cell under the column `name`.
    pub fn check_readable(&self, name: &str) -> Result<(), Fault> {
        match self {
            Self::Date(_) => Err(Fault::new(
                Code::Date,
                format!("the spreadsheet has turned this {name} cell into a date or time"),
                "format the cell as Text, or as a number, and type it again",
            )),
            Self::Error(error) => Err(Fault::new(
                Code::ErrorValue,
                format!("this {name} cell holds the error value {error}"),
                "mend the formula, or type a value",
            )),
            Self::Uncalculated => Err(Fault::new(
                Code::Uncalculated,
                format!("this {name} cell holds a formula that was never calculated"),
                "open the file in Excel or LibreOffice and save it, or type a value",
            )),
            _ => Ok(()),
        }
    }

    pub fn text(text: impl Into<Text>) -> Self {
        Some(text.into()).filter(|text| !text.is_empty()).map_or(Self::Empty, Self::Text)
    }

    /// The day counts that are shown as lengths of time, since spreadsheets disagree about dates before March 1900.
    pub const DURATIONS: Range<f64> = 0.0..60.0;
    const DAY_ZERO: DateTime = jiff::civil::datetime(1899, 12, 30, 0, 0, 0, 0);

    /// The number of days between the 1900 and the 1904 date systems.
    pub const DAYS_TO_1904: f64 = 1_462.0;

    /// Converts a date's count of days to the number that a workbook stores, which is less if it counts from 1904.
    pub fn stored_days(days: f64, counts_from_1904: bool) -> f64 {
        if counts_from_1904 && days > Self::DAYS_TO_1904 { days - Self::DAYS_TO_1904 } else { days }
    }

    pub fn date(moment: DateTime) -> Self {
        Self::Date(moment.duration_since(Self::DAY_ZERO).as_secs_f64() / 86_400.0)
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Text(text) => !text.starts_with(char::is_alphanumeric) && tidy(text).is_empty(),
            _ => false,
        }
    }

    /// Returns the same text as [`shown`](Self::shown), but without a copy if the value is text already.
    pub fn as_text(&self) -> Cow<'_, str> {
        if let Self::Text(text) = self { Cow::Borrowed(text) } else { self.shown().into() }
    }

    /// Returns the value much as a spreadsheet shows it, but with no thousands separators.
    pub fn shown(&self) -> String {
        // Fifteen digits are all that a spreadsheet shows, which hides the noise in 7.0000000000000009.
        let plain = |number: f64| format!("{number:.14e}").parse::<f64>().unwrap_or(number).to_string();
        match self {
            Self::Empty | Self::Uncalculated => String::new(),
            Self::Text(text) | Self::Error(text) => text.to_string(),
            Self::Number(number) if number.fract() == 0.0 => number.to_string(),
            Self::Number(number) => plain(*number),
            Self::Date(days) if Self::DURATIONS.contains(days) => {
                let seconds = (days * 86_400.0).round() as i64;
                format!("{:02}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
            }
            Self::Date(days) => {
                let elapsed = SignedDuration::from_secs((days * 86_400.0).round() as i64);
                match Self::DAY_ZERO.checked_add(elapsed) {
                    Ok(moment) if days.fract() == 0.0 => moment.date().to_string(),
                    Ok(moment) => format!("{} {}", moment.date(), moment.time()),
                    Err(_) => plain(*days),
                }
            }
            Self::Percent(share) => format!("{}%", plain(share * 100.0)),
            Self::Bool(truth) => truth.to_string().to_uppercase(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.as_text())
    }
}
