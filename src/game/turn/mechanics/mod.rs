//! Holds the rules that are not tied to one phase or order, such as consequences, deals and the strength of troops.

pub mod banditry;
pub mod consequences;
pub mod deals;
pub mod estimates;
mod event_rows;
mod families;
mod handover;
pub mod hex_names;
pub mod letters;
pub mod levies;
pub mod odds;
pub mod power;
pub mod quote;
pub mod stores;
pub mod treasure;
pub mod wild;
