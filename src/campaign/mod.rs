//! A whole campaign: its rules, state, orders and records, its players, and the making of a new one.

mod generator;
mod mailing;
mod player;
mod silence;
mod whole;

pub use generator::{MapSize, Newcomer, NoRoom, Plan, Territory, Unseated, generate, generate_on, join};
pub use mailing::{Mailing, day_in_words};
pub use player::{Player, addresses};
pub use whole::Campaign;
