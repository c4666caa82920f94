//! All that a steward is told. Each field is something that the realm's own player would have in their workbook.

mod facts;
mod fleet;
mod reading;

pub use facts::{Briefing, Company, Estate, Find, Kit, Neighbour, OpenField, Outland};
pub use fleet::{Ship, fleet};
