//! Decides which of a player's sheets are visible, and in what order.

use rust_xlsxwriter::Workbook;

use crate::player::form::{GUIDE, TABS};
use crate::tables::OutputBook;
use crate::tables::schema::tables::{CORPORATIONS, ORDERS, PURCHASES};

const MOST_IN_VIEW: usize = 10;

pub fn may_be_shown(sheet: &str) -> bool {
    TABS.contains(&sheet)
}

pub fn arrange(workbook: &mut Workbook, book: &OutputBook, is_over: bool) {
    let is_of_use = |name: &str| match book.area(name) {
        _ if is_over && [ORDERS.sheet, PURCHASES.sheet, GUIDE.sheet].contains(&name) => false,
        _ if name == PURCHASES.sheet => book.area(CORPORATIONS.sheet).is_some(),
        Some(area) => name == ORDERS.sheet || area.last > area.header,
        None => true,
    };
    let sheets = workbook.worksheets_mut();
    sheets.sort_by_cached_key(|sheet| TABS.iter().position(|&tab| tab == sheet.name()).unwrap_or(TABS.len()));
    let mut in_view = 0;
    for sheet in sheets {
        let name = sheet.name();
        let is_shown = may_be_shown(&name) && is_of_use(&name) && in_view < MOST_IN_VIEW;
        in_view += usize::from(is_shown);
        sheet.set_hidden(!is_shown);
    }
}
