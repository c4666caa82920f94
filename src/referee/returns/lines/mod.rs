//! Takes orders from the words of mails and text files: whose they are, how they add up, and what holds the month.

mod adding_up;
mod authors;
mod reading;
mod receipts_seen;
mod slips;

pub use adding_up::{FormInForce, add_up, in_order_of_arrival};
pub use authors::{Authors, Authorship};
pub use reading::{PassageReader, begins_with_no};
pub use receipts_seen::settle_answers;
pub use slips::{not_carried_out, problems};
