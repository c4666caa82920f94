//! These codecs handle years and months of the campaign's calendar, and days of the real one.

use jiff::civil::Date;

use super::codec::{CellKind, Codec, CodecResult, Shape};
use super::numbers::Whole;
use crate::base::{Code, Fault, Month, Name, suggest, tidy};
use crate::formats::grid::Value;
use crate::tables::schema::context::Context;

/// The codec for a year of the campaign's calendar, which may be typed with or without the era.
pub struct Year;

impl Year {
    const NUMBER: Whole = Whole::between(0, Month::LAST_YEAR);
}

impl Codec for Year {
    type Item = i64;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<i64> {
        let bare = || Self::NUMBER.read(&Value::text(context.calendar.without_era(&cell.shown())), context);
        Self::NUMBER.read(cell, context).or_else(|fault| bare().map_err(|_| fault))
    }

    fn write(&self, year: &i64, context: &Context) -> Value {
        Self::NUMBER.write(year, context)
    }

    fn kind(&self) -> CellKind {
        Self::NUMBER.kind()
    }
}

/// The codec for a month of the year, which may be typed as its number or its name.
#[derive(PartialEq)]
pub enum MonthOfYear {
    ToCome,
    /// A past month may have a number beyond the end of the year, because the calendar may have been shortened since.
    Past,
}

impl Codec for MonthOfYear {
    type Item = u8;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<u8> {
        let calendar = &context.calendar;
        let typed = cell.shown();
        let is_bound = *self == Self::ToCome && !context.calendar_unknown;
        let last = if is_bound { calendar.months_in_a_year() } else { Month::MOST_IN_A_YEAR };
        let by_name = |fault| match calendar.number_of(&typed) {
            Some(number) => Ok(number),
            None if !typed.trim_start().starts_with(char::is_alphabetic) => Err(fault),
            None => {
                let names: Vec<&str> = calendar.names.iter().map(Name::as_str).collect();
                let cure = suggest(&typed, &names, "use a Name or a number from the Calendar sheet");
                let fault = Fault::about_value(Code::UnknownWord, cell, "is not a month", cure);
                Err(Fault { is_echo: context.calendar_unknown, ..fault })
            }
        };
        Whole::between(1, last.into()).read(cell, context).map(|number| number as u8).or_else(by_name)
    }

    fn write(&self, &number: &u8, _: &Context) -> Value {
        Value::Number(number.into())
    }

    fn kind(&self) -> CellKind {
        Shape::Plain.into()
    }
}

/// The codec for a month with its year. It writes numbers, like 1247-03, which survive a renaming of the months.
pub struct YearAndMonth;

impl Codec for YearAndMonth {
    type Item = Month;
    const TAKES_ANYTHING: bool = true;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Month> {
        // A spreadsheet turns "2027-12" into the first day of that month as it is typed.
        if let (Value::Date(_), Ok(day)) = (cell, Day.read(cell, context)) {
            return Ok(Month { year: day.year().into(), number: day.month().unsigned_abs() });
        }
        cell.check_readable("the month")?;
        let typed = cell.shown();
        Month::parse(&typed).or_else(|| context.calendar.read(&typed)).ok_or_else(|| {
            let fault = Fault::about_value(
                Code::NotADate,
                cell,
                "is not a year and a month",
                "write it like 1247-03",
            );
            Fault { is_echo: context.calendar_unknown, ..fault }
        })
    }

    fn write(&self, month: &Month, _: &Context) -> Value {
        Value::text(month.to_string())
    }
}

/// The codec for a day of the real calendar. It takes a date cell, or text that can mean only one day (not `1/2/2027`).
pub struct Day;

impl Codec for Day {
    type Item = Date;
    const TAKES_ANYTHING: bool = true;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Date> {
        const SPELLINGS: [&str; 10] = [
            "%Y-%m-%d",
            "%Y-%m-%d %H:%M:%S",
            "%d-%m-%Y",
            "%m-%d-%Y",
            "%d %B %Y",
            "%d %b %Y",
            "%B %d %Y",
            "%b %d %Y",
            "%d-%B-%Y",
            "%d-%b-%Y",
        ];
        let typed = tidy(&cell.shown().replace(',', " ").replace(['/', '.'], "-"));
        let (weekday, typed) = without_weekday(&typed);
        let days = SPELLINGS.iter().filter_map(|spelling| Date::strptime(spelling, &typed).ok());
        // A year before 1970 is from the game's calendar, or was typed without its century.
        let mut days = days.filter(|day| day.year() >= 1970);
        let day = days.next().filter(|&day| days.all(|other| other == day)).ok_or_else(|| {
            let cure = "type a day of the real calendar as year, month and day, like 2027-01-15";
            Fault::about_value(Code::NotADate, cell, "is not a date that can be read only one way", cure)
        })?;
        let true_weekday = WEEKDAYS[day.weekday().to_monday_zero_offset() as usize];
        if weekday.is_some_and(|weekday| weekday != true_weekday) {
            let complaint = format!("names a date that is a {true_weekday}");
            let cure = "correct the date or the day of the week";
            return Err(Fault::about_value(Code::NotADate, cell, &complaint, cure));
        }
        Ok(day)
    }

    fn write(&self, day: &Date, _: &Context) -> Value {
        Value::date(day.at(0, 0, 0, 0))
    }

    fn kind(&self) -> CellKind {
        Shape::Day.into()
    }
}

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// Splits a date like "Fri the 15th of January 2027" into its day of the week, if it has one, and "15 January 2027".
fn without_weekday(typed: &str) -> (Option<&'static str>, String) {
    let typed = typed.to_lowercase();
    let (first, rest) = typed.split_once(' ').unwrap_or_default();
    let weekday = WEEKDAYS.into_iter().find(|day| first.len() >= 3 && day.to_lowercase().starts_with(first));
    let words = if weekday.is_some() { rest } else { &typed }.split(' ');
    let words = words.filter(|word| !["the", "of"].contains(word)).map(|word| {
        let number = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| word.strip_suffix(ending));
        number.filter(|number| number.parse::<u8>().is_ok()).unwrap_or(word)
    });
    (weekday, words.collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_read_only_if_it_can_mean_no_other() {
        let read = |cell| Day.read(&cell, &Context::default()).ok().map(|day| day.to_string());
        let typed =
            ["2027-02-01", "2027-2-1", "2027/02/01", " 1 February 2027", "1 feb 2027", "February 1, 2027"];
        // In a spreadsheet's count of days, 2027 begins 127 years and 31 leap days after day 2.
        for cell in typed.map(Value::text).into_iter().chain([46_419.0, 46_419.75].map(Value::Date)) {
            assert_eq!(read(cell.clone()).as_deref(), Some("2027-02-01"), "{cell:?}");
        }
        for typed in [
            "15/01/2027",
            "1/15/2027",
            "15.1.2027",
            "Friday 15 January 2027",
            "15th January 2027",
            "15-Jan-2027",
            "Fri, Jan 15th, 2027",
            "Friday the 15th of January 2027",
        ] {
            assert_eq!(read(Value::text(typed)).as_deref(), Some("2027-01-15"), "{typed}");
        }
        for typed in [
            "1/2/2027",
            "01.02.2027",
            "27-02-01",
            "1247-03-01",
            "2027-02-30",
            "Friday",
            "46419",
            "Monday 15 January 2027",
            "15-Jan-27",
        ] {
            assert_eq!(read(Value::text(typed)), None, "{typed}");
        }
    }
}
