//! The realms, the map and the voyages, as they stand at the start of a month.

mod board;
mod land;
mod ledger;
mod orders;
mod realm;
mod records;
mod tally;
mod unit;
mod voyage;

pub use board::State;
pub use land::{Attitude, Building, Feature, Land, Map};
pub use ledger::{Ledger, Posting, Reason};
pub use orders::{Action, EnteredRoll, Order, OrderForm, OrderKind, Quota, Unreadable};
pub use realm::{
    ActiveEffect, Event, Knowledge, Outcome, Progress, Realm, Research, Ruled, Sighting, Stored,
};
pub use records::{HistoryRow, LedgerRow, LogRow, Phase, Return, Source};
pub use tally::Tally;
pub use unit::{Duty, Trait, Traits, Unit};
pub use voyage::{Cargo, Corporation, Goods, Purchase, Quantity, Verdict, Voyage, VoyageStatus};
