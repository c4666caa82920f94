//! These codecs handle years and months of the campaign's calendar, and days of the real one.

use super::codec::{CellKind, Codec, Read, Shape};
use super::numbers::Whole;
use crate::base::{Code, Fault, Month, Name, suggest};
use crate::formats::grid::Value;
use crate::tables::schema::context::Context;

/// The codec for a year of the campaign's calendar, which may be typed with or without the era.
pub struct Year;

impl Year {
    const NUMBER: Whole = Whole::between(0, Month::LAST_YEAR);
}

impl Codec for Year {
    type Item = i64;

    fn read(&self, cell: &Value, context: &Context) -> Read<i64> {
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

    fn read(&self, cell: &Value, context: &Context) -> Read<u8> {
        let (calendar, typed) = (&context.calendar, cell.shown());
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
pub struct PastMonth;

impl Codec for PastMonth {
    type Item = Month;

    fn read(&self, cell: &Value, context: &Context) -> Read<Month> {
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

    fn kind(&self) -> CellKind {
        Shape::Text.into()
    }
}
