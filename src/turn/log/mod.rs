//! What happened, as data. Each subject's file holds its news, who is told, and the sentences for it.

mod consequences;
mod deals;
mod economy;
mod entry;
mod events;
mod expeditions;
mod growth;
mod morale;
mod news;
mod phrases;
mod questions;
mod refusal;
mod rolls;
mod teller;
mod voyages;

pub use consequences::{Basis, Befalls, ConsequenceNews, Muster};
pub use deals::{DealNews, Hitch, out_of_reach, parcel_in_words, sides};
pub use economy::{EconomyNews, HexYield};
pub use entry::{Entry, Happening};
pub use events::EventNews;
pub use expeditions::{ExpeditionNews, Fight, Hireling, Meeting, Party};
pub use growth::GrowthNews;
pub use morale::{Grievance, MoraleNews};
pub use news::{News, ToldTo};
pub use phrases::{addressed, amount_of, families, men, months, perhaps, then, times, wares_in_words};
pub use refusal::{Refusal, Refused};
pub use rolls::{EventOdds, Rolled, Target};
pub use teller::{At, Listener, Teller};
pub use voyages::{Lot, Skip, VoyageNews, why_checked};
