//! This file reads the Calendar sheet, whose month names the Campaign sheet may use.

use super::reader::TableReader;
use crate::base::{Code, Fault, Name, RowId, count};
use crate::formats::grid::Grid;
use crate::game::rules::CalendarMonth;
use crate::tables::schema::{column, setting};

use crate::tables::schema::tables::{CALENDAR, CAMPAIGN};

/// Puts the month names and the era in the context, before the settings are read. Faulty rows are reported later.
pub fn learn_names(reader: &mut TableReader) {
    if !reader.is_absent(CALENDAR.sheet) {
        let sheets = reader.layout.grid.sheet(CALENDAR.sheet).into_iter().cloned().collect();
        let mut scout = TableReader::new(Grid { sheets, ..Grid::default() });
        match months(&mut scout) {
            (months, true) => reader.context.calendar.names = months.into_iter().map(|it| it.name).collect(),
            (_, false) => reader.context.calendar_unknown = true,
        }
    }
    let campaign = reader.look_up(CAMPAIGN.sheet);
    let settings = reader.rows_of(campaign, &CAMPAIGN, |_, _, _| {});
    if let Some((_, era)) = settings.iter().find(|(_, row)| row.name.is(setting::ERA)) {
        reader.context.calendar.era = Name::new(&era.value.as_text());
    }
}

pub fn read(reader: &mut TableReader) -> Vec<CalendarMonth> {
    months(reader).0
}

/// Returns the months in the order of their numbers, and whether they make a valid year.
fn months(reader: &mut TableReader) -> (Vec<CalendarMonth>, bool) {
    const NAMING: [&str; 2] = [column::MONTH, column::NAME];
    let mut rows = reader.rows(&CALENDAR);
    let ids: Vec<RowId> = rows.iter().map(|&(id, _)| id).collect();
    rows.retain(|&(id, _)| reader.is_sound_in(id, &NAMING));
    let names: Vec<(RowId, Name)> = rows.iter().map(|(id, month)| (*id, month.name.clone())).collect();
    reader.unique(names, column::NAME, Name::clone);
    let months = reader.unique(rows, column::MONTH, |month| month.number);
    let are_sound = ids.iter().all(|&id| reader.is_sound_in(id, &NAMING));
    let fault = lack(&months).filter(|_| are_sound);
    let is_whole = are_sound && fault.is_none();
    fault.into_iter().for_each(|fault| reader.fault_in_table(CALENDAR.sheet, fault));
    (months, is_whole)
}

fn lack(months: &[CalendarMonth]) -> Option<Fault> {
    let missing = (1..).zip(months).find(|(number, month)| month.number != *number);
    let (cause, cure) = match missing {
        Some((number, _)) => (
            format!("the Calendar has no month {number}"),
            "add its row, or number the months from 1 with no gap",
        ),
        None if months.len() < 2 => (
            format!(
                "the Calendar has {}, and a year needs at least 2",
                count(months.len() as i64, "month", "months")
            ),
            "add a row for each month, or delete the whole sheet to get the usual twelve",
        ),
        None => return None,
    };
    Some(Fault::new(Code::MissingRow, cause, cure))
}
