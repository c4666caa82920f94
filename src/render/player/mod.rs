//! Makes a player's workbook and report, from their view alone.

pub(super) mod form_cells;
pub(super) mod order_form;
pub mod report;
pub(super) mod running_cost;
mod stacked_tables;
mod tabs;

use rust_xlsxwriter::XlsxError;

use super::cells::PlainCells;
use super::{add_sheets, map, new_workbook, to_bytes};
use crate::player::form;
use crate::player::view::ReportView;
use crate::tables::drawn::MAP;

/// Everything that is made for one player in one month.
pub struct PlayerFiles {
    pub report: Vec<report::Block>,
    /// The mail's map as a PNG, if the player has a realm and the map can be drawn.
    pub map: Option<Vec<u8>>,
    pub workbook: Vec<u8>,
    /// The edition that the workbook's Stamp names.
    pub edition: Option<String>,
}

pub fn files(report: &ReportView) -> Result<PlayerFiles, XlsxError> {
    let view = &report.view;
    let mut workbook =
        new_workbook(&format!("{}, {}, for {}", view.campaign, view.month_in_words(), view.player))?;
    let blocks = report::blocks(report);
    let book = form::book(view);
    report::sheet::write(workbook.add_worksheet(), &blocks)?;
    add_sheets(&mut workbook, &book, PlainCells::Written)?;
    order_form::complete(&mut workbook, &book)?;
    stacked_tables::add_sheets(&mut workbook, &book)?;
    let mut for_the_mail = None;
    if view.has_realm() {
        map::write(workbook.add_worksheet().set_name(MAP)?, &map::draw(&view.atlas)?)?;
        for_the_mail = map::draw_for_a_phone(&report.atlas)?.ok();
    }
    tabs::arrange(&mut workbook, &book, view.ending.is_some());
    Ok(PlayerFiles {
        report: blocks,
        map: for_the_mail.map(|picture| picture.png),
        workbook: to_bytes(&mut workbook)?,
        edition: form::edition_of(&book.grid),
    })
}
