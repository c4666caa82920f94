//! This file reads the Calendar sheet, whose month names the Campaign sheet may use.

use super::reader::TableReader;
use crate::base::{Code, Fault, Name, RowId, count};
use crate::formats::grid::Grid;
use crate::game::rules::CalendarMonth;
use crate::tables::schema::tables::{CALENDAR, CAMPAIGN};
use crate::tables::schema::{column, setting};

/// Puts the month names and the era in the context, before the settings are read. Faulty rows are reported later.
pub fn learn_names(reader: &mut TableReader) {
    if !reader.is_absent(CALENDAR.sheet) {
        let sheets = reader.layout.grid.sheet(CALENDAR.sheet).into_iter().cloned().collect();
        let mut scratch = TableReader::new(Grid { sheets, ..Grid::default() });
        let (months, is_whole) = read(&mut scratch);
        if is_whole {
            reader.context.calendar.names = months.into_iter().map(|month| month.name).collect();
        } else {
            reader.context.calendar_unknown = true;
        }
    }
    let campaign = reader.look_up(CAMPAIGN.sheet);
    let settings = reader.rows_of(campaign, &CAMPAIGN, |_, _, _| {});
    if let Some((_, era)) = settings.iter().find(|(_, row)| row.name.is(setting::ERA)) {
        reader.context.calendar.era = Name::new(&era.value.as_text());
    }
}

/// Reads the Calendar sheet. Returns its months in the order of their numbers, and whether they make a valid year.
pub fn read(reader: &mut TableReader) -> (Vec<CalendarMonth>, bool) {
    const NAMING: [&str; 2] = [column::MONTH, column::NAME];
    let mut rows = reader.rows(&CALENDAR);
    let ids: Vec<RowId> = rows.iter().map(|&(id, _)| id).collect();
    rows.retain(|&(id, _)| reader.is_valid_in(id, &NAMING));
    let names: Vec<(RowId, Name)> = rows.iter().map(|(id, month)| (*id, month.name.clone())).collect();
    reader.unique(names, column::NAME, Name::clone);
    let months = reader.unique(rows, column::MONTH, |month| month.number);
    if !ids.iter().all(|&id| reader.is_valid_in(id, &NAMING)) {
        return (months, false);
    }
    let Some(fault) = missing_month(&months) else { return (months, true) };
    reader.error_in_table(CALENDAR.sheet, fault);
    (months, false)
}

fn missing_month(months: &[CalendarMonth]) -> Option<Fault> {
    if let Some((number, _)) = (1..).zip(months).find(|(number, month)| month.number != *number) {
        let cure = "add its row, or number the months from 1 with no gap";
        return Some(Fault::new(Code::MissingRow, format!("the Calendar has no month {number}"), cure));
    }
    let total = count(months.len() as i64, "month", "months");
    let cause = format!("the Calendar has {total}, and a year needs at least 2");
    let cure = "add a row for each month, or delete the whole sheet to get the usual twelve";
    (months.len() < 2).then(|| Fault::new(Code::MissingRow, cause, cure))
}
