//! A player's workbook and mails, made from their view alone.

mod headlines;
mod letter;
pub mod mails;
mod order_form;
mod page;
pub mod receipt;

use rust_xlsxwriter::XlsxError;

use super::{add_sheets, map, saved, titled};
use crate::schema::Group;
use crate::view::PlayerView;

pub fn workbook(view: &PlayerView) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = titled(&format!("{}, {}, for {}", view.campaign, view.month.in_words(), view.player))?;
    page::write(workbook.add_worksheet(), &letter::letter(view))?;
    let book = crate::forms::book(view);
    add_sheets(&mut workbook, &book)?;
    order_form::complete(&mut workbook, &book)?;
    if view.has_realm() {
        // It goes after the Report and the forms.
        map::add_sheet(&mut workbook, &view.atlas)?;
        let forms = book.areas.iter().take_while(|area| area.heading.group == Group::Entry).count();
        workbook.worksheets_mut()[1 + forms..].rotate_right(1);
    }
    saved(&mut workbook)
}
