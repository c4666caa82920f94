//! The small types that every other module is written in.

mod calendar;
mod digest;
mod format;
mod hex;
mod ids;
mod month;
mod name;
mod number;
mod prose;
mod slips;
mod stocks;
mod words;

pub use calendar::Calendar;
pub use digest::digest;
pub use format::Format;
pub use hex::{Hex, HexGrid, LowColumns};
pub use ids::{
    BuildingTypeId, CorporationId, Id, List, OrderTypeId, Owner, RealmId, RowId, TemperamentId, TerrainId,
    TopicId, TroopTypeId, VoyageId,
};
pub use month::Month;
pub use name::{Name, Text, file_slug, normalise, push_normalised, tidy};
pub use number::{Exact, Fraction, Hundredths, MOST, Percent};
pub use prose::{capitalised, count, first_few, joined, shortened, signed, thousands, with_article};
pub use slips::{around, nearest, sort_if_long};
pub use stocks::{Stock, Stocks};
pub(crate) use words::words;
pub use words::{Morale, Word};

/// Property tests try the same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1247), failure_persistence: None, ..Config::default() }
}
