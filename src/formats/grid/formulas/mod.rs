//! Understands just enough of the referee's formulas to move them and to follow renamings.

mod moving;
mod renaming;
mod tokens;

pub use moving::{dragged, moved_with_its_row};
pub use renaming::{Renamed, Renaming, followed, is_in_doubt};
pub use tokens::{quote, sheets_named, unquote};
