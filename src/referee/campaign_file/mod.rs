//! A campaign together with the workbook that it came from, and the steps that commands and the library share.

mod editions;
mod opened;
mod packets;
mod played_month;

pub use editions::{ARCHIVE, Edition, Editions, Snapshot};
pub use opened::{CampaignFile, WorkbookSource, stem_of};
pub use packets::Packet;
pub use played_month::{PlayedMonth, Recipients};
