//! A campaign brings together the rules, the state, the month's orders, the records of past months and the players.

mod data;
mod halves;
mod mailing;
mod player;
mod succession;

pub use data::CampaignData;
pub use halves::{Game, GamePart};
pub use mailing::{Mailing, day_in_words};
pub use player::{Player, addresses};
pub use succession::{Handover, Heir};
