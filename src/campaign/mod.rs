//! A whole campaign: its rules, state, orders and records, its players, and the making of a new one.

mod generator;
mod player;
mod whole;

pub use generator::{MapSize, Plan, generate};
pub use player::{Player, addresses};
pub use whole::Campaign;
