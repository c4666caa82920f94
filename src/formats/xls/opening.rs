//! Opens an xls file with calamine, which panics at some damaged records.

use std::cell::Cell;
use std::io::Cursor;
use std::panic;
use std::sync::Once;

use calamine::{Reader, Xls, XlsError};

thread_local! {
    static IS_OPENING: Cell<bool> = const { Cell::new(false) };
}

/// Opens an xls file. A panic in calamine is returned as an error, and prints nothing.
pub fn open(bytes: &[u8]) -> Result<Xls<Cursor<&[u8]>>, XlsError> {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_OPENING.get() {
                usual(info)
            }
        }));
    });
    IS_OPENING.set(true);
    let opened = panic::catch_unwind(|| Xls::new(Cursor::new(bytes)));
    IS_OPENING.set(false);
    opened.unwrap_or(Err(XlsError::EoStream("a record")))
}
