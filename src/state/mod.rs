//! The realms, the map and the voyages, as they stand at the start of a month.

mod board;
mod entered;
mod land;
mod ledger;
mod listings;
mod realm;
mod records;
mod tally;
mod unit;
mod voyage;

pub use board::State;
pub use entered::{EnteredRoll, Transcript, Unreadable};
pub use land::{Attitude, Building, Feature, Land, Map};
pub use ledger::{Ledger, Posting, Reason};
pub use listings::{Listing, Registered, names_in};
pub use realm::{
    ActiveEffect, Event, Glimpse, Knowledge, Outcome, Progress, Realm, Ruled, Sighting, Stored, TopicProgress,
};
pub use records::{HistoryRow, LedgerRow, LogRow, Phase, Return, Source, Thrown};
pub use tally::Tally;
pub use unit::{Duty, Trait, Traits, Unit};
pub use voyage::{Cargo, Corporation, Goods, Purchase, Quantity, Verdict, Voyage, VoyageStatus};
