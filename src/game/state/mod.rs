//! The state is the realms, the map and the voyages, as they stand at the start of a month.

mod diplomacy;
mod entered;
mod event;
mod hex_index;
mod land;
mod ledger;
mod letter;
mod listings;
mod offer;
mod readership;
mod realm;
mod records;
mod renown;
mod retelling;
mod situation;
mod steward;
mod tally;
mod threat_size;
mod unit;
mod voyage;
mod war;
mod world;

pub use diplomacy::Diplomacy;
pub use entered::{EnteredRoll, Transcript, Unreadable};
pub use event::{Event, EventOutcome, PastEvent, Ruled};
pub use land::{Attitude, Building, Feature, Land, Map};
pub use ledger::{Ledger, Posting, Reason};
pub use letter::{EVERYONE, Letter, LetterStatus, REFEREE};
pub use listings::{Listing, Registered, names_in, referees_types};
pub use offer::{Parcel, StandingOffer, Ware};
pub use readership::Readership;
pub use realm::{ActiveEffect, Glimpse, Knowledge, Lender, Progress, Realm, Sighting, Stored, TopicProgress};
pub use records::{
    Account, BROUGHT_FORWARD, ChronicleRow, HistoryRow, LedgerRow, LogRow, LogSource, NewsKind, Phase,
    Return, Thrown, ToldRow,
};
pub use renown::Achievements;
pub use retelling::{Retelling, Story};
pub use situation::Situation;
pub use steward::{Steward, Stewardship};
pub use tally::Tally;
pub use threat_size::ThreatSize;
pub use unit::{Duty, Trait, Traits, Unit};
pub use voyage::{Cargo, Corporation, Goods, Purchase, Quantity, Speciality, Verdict, Voyage, VoyageStatus};
pub use war::{Deed, Manoeuvre, Relation, Sighted, Wish};
pub use world::State;
