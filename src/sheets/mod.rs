//! Tables to a campaign and back, keeping all that the referee has added around them.

pub mod afresh;
mod codecs;
mod columns;
mod context;
mod defaults;
pub mod differences;
mod finding;
mod layout;
mod oddities;
pub mod player;
mod read;
mod remarks;
pub mod tables;
mod write;

pub use codecs::{Choices, Shape};
pub use columns::{Column, Group, Heading, Need};
pub use defaults::default_rules;
#[cfg(test)]
pub use defaults::template;
pub use layout::Layout;
pub use read::{Strictness, change_setting, read};
pub use write::{Area, Book, write};
