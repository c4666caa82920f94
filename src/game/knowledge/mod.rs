//! Decides what each realm knows. The engine, the players' files and the stewards all get that from this module.

mod country;
mod forces;
mod ground;
mod holdings;
mod names;
mod world;

pub use country::{FoundFeature, KnownLand, glimpse, in_view, known_lands};
pub use forces::{sighted, sightings};
pub use ground::{Footing, KnownGround, Tenure};
pub use holdings::{disclosure, known_rules};
pub use names::{KnownNames, has_met, unseen_types};
pub use world::{KnownWorld, Mentions};
