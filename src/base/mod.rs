//! This room has the small types that all the others use: names, numbers, hexes, months, cell addresses and problems.
//!
//! It imports no other room.

mod address;
mod base64;
mod calendar;
mod codes;
mod course;
mod digest;
mod fault;
mod format;
mod hex;
mod ids;
mod loose_name;
mod morale;
mod name;
mod nearest_name;
mod number;
mod problem;
mod prose;
mod stocks;
mod word_enum;

pub use address::{Address, Span};
pub use base64::base64;
pub use calendar::{Calendar, Month};
pub use codes::Code;
pub use course::{Course, Way, Ways};
pub use digest::digest;
pub use fault::{Cure, Fault, excerpt, quoted, suggest};
pub use format::Format;
pub use hex::{Hex, HexGrid, HexLayout, LowColumns, Side};
pub(crate) use ids::ids;
pub use ids::{
    BuildingTypeId, CorporationId, Id, List, OrderTypeId, Owner, RealmId, RowId, TemperamentId, TerrainId,
    TopicId, TroopTypeId, VoyageId,
};
pub use loose_name::{in_thousands, loose_key, loose_matches, other_numbers, telling_words};
pub use morale::Morale;
pub use name::{Name, Text, file_slug, normalise, push_normalised, tidy};
pub use nearest_name::{around, nearest, sort_if_long};
pub use number::{Exact, Fraction, Hundredths, MOST, Percent};
pub use problem::{Awaits, Failure, Place, Problem, Severity};
pub use prose::{
    capitalised, count, first_few, joined, shortened, signed, thousands, with_a_stop, with_article,
};
pub use stocks::{Stock, Stocks};
pub use word_enum::Word;
pub(crate) use word_enum::words;

/// Returns settings for a property test with a fixed seed, so that it tries the same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1247), failure_persistence: None, ..Config::default() }
}
