//! Tables to a campaign and back, keeping all that the referee has added around them.

mod book;
pub mod differences;
pub mod drawn;
pub mod headers;
mod layout;
pub mod misreadings;
mod pairing;
mod read;
mod remarks;
pub mod retyping;
mod unused_cells;
pub mod upgrade;
mod upgraded;
mod write;

pub use book::{Area, Book};
pub use layout::Layout;
pub use read::{
    ELSEWHERE_TOO, EXCUSED, Strictness, change_setting, default_rules, read, read_choices, read_header,
    short_seed,
};
pub use upgrade::upgrade;
pub use upgraded::Upgraded;
pub use write::write;
