//! What one reader may know of a campaign.

pub mod atlas;
