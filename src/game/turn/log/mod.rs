//! Records what happened in a month as data. Each subject's file holds its news, who is told, and the sentences.

mod battles;
mod consequences;
mod deals;
mod economy;
mod entry;
mod events;
mod expeditions;
mod growth;
mod log_context;
mod marches;
mod morale;
mod news;
mod phrases;
mod questions;
pub mod reasons;
mod refusal;
mod relations;
mod renown;
mod rolls;
mod spoils;
mod stewards;
mod treasure;
mod voyages;
mod wild;

pub use battles::{
    BattleAccount, BattleNews, BattleShares, BattleSums, BattleVerdict, Blow, Foe, Loss, UnitFate,
};
pub use consequences::{Basis, ConsequenceNews, HexForces, StepResult, split_title};
pub use deals::{DealNews, Hitch, out_of_reach, parcel_in_words, sides};
pub use economy::{EconomyNews, HexYield};
pub use entry::{Happening, LogEntry};
pub use events::EventNews;
pub use expeditions::{ExpeditionNews, FightResult, Hireling, Meeting, Party};
pub use growth::GrowthNews;
pub use log_context::{At, Listener, LogContext};
pub use marches::{Halt, MarchNews, some_units};
pub use morale::{Grievance, MoraleNews};
pub use news::{ChronicleStatus, News, ToldTo};
pub use phrases::{
    addressed, amount_of, did_you_mean, families, men, months, times, trailing_text, wares_in_words,
};
pub use refusal::{NotYetDue, Refusal, Refused, Skipped};
pub use relations::RelationNews;
pub use renown::RenownNews;
pub use rolls::{EventOdds, RollTarget, Rolled};
pub use spoils::{AimFailure, SpoilsNews};
pub use stewards::StandingIn;
pub use treasure::TreasureNews;
pub use voyages::{Lot, NoLanding, SkipReason, VoyageNews, why_checked};
pub use wild::WildNews;
