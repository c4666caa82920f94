//! A day of the real calendar.

use jiff::civil::Date;

use super::codec::{CellKind, Codec, Read, Shape};
use crate::base::{Code, Fault, tidy};
use crate::formats::grid::Value;
use crate::tables::schema::context::Context;

/// The codec for a day of the real calendar. It takes a date cell, or text that can mean only one day (not `1/2/2027`).
pub struct Day;

impl Codec for Day {
    type Item = Date;
    const TAKES_ANYTHING: bool = true;

    fn read(&self, cell: &Value, _: &Context) -> Read<Date> {
        const SPELLINGS: [&str; 8] = [
            "%Y-%m-%d",
            "%Y-%m-%d %H:%M:%S",
            "%d-%m-%Y",
            "%m-%d-%Y",
            "%d %B %Y",
            "%d %b %Y",
            "%B %d %Y",
            "%b %d %Y",
        ];
        let typed = tidy(&cell.shown().replace(',', " ").replace(['/', '.'], "-"));
        let days = SPELLINGS.iter().filter_map(|spelling| Date::strptime(spelling, &typed).ok());
        // A year before 1970 is from the game's calendar, or was typed without its century.
        let mut days = days.filter(|day| day.year() >= 1970);
        days.next().filter(|&day| days.all(|other| other == day)).ok_or_else(|| {
            let cure = "type a day of the real calendar as year, month and day, like 2027-01-15";
            Fault::about_value(Code::NotADate, cell, "is not a date that can be read only one way", cure)
        })
    }

    fn write(&self, day: &Date, _: &Context) -> Value {
        Value::date(day.at(0, 0, 0, 0))
    }

    fn kind(&self) -> CellKind {
        Shape::Day.into()
    }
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
        for typed in ["15/01/2027", "1/15/2027", "15.1.2027"] {
            assert_eq!(read(Value::text(typed)).as_deref(), Some("2027-01-15"), "{typed}");
        }
        for typed in ["1/2/2027", "01.02.2027", "27-02-01", "1247-03-01", "2027-02-30", "Friday", "46419"] {
            assert_eq!(read(Value::text(typed)), None, "{typed}");
        }
    }
}
