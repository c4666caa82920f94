//! A whole campaign: its rules, state, orders and records, and its players.

pub mod contents;
pub mod mailing;
mod player;
mod silence;

pub use contents::CampaignData;
pub use mailing::{Mailing, day_in_words};
pub use player::{Player, addresses};
