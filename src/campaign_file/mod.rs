//! A campaign together with the workbook that it came from: the steps that the commands and the public
//! API share.

pub mod editions;
mod month;
mod opened;
pub mod players;
pub mod returns;
pub mod retyping;

pub use month::{PlayedMonth, Recipients};
pub use opened::{CampaignFile, Failure, Source};
