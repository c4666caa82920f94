//! Rules that more than one phase or order applies, such as consequences, deals and the strength of troops.

pub mod banditry;
pub mod consequences;
pub mod deals;
mod event_rows;
mod families;
mod handover;
pub mod hex_names;
pub mod letters;
pub mod levies;
pub mod power;
pub mod quote;
pub mod stores;
pub mod treasure;
pub mod wild;
