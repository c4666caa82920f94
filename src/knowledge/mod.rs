//! What a realm knows. The engine, a player's files and anything that plays for a realm all ask here.

mod acquaintance;
mod country;
mod holdings;
mod world;

pub use acquaintance::Acquaintance;
pub use country::{FoundFeature, KnownLand, glimpse, known_lands};
pub use holdings::{
    building_type as known_building_type, month as known_month, order_type as known_order_type,
};
pub use world::{KnownWorld, Mentions};
