//! A campaign brings together the rules, the state, the month's orders, the records of past months and the players.

mod data;
mod mailing;
mod player;

pub use data::CampaignData;
pub use mailing::{Mailing, day_in_words};
pub use player::{Player, addresses};
