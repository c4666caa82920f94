//! A campaign together with the workbook that it came from, and the steps that commands and the library share.

pub mod editions;
pub mod opened;
pub mod packets;
mod played_month;

pub use opened::{CampaignFile, WorkbookSource};
pub use played_month::{PlayedMonth, Recipients};
