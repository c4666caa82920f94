//! Writes and reads the Stamp sheet, which uses plain cells because only those survive every spreadsheet program.

use super::as_sent::AsSent;
use super::tables::STAMP;
use crate::base::{Format, Month, Name, digest};
use crate::formats::grid::Grid;
use crate::player::view::Stamp;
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
    AsSent::parse(value_of(grid, AS_SENT)?.as_str())
}

/// Returns the Edition on a form's Stamp sheet. Forms of formats 1 and 2 have no Edition.
pub fn edition_of(grid: &Grid) -> Option<String> {
    value_of(grid, EDITION).map(|edition| edition.to_string())
}

fn value_of(grid: &Grid, setting: &str) -> Option<Name> {
    grid.sheet(STAMP.sheet)?.rows.iter().find_map(|row| {
        let mut filled =
            row.cells.iter().filter(|cell| cell.is_filled()).map(|cell| Name::new(&cell.value.shown()));
        filled.next().filter(|name| name.is(setting)).and(filled.next())
    })
}
