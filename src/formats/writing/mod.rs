//! Writes a command's outputs so that a full disk or a kill leaves no half-written file and harms no old one. All the
//! files are first written under temporary names, and only then renamed into place.

mod batch;
mod obstacles;
mod output;
mod spool;
mod staged;

pub use batch::{Batch, remove, write_record};
pub use output::{Output, Overwrite, WrittenFiles};
