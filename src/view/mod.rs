//! What one reader may know of a campaign.
//!
//! A player's workbook and draft are made from a [`PlayerView`] alone. A row of the referee's gets there
//! with only the fields that its table marks for that player, and all else is built from what they know.

pub mod atlas;
mod country;
mod outlook;
mod player_view;
mod realm;
mod rulebook;
mod stamp;
pub mod told;

pub use country::{KnownHex, OwnHex};
pub use outlook::{Ahead, Outlook};
pub use player_view::{PlayerView, Told};
pub use realm::{Inquiry, RealmView};
pub use stamp::Stamp;
