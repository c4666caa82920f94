//! All that a steward is told. Each field is something that the realm's own player would have in their workbook.

mod facts;
mod fleet;
mod permits;
mod reading;
mod rivals;

pub use facts::{Briefing, Company, Estate, Kit, Neighbour, OpenField, Outland, PendingEvent, SeenFeature};
pub use fleet::{Ship, fleet};
