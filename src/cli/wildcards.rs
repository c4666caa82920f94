//! Lets `--orders inbox/*.xlsx` name several returns, on any system.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::formats::{self, SheetFilter};
use crate::mail::unpack::WORKBOOKS;
use crate::tables::schema::tables::CAMPAIGN;

const ORDERS: &str = "--orders";

/// The process's arguments, with an `--orders` of its own before each return.
pub fn arguments() -> Vec<OsString> {
    // The commands that take a name or a seed, which may hold a `*` or a `[`, don't take returns.
    if !env::args_os().any(|word| word == ORDERS) {
        return env::args_os().collect();
    }
    let (mut words, mut is_listing) = (Vec::<OsString>::new(), false);
    // Windows' shells leave wildcards to the program.
    for word in wild::args_os() {
        if word.as_encoded_bytes().starts_with(b"-") {
            is_listing = word == ORDERS;
        } else if is_listing && words.last().is_some_and(|last| last != ORDERS) && is_return(word.as_ref()) {
            words.push(ORDERS.into());
        }
        words.push(word);
    }
    words
}

/// The campaign may follow a return too, so this holds only of a file that surely isn't one.
fn is_return(path: &Path) -> bool {
    let Ok(bytes) = formats::bytes_of(path) else { return false };
    match formats::workbook_as(SheetFilter::Sheets(|_| false), "", &bytes) {
        Ok(grid) => grid.sheet(CAMPAIGN.sheet).is_none(),
        // A mail or a zip, unless it is named like a workbook, which may be the campaign damaged.
        Err(_) => {
            path.extension().is_some_and(|kind| !WORKBOOKS.iter().any(|it| kind.eq_ignore_ascii_case(it)))
        }
    }
}
