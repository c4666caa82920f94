//! A campaign together with the workbook that it came from: the steps that the commands and the public
//! API share.

pub mod editions;
mod month;
pub mod opened;
pub mod players;

pub use month::{PlayedMonth, Recipients};
pub use opened::{CampaignFile, Failure, WorkbookSource};
