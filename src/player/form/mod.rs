//! Writes a player's sheets as an [`OutputBook`](crate::tables::OutputBook), and merges the rows and lines that
//! come back.

mod adding_lines;
mod as_sent;
mod book;
mod choices;
pub mod costs;
mod guide;
mod lines;
mod margins;
mod merge;
mod merged;
mod notes;
mod other_sheets;
mod player_lexicon;
pub mod purses;
mod returned;
mod review;
mod sent_cells;
mod sent_lines;
mod splice;
mod stamp;
mod subject;
mod tables;
mod typed;
mod vetting;
mod went_out;

pub use book::{book, changed_tables, order_help};
pub use merge::merge;
pub use merged::{MergeOutcome, MergedReturns, PlayerReturn};
pub use notes::both_notes;
pub use other_sheets::READ_BACK;
pub use returned::Form;
pub use review::{ReturnReview, ReviewedLine};
pub use sent_cells::WrittenCells;
pub use sent_lines::{SentInstruction, SentLine, SentLines};
pub use stamp::{edition_of, record_cells, stamp_of};
pub use tables::{CHOICE, CHOICES, GUIDE, HOLDINGS, LIST, PRICES, PURSES, REPORT, RULEBOOK, TABS};
pub use typed::UNCALCULATED;
pub use went_out::{BaselineCopy, SentRows};
