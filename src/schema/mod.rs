//! What a workbook holds: each table's columns, how their cells are spelt, and who may see them.

pub mod codecs;
pub mod columns;
pub mod context;
pub mod defaults;
mod heading;
pub mod tables;

pub use codecs::{Choices, Shape};
pub use heading::{Audience, Column, Group, Heading, Need, RowOrder};
