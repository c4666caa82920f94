//! Understands just enough of the referee's formulas to move them and to follow renamings.

mod dragging;
mod following;
mod pieces;

pub use dragging::{dragged, moved_with_its_row};
pub use following::{Renamed, Renaming, followed, is_in_doubt};
pub use pieces::{quote, sheets_named, unquote};
