//! The Stamp sheet. It is made of plain cells, since those alone survive every spreadsheet program.

use crate::base::{Month, Name};
use crate::grid::{Grid};
use crate::schema::tables::{SettingRow};
use crate::view::{Stamp};
use super::tables::{STAMP};

const SETTINGS: [&str; 4] = ["Campaign", "Player", "Month", "Token"];

pub fn rows(Stamp { campaign, player, month, token }: &Stamp) -> impl Iterator<Item = SettingRow> {
    let values = [campaign.text(), player.text(), month.to_string().into(), token.text()];
    let row = |(name, meaning)| SettingRow { name: Name::new(name), meaning, ..SettingRow::default() };
    SETTINGS.into_iter().zip(values).map(row)
}

/// None if the workbook has no whole stamp.
pub fn stamp_of(grid: &Grid) -> Option<Stamp> {
    let sheet = grid.sheet(STAMP.sheet)?;
    let [campaign, player, month, token] = SETTINGS.map(|setting| {
        sheet.rows.iter().find_map(|row| {
            let mut filled =
                row.cells.iter().filter(|cell| cell.is_filled()).map(|cell| Name::new(&cell.value.shown()));
            filled.next().filter(|name| name.is(setting)).and(filled.next())
        })
    });
    Some(Stamp { campaign: campaign?, player: player?, month: Month::parse(month?.as_str())?, token: token? })
}
