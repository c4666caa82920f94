//! Writes and reads the Stamp sheet, which uses plain cells because only those survive every spreadsheet program.

use super::as_sent::AsSent;
use super::sent_cells::{SentCells, WrittenCells};
use super::tables::{STAMP, reference_sheets};
use crate::base::{Address, Format, Month, Name, digest};
use crate::formats::grid::{Grid, Value};
use crate::player::view::Stamp;
use crate::tables::OutputBook;
use crate::tables::schema::tables::SettingRow;

const SETTINGS: [&str; 4] = ["Campaign", "Player", "Month", "Token"];
const FORMAT: &str = "Format";
const AS_SENT: &str = "As sent";
const EDITION: &str = "Edition";

/// Returns the Stamp sheet's rows. The Edition is a digest of `tables`, the rest of the workbook, and tells the archive
/// which of a month's forms this is. It uses only what the player is given, and starts with a letter against rounding.
pub fn rows(
    Stamp { campaign, player, month, token }: &Stamp,
    as_sent: Option<AsSent>,
    tables: &Grid,
) -> impl Iterator<Item = SettingRow> + use<> {
    let cells = tables.sheets.iter().flat_map(|sheet| sheet.cells());
    let cells: String = cells.map(|(at, cell)| format!("{} {}\t", at.column, cell.value.shown())).collect();
    let edition = format!("E{}", digest(&[token.as_str().as_bytes(), cells.as_bytes()]));
    let values = [campaign.text(), player.text(), month.to_string().into(), token.text()];
    let row = |(name, meaning)| SettingRow { name: Name::new(name), meaning, ..SettingRow::default() };
    let format = (FORMAT, Format::NEWEST.number().to_string().into());
    SETTINGS
        .into_iter()
        .zip(values)
        .chain([format])
        .chain(as_sent.map(|it| (AS_SENT, it.to_string().into())))
        .chain([(EDITION, edition.into())])
        .map(row)
}

/// Adds rows to the Stamp that record the cells of each sheet that the player sees but doesn't fill in. `drawn` has the
/// cells of those that are not tables of `book`.
pub fn record_cells(book: &mut OutputBook, drawn: &[(&str, WrittenCells)]) {
    let mut rows = Vec::new();
    for name in reference_sheets() {
        let table = book.grid.sheet(name).into_iter().flat_map(|sheet| sheet.cells());
        let drawn = drawn.iter().filter(|(sheet, _)| *sheet == name).flat_map(|(_, cells)| cells);
        let cells = table.map(|(at, cell)| (at, &cell.value)).chain(drawn.map(|(at, value)| (*at, value)));
        rows.extend(SentCells::new(cells).texts().map(|text| [Value::text(name), Value::text(text)]));
    }
    let area = book.areas.iter_mut().find(|area| area.sheet == STAMP.sheet);
    let Some((area, place)) = area.zip(book.grid.position(STAMP.sheet)) else { return };
    for row in rows {
        area.last += 1;
        for (column, value) in (0..).zip(row) {
            book.grid.sheets[place].cell_mut(Address::new(area.last, column)).value = value;
        }
    }
}

/// Reads a workbook's stamp. Returns `None` if the stamp is missing or incomplete.
pub fn stamp_of(grid: &Grid) -> Option<Stamp> {
    let [campaign, player, month, token] = SETTINGS.map(|setting| value_of(grid, setting));
    Some(Stamp { campaign: campaign?, player: player?, month: Month::parse(month?.as_str())?, token: token? })
}

/// Returns the format in which a form was sent. A form that doesn't state its format is of format 1.
pub fn format_of(grid: &Grid) -> Format {
    let number = value_of(grid, FORMAT).and_then(|typed| typed.as_str().parse().ok());
    number.map_or(Format::One, |number| Format::numbered(number).unwrap_or(Format::NEWEST))
}

pub fn as_sent(grid: &Grid) -> Option<AsSent> {
    value_of(grid, AS_SENT).map(|text| AsSent::parse(text.as_str()))
}

/// Returns the name and the cells of each sheet that the Stamp records. Workbooks from older releases record none.
pub(super) fn recorded_cells(grid: &Grid) -> Vec<(&'static str, SentCells)> {
    let record = |sheet| {
        let texts: Vec<String> = values_of(grid, sheet).map(|text| text.to_string()).collect();
        (!texts.is_empty()).then(|| (sheet, SentCells::parse(&texts.join(" "))))
    };
    reference_sheets().filter_map(record).collect()
}

/// Returns the Edition on a form's Stamp sheet. Forms of formats 1 and 2 have no Edition.
pub fn edition_of(grid: &Grid) -> Option<String> {
    value_of(grid, EDITION).map(|edition| edition.to_string())
}

fn value_of(grid: &Grid, setting: &str) -> Option<Name> {
    values_of(grid, setting).next()
}

fn values_of(grid: &Grid, setting: &str) -> impl Iterator<Item = Name> {
    grid.sheet(STAMP.sheet).into_iter().flat_map(|sheet| &sheet.rows).filter_map(move |row| {
        let mut filled =
            row.cells.iter().filter(|cell| cell.is_filled()).map(|cell| Name::new(&cell.value.shown()));
        filled.next().filter(|name| name.is(setting)).and(filled.next())
    })
}
