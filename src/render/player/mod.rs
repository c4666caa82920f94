//! Makes a player's workbook and report, from their view alone.

pub(super) mod form_cells;
pub(super) mod order_form;
pub mod report;
pub(super) mod running_cost;
mod stacked_tables;
pub(super) mod tabs;

use rust_xlsxwriter::XlsxError;

use super::cells::PlainCells;
use super::{add_sheets, map, new_workbook, with_merges};
use crate::player::form::{self, REPORT};
use crate::player::view::ReportView;
use crate::tables::drawn::MAP;
use stacked_tables::StackedSheet;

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
    let mut book = form::book(view);
    let mut drawn = vec![(REPORT, report::sheet::write(workbook.add_worksheet(), &blocks)?)];
    let mut merges = Vec::new();
    for StackedSheet { name, cells, to_merge } in stacked_tables::add_sheets(&mut workbook, &book)? {
        drawn.push((name, cells));
        merges.push((name, to_merge));
    }
    let mut for_the_mail = None;
    if view.has_realm() {
        drawn.push((MAP, map::write(workbook.add_worksheet().set_name(MAP)?, &map::draw(&view.atlas)?)?));
        for_the_mail = map::draw_for_a_phone(&report.atlas)?.ok();
    }
    form::record_cells(&mut book, &drawn);
    add_sheets(&mut workbook, &book, PlainCells::Written)?;
    order_form::complete(&mut workbook, &book)?;
    tabs::arrange(&mut workbook, &book, view.ending.is_some());
    Ok(PlayerFiles {
        report: blocks,
        map: for_the_mail.map(|picture| picture.png),
        workbook: with_merges(&mut workbook, &merges)?,
        edition: form::edition_of(&book.grid),
    })
}
