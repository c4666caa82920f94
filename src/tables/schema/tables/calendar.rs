//! The Calendar sheet.

use super::rules::origin;
use crate::base::{Format, Month};
use crate::game::rules::CalendarMonth;
use crate::tables::schema::Audience::{Everyone, Witness};
use crate::tables::schema::codecs::{Label, Outcomes, Whole};
use crate::tables::schema::column;
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::table_schema::TabGroup;

pub const CALENDAR: Table<CalendarMonth> = Table::new("Calendar", TabGroup::Rules, Format::Two, calendar);

fn calendar(c: &mut Columns, month: &mut CalendarMonth) {
    c.row(&mut month.row);
    let note = "Its number in the year, from 1. A year has 2 to 24 months, with a row for each.";
    c.need(column::MONTH, &mut month.number, Whole::between(1, Month::MOST_IN_A_YEAR.into()), note)
        .seen_by(Everyone);
    let note = "What it is called, everywhere but in the names of files.";
    c.need(column::NAME, &mut month.name, Label::FREE, note).seen_by(Everyone);
    let note = "Any word. A row of Event tables can be kept to a season.";
    c.maybe(column::SEASON, &mut month.season, Label::FREE, note).seen_by(Witness);
    let note = "Consequences for every realm as the month begins, like \"lower harvest by 50%\". Rulers are told them, all but any \"start\".";
    c.take(column::EACH_MONTH, &mut month.each_month, Outcomes, note).seen_by(Witness);
    origin(c, &mut month.origin);
}
