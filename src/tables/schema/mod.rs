//! The schema says what a workbook holds: each table's columns, how their cells are spelt, and who may see them.

pub mod codecs;
pub mod column;
pub mod context;
pub mod declaration;
pub mod defaults;
pub mod loose;
pub mod setting;
pub mod setting_groups;
mod table_schema;
pub mod tables;
pub mod tabs;

pub use codecs::{Choices, Shape};
pub use table_schema::{Audience, Column, Need, RowOrder, TabGroup, TableSchema};
