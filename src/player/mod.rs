//! Holds what one player sees (`view`), and the player's order form as it goes out and comes back (`form`).
//!
//! This room imports the rooms up to `tables`. Nothing reaches a player except through a `PlayerView`.

pub mod form;
pub mod view;
