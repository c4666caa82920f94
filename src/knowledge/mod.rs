//! What a realm knows. The engine, a player's files and anything that plays for a realm all ask here.

mod acquaintance;
mod country;
mod forces;
mod holdings;
mod horizon;
mod world;

pub use acquaintance::Acquaintance;
pub use country::{FoundFeature, KnownLand, glimpse, in_view, known_lands};
pub use forces::{sighted, sightings};
pub use holdings::{
    building_type as known_building_type, month as known_month, order_type as known_order_type,
};
pub use horizon::{Footing, Horizon, Tenure};
pub use world::{KnownWorld, Mentions};
