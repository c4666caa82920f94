//! A campaign brings together the rules, the state, the month's orders, the records of past months and the players.

pub mod contents;
pub mod mailing;
mod player;
mod silence;

pub use contents::CampaignData;
pub use mailing::{Mailing, day_in_words};
pub use player::{Player, addresses};
