//! Reads orders that are typed in plain words, and spells each order as such a line (O4 to O7).
//!
//! `tokens` cuts a line into pieces, and `vocabulary` says what each can mean to one player. `parsing` hands the pieces
//! to each order's own `read_line`, and a line counts only if they are all used and have one meaning. Of any other
//! line, `slips` decides whether it was meant as an order. `passage` reads the lines of a mail together.
//!
//! The reader holds only the player's own world, so nothing that it says can depend on a secret.

mod cancelling;
mod instruction;
mod parsing;
mod passage;
mod purchases;
mod reader;
mod slips;
mod speaker;
mod spelling;
mod tokens;
mod vocabulary;
mod word_tables;

pub use cancelling::{CancelTarget, Cancellation};
pub use instruction::{Instruction, LineReading, OrderSubject, Slip};
pub use passage::{MOST_LINES, ReadLine};
pub use reader::LineReader;
pub use spelling::{spell_order, spell_purchase};
