//! Tables to a campaign and back, keeping all that the referee has added around them.

mod book;
pub mod differences;
pub mod drawn;
pub mod headers;
mod layout;
pub mod misreadings;
mod read;
mod remarks;
mod write;

pub use book::{Area, Book};
pub use layout::Layout;
pub use read::{EXCUSED, Strictness, change_setting, default_rules, read};
pub use write::write;
