//! Understands just enough of the referee's formulas to move them, to extend their ranges and to follow renamings.

mod growing;
mod moving;
mod reach;
mod renaming;
mod tokens;

pub use growing::{FormulaPlace, grown};
pub use moving::{Draggable, dragged, moved_with_its_row};
pub use reach::ranges_read;
pub use renaming::{Renamed, Renaming, followed, may_use_old_name, with_text_replaced};
pub use tokens::{quote, sheets_named, unquote};
