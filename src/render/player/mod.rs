//! A player's workbook and mails, made from their view alone.

mod form_cells;
mod gathered;
mod order_form;
pub mod report;
mod running_cost;
mod tabs;

use rust_xlsxwriter::XlsxError;

use super::{add_sheets, map, saved, titled};
use crate::mail::compose::message::Mail;
use crate::player::view::PlayerView;
use crate::tables::drawn::MAP;

/// Their report as a mail, with their workbook attached under that name.
pub fn packet(view: &PlayerView, file_name: String) -> Result<Mail, XlsxError> {
    let mut workbook = titled(&format!("{}, {}, for {}", view.campaign, view.month_in_words(), view.player))?;
    let (blocks, book) = (report::blocks(view), crate::player::form::book(view));
    report::page::write(workbook.add_worksheet(), &blocks)?;
    add_sheets(&mut workbook, &book)?;
    order_form::complete(&mut workbook, &book)?;
    gathered::add_sheets(&mut workbook, &book)?;
    let drawn = view.has_realm().then(|| map::draw(&view.atlas)).transpose()?;
    if let Some(drawn) = &drawn {
        map::write(workbook.add_worksheet().set_name(MAP)?, drawn)?;
    }
    tabs::arrange(&mut workbook, &book);
    let picture = drawn.and_then(Result::ok).map(|picture| picture.png);
    let report =
        crate::mail::compose::reports::report(view, &blocks, picture, (file_name, saved(&mut workbook)?));
    Ok(Mail { edition: crate::player::form::edition_of(&book.grid), ..report })
}
