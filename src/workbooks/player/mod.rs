//! A player's workbook and mails, made from their view alone.

mod form_cells;
mod gathered;
pub mod mails;
mod order_form;
pub mod receipt;
mod report;
mod running_cost;
mod tabs;

use rust_xlsxwriter::XlsxError;

use super::mail::Mail;
use super::{add_sheets, map, saved, titled};
use crate::sheets::drawn::MAP;
use crate::view::PlayerView;

/// Their report as a mail, with their workbook attached under that name.
pub fn packet(view: &PlayerView, file_name: String) -> Result<Mail, XlsxError> {
    let mut workbook = titled(&format!("{}, {}, for {}", view.campaign, view.month_in_words(), view.player))?;
    let (blocks, book) = (report::blocks(view), crate::forms::book(view));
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
    let report = mails::report(view, &blocks, picture, (file_name, saved(&mut workbook)?));
    Ok(Mail { edition: crate::forms::edition_of(&book.grid), ..report })
}
