//! Many futures of one campaign.
