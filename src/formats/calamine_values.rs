//! Converts calamine's values, and the dense ranges that it gives for xls and ods files, to the grid's values.

use calamine::{Data, ExcelDateTime, Range, SheetVisible};

use super::FileFault;
use super::grid::{Sheet, Style, Value};
use crate::base::Address;

/// The index in [`styles`] of the style of a cell that is wholly struck out.
pub const STRUCK: u16 = 1;
pub const PARTLY_STRUCK: u16 = 2;

/// Returns the styles of an xls or ods file. Only striking out is read, since it cancels an order.
pub fn styles() -> Vec<Style> {
    let struck = Style { is_struck: true, ..Style::default() };
    vec![Style::default(), struck.clone(), Style { is_partly_struck: true, ..struck }]
}

pub fn is_hidden(sheets: &[calamine::Sheet], name: &str) -> bool {
    sheets.iter().any(|metadata| metadata.name == name && metadata.visible != SheetVisible::Visible)
}

pub fn fill(sheet: &mut Sheet, block: &Range<Data>) -> Result<(), FileFault> {
    let (top, left) = block.start().unwrap_or_default();
    for (row, column, data) in block.used_cells() {
        let cell = Address::checked(top as usize + row, left as usize + column).ok_or(FileFault::Damaged)?;
        sheet.cell_mut(cell).value = value(data);
    }
    Ok(())
}

pub fn value(data: &Data) -> Value {
    match data {
        Data::Empty => Value::Empty,
        Data::Int(number) => Value::Number(*number as f64),
        Data::Float(number) if number.is_finite() => Value::Number(*number),
        Data::Float(_) => Value::Error("#NUM!".into()),
        Data::String(text) => Value::text(text.as_str()),
        Data::Bool(truth) => Value::Bool(*truth),
        Data::DateTime(date) => Value::Date(days(date)),
        Data::DateTimeIso(text) => {
            text.trim_end_matches('Z').parse().map_or_else(|_| Value::text(text.as_str()), Value::date)
        }
        Data::DurationIso(text) => match text.parse::<jiff::SignedDuration>() {
            Ok(time) => Value::Date(time.as_secs_f64() / 86_400.0),
            Err(_) => Value::text(text.as_str()),
        },
        Data::Error(error) => Value::Error(error.to_string().into()),
    }
}

/// Returns a date as days counted from 1900. Old Mac workbooks count from 1904, so their dates are shifted.
fn days(date: &ExcelDateTime) -> f64 {
    let counted_from_1900 = ExcelDateTime::new(date.as_f64(), calamine::ExcelDateTimeType::DateTime, false);
    let is_from_1904 = date.is_datetime() && date.as_f64() >= 1.0 && *date != counted_from_1900;
    date.as_f64() + if is_from_1904 { Value::DAYS_TO_1904 } else { 0.0 }
}
