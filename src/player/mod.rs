//! What one player sees (`view`), and their order form as it goes out and comes back (`form`).
//!
//! It imports the rooms up to `tables`. Nothing reaches a player except through a `PlayerView`.

pub mod form;
pub mod view;
