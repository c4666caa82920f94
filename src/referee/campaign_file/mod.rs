//! A campaign together with the workbook that it came from: the steps that the commands and the public
//! API share.

pub mod editions;
pub mod opened;
pub mod packets;
mod played_month;

pub use opened::{CampaignFile, WorkbookSource};
pub use played_month::{PlayedMonth, Recipients};
