//! Decides which of a player's sheets are visible, and in what order.

use rust_xlsxwriter::Workbook;

use crate::player::form::{GUIDE, HOLDINGS, REPORT, RULEBOOK};
use crate::tables::OutputBook;
use crate::tables::drawn::MAP;
use crate::tables::schema::tables::{
    CORPORATIONS, HEXES, KNOWLEDGE, LEDGER, LOG, ORDERS, PURCHASES, SIGHTINGS,
};

const MOST_IN_VIEW: usize = 10;

/// The sheets that may be visible, in order. If too many are of use, the last are hidden, as every other sheet is.
const TABS: [&str; 12] = [
    REPORT,
    ORDERS.sheet,
    PURCHASES.sheet,
    MAP,
    HEXES.sheet,
    KNOWLEDGE.sheet,
    HOLDINGS,
    GUIDE.sheet,
    RULEBOOK,
    LOG.sheet,
    SIGHTINGS.sheet,
    LEDGER.sheet,
];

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
        let is_shown = TABS.contains(&&*name) && is_of_use(&name) && in_view < MOST_IN_VIEW;
        in_view += usize::from(is_shown);
        sheet.set_hidden(!is_shown);
    }
}
